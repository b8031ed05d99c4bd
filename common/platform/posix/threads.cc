#include "common/platform/threads.h"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace reprlint::os {
namespace {

// Walks recurse, and some systems' default is far less.
constexpr std::size_t kStackSize = std::size_t{8} << 20;

// glibc reserves 64 MiB of address space for a thread's heap, and briefly twice that. With one
// thread for each such share of a limit, the threads themselves take under a third of it.
constexpr rlim_t kSharePerThread = rlim_t{256} << 20;

struct Job {
  std::size_t count;
  const std::function<void(std::size_t)>& work;
  std::atomic<std::size_t> next = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;
};

void* take_turns(void* shared) {
  Job& job = *static_cast<Job*>(shared);
  try {
    for (std::size_t i = job.next++; i < job.count; i = job.next++) job.work(i);
  } catch (...) {
    job.next = job.count;
    if (!job.has_failed.test_and_set()) job.failure = std::current_exception();
  }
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

void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& work) {
  Job job{.count = count, .work = work};
  const std::size_t wanted = std::min<std::size_t>(usable_threads(threads), count);
  std::vector<pthread_t> helpers;
  helpers.reserve(wanted);

  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_t helper{};
  while (helpers.size() + 1 < wanted &&
         ::pthread_create(&helper, &attributes, take_turns, &job) == 0) {
    helpers.push_back(helper);
  }
  ::pthread_attr_destroy(&attributes);

  take_turns(&job);
  for (const pthread_t started : helpers) ::pthread_join(started, nullptr);
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace reprlint::os
