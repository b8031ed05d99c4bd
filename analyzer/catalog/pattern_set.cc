#include "analyzer/catalog/pattern_set.h"

#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <vector>

namespace reprlint::catalog {

struct PatternSet::Automaton {
  RE2::Set set{RE2::Quiet, RE2::ANCHOR_BOTH};
};

PatternSet::PatternSet() : automaton_(std::make_unique<Automaton>()) {}

PatternSet::~PatternSet() = default;

std::string PatternSet::add(const std::string& pattern) {
  std::string error;
  automaton_->set.Add(pattern, &error);
  return error;
}

bool PatternSet::compile() { return automaton_->set.Compile(); }

std::optional<std::size_t> PatternSet::last_match(std::string_view name) const {
  std::vector<int> matches;
  if (!automaton_->set.Match({name.data(), name.size()}, &matches)) return std::nullopt;
  return std::ranges::max(matches);
}

}  // namespace reprlint::catalog
