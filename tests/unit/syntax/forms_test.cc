#include "analyzer/syntax/forms.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

namespace reprlint::syntax {
namespace {

std::string described(const ConcreteNode& node) {
  std::string text = fmt::format("({} {} {}", static_cast<int>(node.symbol), node.begin, node.end);
  for (const ConcreteNode& child : node.children) text += described(child);
  return text + ")";
}

std::string described(const ConcreteTree& tree) {
  return tree.error ? fmt::format("error at {}", *tree.error) : described(tree.nodes[0]);
}

// Whichever of them comes first.
void expect_own_trees(const std::vector<std::string>& codes) {
  for (const std::string& first : codes) {
    const FormCache forms;
    EXPECT_EQ(described(forms.parse(first)), described(parse_concrete(first))) << first;
    for (const std::string& code : codes) {
      EXPECT_EQ(described(forms.parse(code)), described(parse_concrete(code))) << code;
    }
  }
}

TEST(Forms, NamesAndStringsOfOtherLengths) {
  expect_own_trees({"self.a = f('')\n", "me.longer = g(b\"text\")\n", "x.y = z('''a\nb''')\n"});
  expect_own_trees({"def f(a, b: c = 'd'):\n", "def name(one, two: three = ''):\n"});
}

TEST(Forms, TokensThatTheGrammarTellsApart) {
  expect_own_trees({"match a:\n case b:\n", "other a:\n word b:\n"});
  expect_own_trees({"a = 'x'\n", "a = f'{x}'\n", "a = f'{x'\n", std::string("a = '\0'\n", 8)});
  expect_own_trees({"a = b\n", "a = None\n", "a = €\n", "a = é\n", "a = in\n"});
  expect_own_trees({"ur'x'\n", "uu'x'\n", "1L\n", "1M\n", "1.L\n", "1.M\n"});
}

TEST(Forms, CodeAroundTheLongestThatIsRemembered) {
  for (std::size_t size = 1020; size < 1030; ++size) {
    expect_own_trees({std::string(size, 'a') + "\n", std::string(size, '-') + "a\n"});
  }
}

TEST(Forms, AnySequenceOfTokens) {
  const std::vector<std::string> tokens = {
      "a", "name", "r",    "L", "''", "'text'", "b'\\''", "f'{a}'", "1",    "1.",    ".",
      ",", "=",    " if ", " ", "(",  ")",      "[",      "]",      "not ", "print", "None"};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const FormCache forms;
  for (int round = 0; round < 20'000; ++round) {
    std::string code;
    for (auto left = 1 + (random() % 5); left > 0; --left) code += tokens[random() % tokens.size()];
    code += '\n';
    ASSERT_EQ(described(forms.parse(code)), described(parse_concrete(code))) << code;
  }
}

}  // namespace
}  // namespace reprlint::syntax
