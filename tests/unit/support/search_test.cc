// The vectorised searches agree with the standard library's, at every length and alignment.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <string>

#include "common/support/bytes.h"
#include "common/support/hash.h"

namespace reprlint {
namespace {

std::string random_text(std::size_t size) {
  constexpr std::string_view kBytes = "ab_Z9 \n.`{@[/:\xC3";
  std::minstd_rand random(size + 1);
  std::string text(size, ' ');
  for (char& c : text) c = kBytes[random() % kBytes.size()];
  return text;
}

TEST(Search, AgreesWithTheStandardLibrary) {
  for (std::size_t size = 0; size < 100; ++size) {
    const std::string text = random_text(size);
    for (std::size_t at = 0; at <= size; ++at) {
      EXPECT_EQ(skip_word(text, at), at + word_at(text, at).size());
      EXPECT_EQ(start_of_line(text, at), text.substr(0, at).rfind('\n') + 1);
      for (const std::string& wanted :
           {text.substr(at / 2, 20) + "a", text.substr(size / 2, 2) + "b"}) {
        EXPECT_EQ(find_text(text, wanted, at), std::min(text.find(wanted, at), size));
      }
      if (at < size) {
        EXPECT_EQ(find_text(text, text.substr(at, 9), 0), text.find(text.substr(at, 9)));
      }
    }
  }
}

TEST(Search, CountsMoreLinesThanAByteHolds) {
  const std::string text = std::string(10'001, '\n') + random_text(999);
  EXPECT_EQ(count_line_ends(text), std::ranges::count(text, '\n'));
}

TEST(Hash, EveryByteCounts) {
  std::set<std::uint64_t> hashes;
  std::size_t texts = 0;
  for (std::size_t size = 0; size < 40; ++size) {
    const std::string text(size, 'x');
    EXPECT_TRUE(is_same_text(text, std::string(size, 'x')));
    EXPECT_FALSE(is_same_text(text, text + "x"));
    for (std::size_t at = 0; at < size; ++at, ++texts) {
      std::string other = text;
      other[at] = 'y';
      EXPECT_FALSE(is_same_text(text, other));
      hashes.insert(hash_text(other));
    }
  }
  EXPECT_EQ(hashes.size(), texts);
}

}  // namespace
}  // namespace reprlint
