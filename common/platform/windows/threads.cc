#include "common/platform/threads.h"

#include <algorithm>
#include <thread>
#include <vector>

#include "common/platform/port.h"
#include "common/platform/windows/win32.h"

namespace reprlint::os {
namespace {

DWORD WINAPI call(void* body) {
  (*static_cast<std::function<void()>*>(body))();
  return 0;
}

}  // namespace

// A stack costs no memory until it is used, so no limit leaves too little room.
unsigned usable_threads(unsigned wanted) {
  return wanted > 0 ? wanted : std::max(std::thread::hardware_concurrency(), 1U);
}

void run_together(std::size_t helpers, std::function<void()> body) {
  std::vector<Handle> threads;
  threads.reserve(helpers);
  while (threads.size() < helpers) {
    Handle thread(::CreateThread(nullptr, kStackSize, call, &body,
                                 STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    if (!thread) break;
    threads.push_back(std::move(thread));
  }
  body();
  for (const Handle& thread : threads) ::WaitForSingleObject(thread.get(), INFINITE);
}

}  // namespace reprlint::os
