#include "common/platform/threads.h"

#include <gmock/gmock.h>

#include <stdexcept>
#include <vector>

namespace reprlint::os {
namespace {

TEST(ParallelFor, CallsOnceForEachNumber) {
  std::vector<int> calls(1000);
  parallel_for(calls.size(), 8, [&](std::size_t i) { ++calls[i]; });
  EXPECT_THAT(calls, testing::Each(1));
}

TEST(ParallelFor, PassesOnAnException) {
  const auto fail = [](std::size_t i) {
    if (i % 100 == 99) throw std::runtime_error("no");
  };
  EXPECT_THROW(parallel_for(1000, 8, fail), std::runtime_error);
}

}  // namespace
}  // namespace reprlint::os
