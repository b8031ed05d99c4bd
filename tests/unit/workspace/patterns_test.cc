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

TEST(PathPatterns, ATypedOneMayBeUntidy) {
  EXPECT_FALSE(matches("./a", "a/b.py"));
  EXPECT_TRUE(PathPatterns::typed({" ./a "}, "/base").matches("/base/a/b.py"));
}

}  // namespace
}  // namespace reprlint::workspace
