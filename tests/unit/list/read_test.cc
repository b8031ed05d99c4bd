#include "common/list/read.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "common/list/format.h"
#include "common/list/name.h"

namespace reprlint::list {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

std::vector<Entry> entries_of(std::string_view bytes) {
  std::vector<Entry> entries;
  for (const Line& line : parse(bytes, "list").lines) {
    if (line.entry) entries.push_back(*line.entry);
  }
  return entries;
}

std::string utf16(std::u16string_view text, bool big_endian = false) {
  std::string bytes;
  for (const unsigned unit : text) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit);
    bytes += {big_endian ? high : low, big_endian ? low : high};
  }
  return bytes;
}

TEST(Read, KnowsEveryCondition) {
  EXPECT_THAT(
      entries_of("a.*\n"
                 "!a.B exact\n"
                 "a.C unless-set=x, y over=len(rows) # why # where\n"
                 "a.D over=len\n"
                 "a on=getattr\n"
                 "a.f.<locals>.g barrier\n"),
      ElementsAre(
          Entry{.pattern = "a.*"}, Entry{.pattern = "a.B", .allow = true, .exact = true},
          Entry{
              .pattern = "a.C", .unless_set = {"x", "y"}, .over = "rows", .comment = "why # where"},
          Entry{.pattern = "a.D", .over = ""}, Entry{.pattern = "a", .on_getattr = true},
          Entry{.pattern = "a.f.<locals>.g", .barrier = true}));
}

TEST(Read, LoadsTheSameHoweverSaved) {
  const std::vector<Entry> expected = entries_of("a.B exact\n上.𠀀\n");
  ASSERT_THAT(expected, SizeIs(2));
  for (const std::string& bytes : std::vector<std::string>{
           "\uFEFFa.B exact\r\n上.𠀀",
           "\ta.B\texact  \r上.𠀀 \r",
           "\uFEFFa.B exact\uFEFF# reprlint exclude list, format 1\n上.𠀀\n",
           utf16(u"\uFEFFa.B exact\r\n上.𠀀\r\n"),
           utf16(u"\uFEFFa.B exact\r\n上.𠀀\r\n", true),
       }) {
    EXPECT_EQ(entries_of(bytes), expected) << bytes;
    EXPECT_THAT(parse(bytes, "list").warnings, IsEmpty()) << bytes;
  }
}

TEST(Read, NamesTheCauseOfAnyOtherEncoding) {
  EXPECT_THAT(parse(utf16(u"a.B\nc.D\n"), "list").warnings,
              ElementsAre(HasSubstr("list:1: it holds a NUL byte")));
  EXPECT_THAT(parse(utf16(u"\uFEFFa.B\n") + "c.DE\n", "list").warnings,
              ElementsAre(HasSubstr("starts as UTF-16")));
  const std::string_view latin = "a.B\nc.D # caf\xE9\n";
  EXPECT_THAT(parse(latin, "list").warnings,
              ElementsAre(HasSubstr("list:2: it is not valid UTF-8")));
  EXPECT_THAT(entries_of(latin), SizeIs(2));
}

TEST(Read, WarnsOfAMalformedLineAndGoesOn) {
  const std::string_view text = "a.B\na..C\n!\nc.D # café\n";
  EXPECT_THAT(entries_of(text), SizeIs(2));
  EXPECT_THAT(parse(text, "my.list").warnings,
              ElementsAre("my.list:2: expected a dotted name, found 'a..C'; the line is ignored",
                          HasSubstr("my.list:3: ")));
}

TEST(Read, TreatsAnUnknownConditionAsMet) {
  const std::string_view text = "a.B when=tuesday over=bytes unless-set=x,\n";
  EXPECT_THAT(entries_of(text), ElementsAre(Entry{.pattern = "a.B"}));
  EXPECT_THAT(parse(text, "list").warnings,
              ElementsAre("list:1: unknown condition 'when=tuesday' is treated as met"));
}

TEST(Read, SaysOnceThatAFormatIsNewer) {
  const std::string_view text = "# reprlint exclude list, format 2\na.B novel\n";
  EXPECT_THAT(entries_of(text), ElementsAre(Entry{.pattern = "a.B"}));
  EXPECT_THAT(parse(text, "list").warnings, ElementsAre(HasSubstr("format 2, newer than")));
}

TEST(Read, DoesNotFloodOnAFileThatIsNoList) {
  std::string text;
  for (int line = 0; line < 1000; ++line) text += "{}\n";
  EXPECT_THAT(parse(text, "list").warnings, SizeIs(21));
}

TEST(Format, WritesTheDocumentedShape) {
  EXPECT_EQ(format_entry({.pattern = "a.B", .unless_set = {"x", "y"}, .comment = "RL102 why"},
                         Author::kScan),
            "a.B  unless-set=x,y  # [scan] RL102 why");
  EXPECT_EQ(format_entry({.pattern = "a.B", .allow = true}), "!a.B");
}

TEST(Format, LetsNoTextSmuggleInALine) {
  for (const std::string name : {"!a", "a\n!*", "a\r*", "a b", "a#b", "a\uFEFF*", "a\xFF\xFE*",
                                 "a\u2028*", ".a..b.", "a,b)", "a\\x41", "M[int, str]"}) {
    const Entry entry{.pattern = name,
                      .unless_set = {name},
                      .over = name,
                      .comment = name,
                      .has_literal_stars = name.ends_with('*')};
    const List list = parse(format_entry(entry, Author::kLearn), "list");
    ASSERT_THAT(list.lines, SizeIs(1)) << name;
    Entry read_back = list.lines[0].entry.value_or(Entry{});
    read_back.comment = name;
    EXPECT_EQ(read_back, entry) << name;
    EXPECT_EQ(list.lines[0].author, Author::kLearn);
  }
}

TEST(Matches, StarSpansDots) {
  EXPECT_TRUE(matches("a.*", "a.b.C"));
  EXPECT_TRUE(matches("*.models.*Set", "x.y.models.QuerySet"));
  EXPECT_TRUE(matches("a**b*", "ab"));
  EXPECT_FALSE(matches("a.B", "a.Bc"));
  EXPECT_FALSE(matches("ab*ba", "aba"));
  EXPECT_FALSE(matches("a.*", "ab.C"));
}

}  // namespace
}  // namespace reprlint::list
