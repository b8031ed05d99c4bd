// Finds the names that a simple statement may bind, from its tokens.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>
#include <vector>

#include "analyzer/syntax/skim.h"

namespace reprlint::outline {

enum class Role : std::uint8_t { kBinds, kAmends, kImportsAll };

// A hash, so that an outline need not hold on to its text.
std::uint32_t key_of(Role role, std::string_view name);

struct Mention {
  std::uint32_t key;
  std::uint32_t statement;  // an index into the scope's statements

  friend auto operator<=>(const Mention&, const Mention&) = default;
};

bool is_import(std::string_view statement);

// Appends the keys of a kSimple piece of `text`.
void add_keys(std::string_view text, const syntax::Piece& piece, std::vector<std::uint32_t>& keys);

}  // namespace reprlint::outline
