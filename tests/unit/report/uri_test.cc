#include "analyzer/report/uri.h"

#include <gtest/gtest.h>

namespace reprlint::report {
namespace {

std::string read(std::string_view uri) { return path_of(uri).value_or("none").string(); }

TEST(Uri, EscapesAreUndone) {
  EXPECT_EQ(read("file:///a%20b/%c3%A9%23.py"), "/a b/é#.py");
  EXPECT_EQ(read("file:///100%/%zz/%+1/%4"), "/100%/%zz/%+1/%4");
}

TEST(Uri, ThisMachineHasThreeSpellings) {
  EXPECT_EQ(read("file:/a.py"), "/a.py");
  EXPECT_EQ(read("FILE:///a.py"), "/a.py");
  EXPECT_EQ(read("file://LocalHost/a.py"), "/a.py");
}

TEST(Uri, OthersNameNoFile) {
  for (const char* uri : {"", "file:", "file:a.py", "untitled:/a.py", "/a.py", "file:///a%00"}) {
    EXPECT_EQ(read(uri), "none") << uri;
  }
}

TEST(Uri, ARelativePathIsAReference) { EXPECT_EQ(uri_of("a b/c:é.py"), "a%20b/c%3A%C3%A9.py"); }

TEST(Uri, AShareIsAHost) {
  EXPECT_EQ(uri_of("//host/share/a.py"), "file://host/share/a.py");
  EXPECT_EQ(read("file://host/share/a.py"), "//host/share/a.py");
}

#ifdef _WIN32
TEST(Uri, ADriveStartsThePath) {
  EXPECT_EQ(read("file:///c%3A/a.py"), "C:/a.py");
  EXPECT_EQ(read("file:///C:/a.py"), "C:/a.py");
  EXPECT_EQ(uri_of("C:/a b.py"), "file:///C:/a%20b.py");
}
#else
TEST(Uri, ADriveIsAFolderLikeAnyOther) {
  EXPECT_EQ(read("file:///c%3A/a.py"), "/c:/a.py");
  EXPECT_EQ(uri_of("/c:/a b.py"), "file:///c%3A/a%20b.py");
}
#endif

}  // namespace
}  // namespace reprlint::report
