#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace reprlint::workspace {

// One pattern of a .gitignore file, without its `!` and its last slash. Matching takes no more
// steps than the product of the two lengths. File names are bytes, which need not be UTF-8.
class Glob {
 public:
  // Nothing if it is malformed.
  static std::optional<Glob> parse(std::string_view text);

  // `names` are the parts of a path, between its slashes.
  [[nodiscard]] bool matches(std::span<const std::string_view> names) const;

 private:
  struct Byte {
    bool is_any_run = false;  // `*`
    std::bitset<256> allowed;
  };
  struct Name {
    bool is_any_run = false;  // `**`
    std::vector<Byte> bytes;
  };

  std::vector<Name> names_;  // the last is never a run
};

}  // namespace reprlint::workspace
