#include "common/support/memo.h"

#include <gtest/gtest.h>

#include <array>
#include <thread>
#include <vector>

namespace reprlint {
namespace {

TEST(MemoTest, AComputationMayUseTheSameMemo) {
  const Memo<std::string, std::size_t> memo;
  const std::function<std::size_t(const std::string&)> size = [&](const std::string& text) {
    return memo.get(text, [&] { return text.empty() ? 0 : size(text.substr(1)) + 1; });
  };
  EXPECT_EQ(size(std::string(50, 'x')), 50U);
  EXPECT_EQ(memo.get(std::string(20, 'x'), [] { return std::size_t{0}; }), 20U);
}

TEST(MemoTest, ThreadsThatRaceGetTheSameObject) {
  const Memo<std::string, int> memo;
  std::array<std::vector<const int*>, 4> seen;
  std::vector<std::thread> threads;
  threads.reserve(seen.size());
  for (auto& addresses : seen) {
    threads.emplace_back([&] {
      for (int i = 0; i < 5000; ++i) {
        addresses.push_back(&memo.get(std::to_string(i), [&] { return i; }));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const auto& addresses : seen) EXPECT_EQ(addresses, seen[0]);
  for (int i = 0; i < 5000; ++i) EXPECT_EQ(*seen[0][i], i);
}

}  // namespace
}  // namespace reprlint
