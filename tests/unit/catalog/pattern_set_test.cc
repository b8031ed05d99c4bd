#include "analyzer/catalog/pattern_set.h"

#include <gtest/gtest.h>

#include <initializer_list>
#include <set>
#include <utility>
#include <vector>

#include <toml++/toml.h>

namespace reprlint::catalog {
namespace {

const std::initializer_list<std::pair<const char*, const char*>> kBuiltIn = {
#include "catalog.inc"
};

std::vector<std::string> built_in_patterns() {
  std::vector<std::string> patterns;
  for (const auto& [file, text] : kBuiltIn) {
    const toml::table document = toml::parse(text);
    for (const char* section : {"call", "record", "home", "field", "assumption"}) {
      const toml::array* entries = document[section].as_array();
      for (std::size_t i = 0; entries != nullptr && i < entries->size(); ++i) {
        for (const toml::node& name : *document[section][i]["names"].as_array()) {
          patterns.push_back(name.as_string()->get());
        }
      }
    }
  }
  return patterns;
}

using Names = std::set<std::string>;

Names take_branches(std::string_view& pattern);

// Removes a character, a class or a group, and gives some of what it matches.
Names take_atom(std::string_view& pattern) {
  const std::string_view atom = pattern;
  pattern.remove_prefix(1);
  if (atom[0] == '\\') {
    pattern.remove_prefix(1);
    return {atom[1] == 'w' ? "x" : atom[1] == 'd' ? "7" : std::string(1, atom[1])};
  }
  if (atom[0] == '[') {
    pattern.remove_prefix(pattern.find(']') + 1);
    return {atom[1] == '^' ? "7" : std::string(1, atom[1])};
  }
  if (atom[0] != '(') return {std::string(1, atom[0])};
  const Names names = take_branches(pattern);
  pattern.remove_prefix(1);
  return names;
}

// Names that take each branch of a pattern, with each optional part and without it.
Names take_branches(std::string_view& pattern) {
  Names names{""};
  while (!pattern.empty() && pattern[0] != ')' && pattern[0] != '|') {
    Names ends = take_atom(pattern);
    if (pattern.find_first_of("?*+") == 0) {
      if (pattern[0] != '+') ends.insert("");
      pattern.remove_prefix(1);
    }
    for (const std::string& start : std::exchange(names, {})) {
      for (const std::string& end : ends) names.insert(start + end);
    }
  }
  if (pattern.starts_with('|')) {
    pattern.remove_prefix(1);
    names.merge(take_branches(pattern));
  }
  return names;
}

Names examples_of(std::string_view pattern) { return take_branches(pattern); }

std::unique_ptr<PatternSet> filled(std::unique_ptr<PatternSet> set,
                                   const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) EXPECT_EQ(set->add(pattern), "");
  EXPECT_TRUE(set->compile());
  return set;
}

TEST(PatternSet, BothEnginesAgreeOnEachBuiltInPattern) {
  const std::vector<std::string> patterns = built_in_patterns();
  ASSERT_FALSE(patterns.empty());
  for (const std::string& pattern : patterns) {
    const auto re2 = filled(make_re2_set(), {pattern});
    const auto standard = filled(make_standard_set(), {pattern});
    for (const std::string& name : examples_of(pattern)) {
      EXPECT_EQ(standard->last_match(name), 0) << pattern << " on " << name;
      for (const std::string& near :
           {name, name + "s", name + ".a", name + "é", "_" + name, "é" + name, name.substr(1),
            name.substr(0, name.size() - 1)}) {
        EXPECT_EQ(standard->last_match(near), re2->last_match(near)) << pattern << " on " << near;
      }
    }
  }
}

TEST(PatternSet, BothEnginesChooseTheSameOfAllBuiltInPatterns) {
  const std::vector<std::string> patterns = built_in_patterns();
  const auto re2 = filled(make_re2_set(), patterns);
  const auto standard = filled(make_standard_set(), patterns);
  for (const std::string& pattern : patterns) {
    for (const std::string& name : examples_of(pattern)) {
      EXPECT_EQ(standard->last_match(name), re2->last_match(name)) << name;
    }
  }
}

TEST(PatternSet, APatternNeedNotStartWithItsFirstWord) {
  const auto set = filled(make_standard_set(), {"ab|c", "de?f", "g[(]|h", "i\\(|j", "kl{0}m"});
  std::size_t index = 0;
  for (const char* name : {"c", "df", "h", "j", "km"}) EXPECT_EQ(set->last_match(name), index++);
}

TEST(PatternSet, TheStandardEngineRefusesWhatItCannotDo) {
  EXPECT_NE(make_standard_set()->add("(a"), "");
  const auto set = filled(make_standard_set(), {"(\\w)*"});
  EXPECT_EQ(set->last_match(std::string(kLongestName, 'a')), 0);
  EXPECT_EQ(set->last_match(std::string(1'000'000, 'a')), std::nullopt);
}

}  // namespace
}  // namespace reprlint::catalog
