// Valid code is compared with CPython's `ast` in tests/source. This is about the rest.

#include "analyzer/syntax/skim.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

namespace reprlint::syntax {
namespace {

// The dotted name of each class and function, then the problem and its line.
std::string skimmed(std::string_view text, Care care = Care::kReadsEveryLine) {
  const Skimmed result = skim(text, care);
  std::vector<std::string> names;
  std::string summary;
  for (const Piece& piece : result.pieces) {
    std::string name = piece.parent == Piece::kModule ? "" : names[piece.parent] + ".";
    names.push_back(name.append(text.substr(piece.name.begin, piece.name.end - piece.name.begin)));
    if (piece.kind == Piece::Kind::kClass || piece.kind == Piece::Kind::kFunction)
      summary += name + " ";
  }
  if (!result.problem) return summary;
  const auto line = 1 + std::ranges::count(text.substr(0, result.problem->offset), '\n');
  return summary + std::to_string(line) + ": " + std::string(result.problem->reason);
}

// With these lines in the middle of a class.
std::string around(std::string_view lines) {
  return skimmed("class A:\n  def f():\n" + std::string(lines) +
                 "\n  def g(): pass\nclass B: pass");
}

TEST(Skim, AnErrorCostsOnlyItsOwnLines) {
  EXPECT_EQ(around("    x = 1"), "A A.f A.g B ");
  EXPECT_EQ(around("    x = (1,\n      2"), "A A.f A.g B 3: a bracket is not closed");
  EXPECT_EQ(around("    x = 1)"), "A A.f A.g B 3: a bracket is closed that was not opened");
  EXPECT_EQ(around("    x = 'a"), "A A.f A.g B 3: a string is not closed");
  EXPECT_EQ(around("    x = '''a"), "A A.f A.g B 3: a string is not closed");
  EXPECT_EQ(around("    x = f'{a'"), "A A.f A.g B 3: a string is not closed");
  EXPECT_EQ(around("    x\n      y"), "A A.f A.g B 4: unexpected indentation");
  EXPECT_EQ(around("    x\n   y"), "A A.f A.g B 4: the indentation matches no outer level");
  EXPECT_EQ(around("    print 'a'"), "A A.f A.g B 3: Python 2 syntax");
  EXPECT_EQ(around(""), "A A.f A.g B 4: expected an indented block");
}

// Each body comes after padding of several lengths, so that it meets the vectorised search
// anywhere.
TEST(Skim, SkippingABodyEndsItInTheSamePlace) {
  constexpr std::string_view kBodies[] = {
      "    return 1  # note\n# outdented\n\n    # indented",
      "    x = \"\"\"\nclass Quoted:\n  def f(): pass\n\"\"\"  # note",
      "    x = \"\"\"\n    # not a comment\"\"\"\n    # a comment",
      "    x = '\"\"\"'\n    y = 1 # \'\'\'\n    # \"\"\"",
      "    x = 'a\\\nclass Quoted: \"\"\" '",
      "    x = [\n1,\n  2,\nname,\n  @name]",
      "    x = 1 + \\\n  name",
      "    x = f\"\"\"{a!r:{b}} {'#'}\n\"\"\";",
      "    if x:\n      class Local: pass\n    return subclass",
      "\treturn 1",
  };
  for (const std::string_view body : kBodies) {
    for (std::size_t padding = 0; padding <= 16; ++padding) {
      const std::string text = "class A:\n  def f():" + std::string(padding, ' ') + "\n" +
                               std::string(body) + "\n  x = 1\ndef g():\n" + std::string(body);
      const std::vector<Piece> careful = skim(text).pieces;
      const std::vector<Piece> quick = skim(text, Care::kSkipsBodies).pieces;
      const auto end = [](const Piece& piece) { return piece.span.end; };
      EXPECT_TRUE(std::ranges::equal(careful, quick, {}, end, end)) << text;
      EXPECT_EQ(skimmed(text, Care::kSkipsBodies), skimmed(text));
    }
  }
}

TEST(Skim, ASkippedBodyIsNotRead) {
  const std::string_view text = "def f():\n  def g(): pass\n  x = (\nclass A: pass";
  EXPECT_EQ(skimmed(text), "f f.g A 3: a bracket is not closed");
  EXPECT_EQ(skimmed(text, Care::kSkipsBodies), "f A ");
  EXPECT_EQ(skimmed("def f():  # no body\nx", Care::kSkipsBodies),
            "f 2: expected an indented block");
}

TEST(Skim, AMergeConflictKeepsBothSides) {
  EXPECT_EQ(around("    x\n<<<<<<< HEAD\n  def a(): pass\n=======\n  def b(): pass\n>>>>>>> topic"),
            "A A.f A.a A.b A.g B 4: a merge conflict");
  EXPECT_EQ(around("    x(\n<<<<<<< HEAD\n      a)\n=======\n      b)\n>>>>>>> topic"),
            "A A.f A.g B 3: a merge conflict");
}

TEST(Skim, MarkersInAStringAreText) {
  EXPECT_EQ(around("    '''\n=======\nclass C: pass\n'''"), "A A.f A.g B ");
}

TEST(Skim, ABrokenHeaderKeepsItsBody) {
  EXPECT_EQ(skimmed("class A(B)\n  def f(): pass"), "A A.f 1: expected `:`");
  EXPECT_EQ(skimmed("class A(B:\n  def f(): pass"), "A A.f 1: a bracket is not closed");
}

TEST(Skim, MethodsCutOffFromTheirClassAreNotTheModules) {
  EXPECT_EQ(skimmed("class A:\n  x\nstray\n  def __getattr__(): pass"),
            "A 4: unexpected indentation");
}

TEST(Skim, AnOpenBracketDoesNotSwallowTheNextDecorator) {
  const std::string_view text = "x = (\n@decorator\nclass A: pass";
  EXPECT_EQ(skim(text).pieces.at(0).span.begin, text.find('@'));
}

TEST(Skim, GivesUpWhenRecoveryWouldBeQuadratic) {
  std::string text;
  for (int i = 0; i < 100'000; ++i) text += "(\n";
  EXPECT_EQ(skimmed(text), "1: too many syntax errors; the rest of the file is skipped");
}

}  // namespace
}  // namespace reprlint::syntax
