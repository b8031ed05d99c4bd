// Searches text sixteen bytes at a time where the processor allows, and byte by byte elsewhere.
// Each search returns a position at or after `from`, or the text's size if there is none.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "common/support/block.h"
#include "common/support/hash.h"
#include "common/support/text.h"

namespace reprlint {

// In a set of bytes, stands for every byte above 127.
inline constexpr char kNonAscii = '\x80';

namespace bytes {

template <char... Set>
constexpr bool is_in(char c) {
  return ((Set == kNonAscii ? (c & kNonAscii) != 0 : c == Set) || ...);
}

#ifdef REPRLINT_HAS_BLOCKS
// Sets the top bit of each byte that is in the set, or all its bits if the set is ASCII.
template <char... Set>
Block mark(Block block) {
  return ((Set == kNonAscii ? block : block == filled(Set)) | ...);
}

template <char Lowest, char Highest>
Block mark_range(Block block) {
  return (block > filled(Lowest - 1)) & (block < filled(Highest + 1));
}

// How many more brackets open than close in the first `size` bytes.
inline int bracket_balance(Block block, std::size_t size) {
  constexpr Block kIndices = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const Block counted = kIndices < filled(static_cast<char>(size));
  // A mark is -1, so each byte becomes 2 if it opens, 0 if it closes, and otherwise 1.
  const Block steps = mark<')', ']', '}'>(block) - mark<'(', '[', '{'>(block);
  return sum((steps & counted) + filled(1)) - static_cast<int>(kBlock);
}
#endif

}  // namespace bytes

// The first byte that is in the set.
template <char... Set>
[[gnu::always_inline]] inline std::size_t find_any(std::string_view text, std::size_t from) {
#ifdef REPRLINT_HAS_BLOCKS
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const bytes::Block marks = bytes::mark<Set...>(bytes::load(text, from));
    if (bytes::mask_of(marks) != 0) return from + bytes::first(marks);
  }
#endif
  for (; from < text.size(); ++from) {
    if (bytes::is_in<Set...>(text[from])) return from;
  }
  return text.size();
}

// The same, adding to `depth` one for each bracket that opens on the way, less one for each that
// closes. Counting them without stopping saves a mispredicted branch at each.
template <char... Set>
[[gnu::always_inline]] inline std::size_t find_any_counting_brackets(std::string_view text,
                                                                     std::size_t from, int& depth) {
#ifdef REPRLINT_HAS_BLOCKS
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const bytes::Block block = bytes::load(text, from);
    const std::size_t index = bytes::first(bytes::mark<Set...>(block));
    depth += bytes::bracket_balance(block, index);
    if (index < bytes::kBlock) return from + index;
  }
#endif
  for (; from < text.size(); ++from) {
    const char c = text[from];
    if (bytes::is_in<Set...>(c)) return from;
    depth += int{bytes::is_in<'(', '[', '{'>(c)} - int{bytes::is_in<')', ']', '}'>(c)};
  }
  return text.size();
}

// The first occurrence of `wanted`, which is not empty. Looking for its first byte alone, as `find`
// does, stops every few bytes of source text.
inline std::size_t find_text(std::string_view text, std::string_view wanted, std::size_t from) {
#ifdef REPRLINT_HAS_BLOCKS
  const std::size_t last = wanted.size() - 1;
  const bytes::Block first_bytes = bytes::filled(wanted.front());
  const bytes::Block last_bytes = bytes::filled(wanted.back());
  for (; from + last + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const bytes::Block marks =
        (bytes::load(text, from) == first_bytes) & (bytes::load(text, from + last) == last_bytes);
    for (auto mask = bytes::mask_of(marks); mask != 0; mask &= mask - 1) {
      const std::size_t at = from + bytes::first_in(mask);
      if (is_same_text({text.data() + at, wanted.size()}, wanted)) return at;
    }
  }
#endif
  return std::min(text.find(wanted, from), text.size());
}

inline bool contains_text(std::string_view text, std::string_view wanted) {
  return wanted.empty() || find_text(text, wanted, 0) < text.size();
}

inline std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
#ifdef REPRLINT_HAS_BLOCKS
  constexpr std::size_t kMostBlocks = 127;  // that a signed byte can count
  while (text.size() >= bytes::kBlock) {
    bytes::Block counts{};
    for (std::size_t left = std::min(text.size() / bytes::kBlock, kMostBlocks); left > 0; --left) {
      counts -= bytes::mark<'\n'>(bytes::load(text, 0));
      text.remove_prefix(bytes::kBlock);
    }
    count += static_cast<std::size_t>(bytes::sum(counts));
  }
#endif
  return count + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

// The first byte that is not a letter, a digit or an underscore. Any that is not ASCII is a letter.
inline std::size_t skip_word(std::string_view text, std::size_t from) {
#ifdef REPRLINT_HAS_BLOCKS
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const bytes::Block block = bytes::load(text, from);
    const bytes::Block marks = bytes::mark<'_', kNonAscii>(block) |
                               bytes::mark_range<'0', '9'>(block) |
                               bytes::mark_range<'a', 'z'>(block | bytes::filled('a' - 'A'));
    const std::size_t index = bytes::first(~marks);
    if (index < bytes::kBlock) return from + index;
  }
#endif
  return from + word_at(text, from).size();
}

// Where the line that holds `at` starts.
inline std::size_t start_of_line(std::string_view text, std::size_t at) {
#ifdef REPRLINT_HAS_BLOCKS
  for (; at >= bytes::kBlock; at -= bytes::kBlock) {
    const bytes::Block marks = bytes::mark<'\n'>(bytes::load(text, at - bytes::kBlock));
    if (const auto mask = bytes::mask_of(marks)) return at - bytes::kBlock + bytes::end_of(mask);
  }
#endif
  return text.substr(0, at).rfind('\n') + 1;
}

// The first byte that is not a space.
inline std::size_t skip_spaces(std::string_view text, std::size_t from) {
#ifdef REPRLINT_HAS_BLOCKS
  for (; from + bytes::kBlock <= text.size(); from += bytes::kBlock) {
    const std::size_t index = bytes::first(~bytes::mark<' '>(bytes::load(text, from)));
    if (index < bytes::kBlock) return from + index;
  }
#endif
  while (from < text.size() && text[from] == ' ') ++from;
  return from;
}

}  // namespace reprlint
