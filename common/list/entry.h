#pragma once

#include <optional>
#include <string>
#include <vector>

namespace reprlint::list {

// One line of an exclude list. With no condition, it hides a type and its subclasses always.
struct Entry {
  std::string pattern;  // a dotted name, in which `*` matches any run of characters
  bool allow = false;   // `!pattern`

  // `unless-set=a,b`: only while one of these attributes is unset.
  std::vector<std::string> unless_set;
  // `over=len` (an empty string) or `over=len(field)`: only while that length is large.
  std::optional<std::string> over;
  bool exact = false;       // `exact`: not its subclasses
  bool on_getattr = false;  // `on=getattr`: its repr is fine, but hosts must not probe attributes
  bool barrier = false;     // `barrier`: the pattern names a function that no repr may enter
  // `unless-guarded`: only in list-only mode, where no guard stops the repr's effect.
  bool unless_guarded = false;

  std::string comment;  // without the `#`

  bool has_literal_stars = false;  // written `\x2a`: they are part of a name

  friend bool operator==(const Entry&, const Entry&) = default;
};

}  // namespace reprlint::list
