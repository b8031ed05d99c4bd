#include "analyzer/workspace/patterns.h"

#include <gtest/gtest.h>

namespace reprlint::workspace {
namespace {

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

TEST(PathPatterns, KnowNamedClasses) {
  EXPECT_TRUE(matches("v[[:digit:]x].py", "v7.py"));
  EXPECT_FALSE(matches("v[![:digit:]].py", "v7.py"));
  EXPECT_FALSE(matches("v[[:numeral:]].py", "vn].py"));
  EXPECT_FALSE(matches("/a[!x]b.py", "a/b.py"));
}

TEST(PathPatterns, ManyStarsDoNotBacktrackForEver) {
  std::string pattern;
  std::string path;
  for (int i = 0; i < 40; ++i) {
    pattern += "**/*a*a*a*a*a*a*a*a/";
    path += "aaaaaaaaaaaaaaaaaaaaaaaa/aaaaaaaaaaaaaaaaaaaaaaab/aaaaaaaaaaaaaaaaaaaaaaaa/";
  }
  EXPECT_TRUE(matches(pattern + "b.py", path + "b.py"));
  EXPECT_FALSE(matches(pattern + "c/b.py", path + "b.py"));
}

TEST(PathPatterns, ATypedOneMayBeUntidy) {
  EXPECT_FALSE(matches("./a", "a/b.py"));
  EXPECT_TRUE(PathPatterns::typed({" ./a "}, "/base").matches("/base/a/b.py"));
}

}  // namespace
}  // namespace reprlint::workspace
