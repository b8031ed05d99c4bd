#include "runtime/native/guard/watchdog.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <memory>
#include <utility>

#include "common/platform/guest.h"
#include "runtime/native/guard/code.h"
#include "runtime/native/guard/stop.h"

namespace reprlint::native::watchdog {
namespace {

constexpr std::chrono::milliseconds kLinger(300);

// The thread reads these without the GIL.
constinit std::atomic<int> timed = 0;        // watches
constinit std::atomic<unsigned> spells = 0;  // how often `timed` has left zero
constinit std::atomic<os::Duration::rep> step = 0;
constinit std::atomic<bool> is_running = false;

constinit os::QuietThread* thread = nullptr;  // owned; a pointer, so that exit does not wait for it
constinit int pauses = 0;

bool is_in_loop(Frame* frame) {
  return frame != nullptr && !compat::is_stub(frame) &&
         record_of(frame).bytecode.loop_around(compat::offset_of(frame)) >= 0;
}

// The watch's thread stands still, since we have the GIL. Outside a loop it is in one long native
// call, which nothing can cut, or will soon meet the hook.
void inspect(Watch& watch) {
  Frame* frame = compat::running_frame(watch.thread);
  const bool is_current = watches().find(watch.thread) == &watch && frame != watch.base;
  if (!is_current || watch.is_exempt() || !is_in_loop(frame)) return;
  count_time(watch);
  // A waiting exception is the program's, or our own from last time.
  if (watch.progress.overrun == Reason::kNone || watch.thread->async_exc != nullptr) return;
  const Reason reason = watch.progress.overrun;
  if (is_endless(watch) || can_stop(watch)) {
    watch.incident().sent = reason;
    PyThreadState_SetAsyncExc(watch.thread->thread_id, cut_exception());
  }
}

void inspect_all() {
  if (compat::is_finalizing()) return;
  const PyGILState_STATE state = PyGILState_Ensure();
  try {
    for (size_t at = 0; at < watches().all().size(); ++at) {
      if (Watch& watch = *watches().all()[at]; watch.progress.is_timed) inspect(watch);
    }
  } catch (const std::exception&) {
    // Memory has run out. We will be back.
  }
  PyGILState_Release(state);
}

// False if a repr has started meanwhile, and has counted on us.
bool retire() {
  is_running = false;
  return timed == 0 || is_running.exchange(true);
}

void keep_watch(os::QuietThread& self) {
  os::Duration idle{};
  for (unsigned seen = spells; self.rest(os::Duration(step));) {
    const bool is_same_spell = std::exchange(seen, spells) == spells;
    idle = is_same_spell && timed == 0 ? idle + os::Duration(step) : os::Duration();
    if (is_same_spell && timed > 0) inspect_all();
    if (idle > kLinger && retire()) return;
  }
}

[[gnu::noinline]] void start() {
  if (pauses > 0 || is_running.exchange(true)) return;
  delete std::exchange(thread, nullptr);  // it has retired, and wants nothing more of the GIL
  try {
    thread = new os::QuietThread(keep_watch);
  } catch (const std::exception&) {
    // The process may have no more threads. Its loops are then not cut, and we do not ask again.
  }
}

}  // namespace

void start_timing(Watch& watch) {
  watch.progress.is_timed = true;
  step.store(time_step().count(), std::memory_order_relaxed);
  if (timed++ == 0)
    spells.store(spells.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  if (!is_running) start();
}

[[gnu::noinline]] void stop_timing(Watch& watch) {
  timed.store(timed.load(std::memory_order_relaxed) - 1, std::memory_order_relaxed);
  withdraw(watch);
}

void withdraw(Watch& watch) {
  if (watch.thread->async_exc != cut_exception()) return;
  compat::withdraw_async_exception(watch.thread);
  watch.incident().sent = Reason::kNone;
}

void note_arrival(Watch& watch) {
  Incident& incident = watch.incident();
  const Reason reason = std::exchange(incident.sent, Reason::kNone);
  if (reason == Reason::kNone || incident.stopped) return;
  if (is_endless(watch)) {
    force_stop(watch, {reason});
  } else {
    incident.stopped = {reason};
    incident.excused = catalog::bit_of(catalog::kPlain);
  }
}

void pause() {
  ++pauses;
  if (os::QuietThread* ending = std::exchange(thread, nullptr)) {
    without_gil([ending] {
      delete ending;
      return true;
    });
  }
  is_running = false;
}

void resume() {
  pauses = std::max(pauses - 1, 0);
  if (timed > 0) start();
}

void reset_after_fork() {
  timed = static_cast<int>(std::ranges::count_if(
      watches().all(), [](const auto& watch) { return watch->progress.is_timed; }));
  pauses = 1;
  resume();
}

}  // namespace reprlint::native::watchdog
