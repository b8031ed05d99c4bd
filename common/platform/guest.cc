#include "common/platform/guest.h"

#include <condition_variable>
#include <mutex>

#include "common/platform/port.h"

namespace reprlint::os {

struct QuietThread::State {
  std::mutex mutex;
  std::condition_variable told;
  bool is_ending = false;
  std::thread thread;
};

QuietThread::QuietThread(Body body) : state_(std::make_unique<State>()) {
  state_->thread = start_quiet_thread([this, body] { body(*this); });
}

QuietThread::~QuietThread() {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->is_ending = true;
  }
  state_->told.notify_one();
  state_->thread.join();
}

bool QuietThread::rest(Duration duration) {
  std::unique_lock lock(state_->mutex);
  return !state_->told.wait_for(lock, duration, [this] { return state_->is_ending; });
}

}  // namespace reprlint::os
