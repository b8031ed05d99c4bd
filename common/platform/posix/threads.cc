#include "common/platform/threads.h"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <thread>
#include <vector>

#include "common/platform/port.h"

namespace reprlint::os {
namespace {

// glibc reserves 64 MiB of address space for a thread's heap, and briefly twice that. With one
// thread for each such share of a limit, the threads themselves take under a third of it.
constexpr rlim_t kSharePerThread = rlim_t{256} << 20;

void* call(void* body) {
  (*static_cast<std::function<void()>*>(body))();
  return nullptr;
}

}  // namespace

unsigned usable_threads(unsigned wanted) {
  rlim_t threads = wanted > 0 ? wanted : std::thread::hardware_concurrency();
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) == 0) {
      threads = std::min(threads, limit.rlim_cur / kSharePerThread);
    }
  }
  return std::max(static_cast<unsigned>(threads), 1U);
}

void run_together(std::size_t helpers, std::function<void()> body) {
  std::vector<pthread_t> threads;
  threads.reserve(helpers);

  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_t thread{};
  while (threads.size() < helpers && ::pthread_create(&thread, &attributes, call, &body) == 0) {
    threads.push_back(thread);
  }
  ::pthread_attr_destroy(&attributes);

  body();
  for (const pthread_t started : threads) ::pthread_join(started, nullptr);
}

}  // namespace reprlint::os
