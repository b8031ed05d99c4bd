#include "analyzer/workspace/text.h"

#include <gtest/gtest.h>

#include "analyzer/workspace/patterns.h"

namespace reprlint::workspace {
namespace {

using namespace std::string_literals;

std::string decoded(std::string bytes) {
  const auto problem = decode(bytes);
  if (!problem) return bytes;
  return (problem->is_fatal ? "" : bytes) + "|" + std::to_string(problem->line) + ": " +
         problem->reason;
}

TEST(Decode, MarksAndLineEnds) {
  EXPECT_EQ(decoded("\xEF\xBB\xBFx\r\ny\rz\r\r\né"), "x\ny\nz\n\né");
}

TEST(Decode, Cookies) {
  EXPECT_EQ(decoded("# coding: Latin_1\n\xE9"), "# coding: Latin_1\né");
  EXPECT_EQ(decoded("#!x\r# vim: fileencoding=cp1252\r\x80"), "#!x\n# vim: fileencoding=cp1252\n€");
  EXPECT_EQ(decoded("# coding: shift_jis\n\x83\x5C\\"), "# coding: shift_jis\nソ\\");
  EXPECT_EQ(decoded("# coding: utf-8-unix\né"), "# coding: utf-8-unix\né");
}

TEST(Decode, ACookieAfterCodeIsAComment) {
  EXPECT_EQ(decoded("x\n# coding: latin-1\né"), "x\n# coding: latin-1\né");
}

TEST(Decode, BadBytesCostOnlyThemselves) {
  EXPECT_EQ(decoded("é\n\xE9x\xED\xA0\x80"),
            "é\n\uFFFDx\uFFFD\uFFFD\uFFFD|2: not valid UTF-8, and no other encoding is declared");
  EXPECT_EQ(decoded("# coding: odd\n\xE9"), "# coding: odd\n\uFFFD|2: cannot be decoded as odd");
}

TEST(Decode, WhatIsNotText) {
  EXPECT_EQ(decoded("a\0b"s), "|0: a binary file: it holds a NUL byte");
  EXPECT_EQ(decoded("\xFF\xFEx\0"s),
            "|0: saved as UTF-16, which Python cannot run; save it as UTF-8");
}

bool matches(const std::string& pattern, const std::string& path) {
  return PathPatterns({pattern}, "/base").matches("/base/" + path);
}

TEST(PathPatterns, MeanWhatTheyDoToGit) {
  EXPECT_TRUE(matches("a", "x/a/b.py"));
  EXPECT_FALSE(matches("/a", "x/a/b.py"));
  EXPECT_FALSE(matches("a/b.py", "x/a/b.py"));
  EXPECT_TRUE(matches("**/a/b.py", "x/a/b.py"));
  EXPECT_TRUE(matches("x/**/b.py", "x/b.py"));
  EXPECT_TRUE(matches("x/**", "x/a/b.py"));
  EXPECT_FALSE(matches("x/*.py", "x/a/b.py"));
  EXPECT_FALSE(matches("b.py/", "b.py"));
  EXPECT_TRUE(matches("[a-c].p?", "b.py"));
  EXPECT_FALSE(matches("[!a-c].py", "b.py"));
  EXPECT_TRUE(matches("\\#é+.py", "#é+.py"));
  EXPECT_FALSE(matches("[b.py", "b.py"));
  EXPECT_FALSE(matches("base", "b.py"));
}

}  // namespace
}  // namespace reprlint::workspace
