#include "runtime/native/guard/watch.h"

#include <algorithm>
#include <span>

namespace reprlint::native {

Watch& Watches::open() {
  if (count_ == watches_.size()) watches_.push_back(std::make_unique<Watch>());
  return *watches_[count_++];
}

void Watches::close(Watch& watch) {
  --count_;
  if (watches_[count_].get() == &watch) return;
  const auto at = std::ranges::find(watches_, &watch, &std::unique_ptr<Watch>::get);
  std::rotate(at, at + 1, watches_.begin() + static_cast<std::ptrdiff_t>(count_) + 1);
}

// Frames that did not pass through the hook may lie on top of a watch's innermost one.
Watch* Watches::search(PyThreadState* thread) const {
  const std::span open(watches_.data(), count_);
  const auto on_thread = [thread](const auto& watch) { return watch->thread == thread; };
  if (std::ranges::none_of(open, on_thread)) return nullptr;
  for (const Frame* frame = compat::running_frame(thread);; frame = frame->previous) {
    for (size_t at = open.size(); at-- > 0;) {
      if (on_thread(open[at]) && open[at]->innermost == frame) return open[at].get();
    }
    if (frame == nullptr) return nullptr;
  }
}

int Watches::keep_only(const PyThreadState* thread) {
  int hooked = 0;
  for (size_t at = count_; at-- > 0;) {
    const Watch& watch = *watches_[at];
    if (watch.thread == thread) continue;
    hooked += watch.hooked ? 1 : 0;
    // Abandoned along with its thread: to let go of what it holds could run finalizers.
    [[maybe_unused]] const Watch* abandoned = watches_[at].release();
    watches_[at] = std::make_unique<Watch>();
    close(*watches_[at]);
  }
  return hooked;
}

}  // namespace reprlint::native
