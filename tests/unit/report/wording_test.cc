#include "analyzer/report/wording.h"

#include <gtest/gtest.h>

#include <string>

namespace reprlint::report {
namespace {

TEST(Printable, KeepsOrdinaryText) {
  EXPECT_EQ(printable("größe = x[::2]  # 大"), "größe = x[::2]  # 大");
}

TEST(Printable, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\tb"), R"(a\x1b[2J\x0d\x0a b)");
  EXPECT_EQ(printable("\xc2\x9b\xff"), R"(\xc2\x9b\xff)");
}

TEST(Printable, EscapesWhatARunnerWouldObey) {
  EXPECT_EQ(printable("  ::error::x"), R"(  \x3a:error::x)");
  EXPECT_EQ(printable("a ###[error] ##vso[x]"), R"(a ##\x23[error] #\x23vso[x])");
}

TEST(Excerpt, MarksInTerminalColumns) {
  const Excerpt excerpt =
      excerpt_of({.column = 9, .end_column = 11, .source = "\t\t大é\x01 = 小b "});
  EXPECT_EQ(excerpt.text, R"(大é\x01 = 小b)");
  EXPECT_EQ(excerpt.mark_start, 10);
  EXPECT_EQ(excerpt.mark_width, 3);
}

TEST(Excerpt, CutsALongLineAroundTheMark) {
  const std::string filler(5000, 'x');
  const Excerpt excerpt =
      excerpt_of({.column = 5001, .end_column = 5005, .source = filler + "self" + filler});
  EXPECT_LT(excerpt.text.size(), 130);
  EXPECT_EQ(excerpt.text.substr(excerpt.mark_start, excerpt.mark_width), "self");
}

TEST(Excerpt, KeepsAMarkWithinItsLine) {
  for (const int column : {-1, 0, 1, 3, 5, 500}) {
    for (const char* source : {"", "   ", "  ab", "\x80\x80"}) {
      const Excerpt excerpt = excerpt_of({.column = column, .end_column = 900, .source = source});
      EXPECT_LE(excerpt.mark_start + excerpt.mark_width, display_width(excerpt.text));
    }
  }
}

TEST(Counted, GroupsDigitsAndFormsPlurals) {
  EXPECT_EQ(counted(1, "class"), "1 class");
  EXPECT_EQ(counted(0, "entry"), "0 entries");
  EXPECT_EQ(counted(1234567, "class"), "1,234,567 classes");
}

}  // namespace
}  // namespace reprlint::report
