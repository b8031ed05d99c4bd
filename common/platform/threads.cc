#include "common/platform/threads.h"

#include <algorithm>
#include <atomic>
#include <exception>

#include "common/platform/port.h"

namespace reprlint::os {

void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& work) {
  if (count == 0) return;
  std::atomic<std::size_t> next = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  run_together(std::min<std::size_t>(usable_threads(threads), count) - 1, [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    } catch (...) {
      next = count;
      if (!has_failed.test_and_set()) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace reprlint::os
