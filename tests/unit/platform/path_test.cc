#include "common/platform/path.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "common/platform/file.h"
#include "common/platform/process.h"

namespace reprlint {
namespace {

TEST(Path, Parts) {
  EXPECT_EQ(Path("/a/b.py").name(), "b.py");
  EXPECT_EQ((Path("a") / "b").string(), "a/b");
  EXPECT_EQ((Path("a") / "/b").string(), "/b");
  EXPECT_EQ((Path() / "b").string(), "b");
  EXPECT_THAT(Path("/a/b").upward(), testing::ElementsAre("/a/b", "/a", "/"));
  EXPECT_THAT(Path("a/b").upward(), testing::ElementsAre("a/b", "a"));
}

TEST(Path, DrivesAndSharesAreRootsOnWindowsAlone) {
  EXPECT_EQ(root_size("C:/a", /*is_windows=*/true), 3);
  EXPECT_EQ(root_size("C:a", /*is_windows=*/true), 0);
  EXPECT_EQ(root_size("//host/share/a", /*is_windows=*/true), 12);
  EXPECT_EQ(root_size("//host/share", /*is_windows=*/true), 12);
  EXPECT_EQ(root_size("//host", /*is_windows=*/true), 6);
  EXPECT_EQ(root_size("C:/a", /*is_windows=*/false), 0);
  EXPECT_EQ(root_size("//host/share/a", /*is_windows=*/false), 1);
}

TEST(Path, AFolderHoldsOnlyWholeNames) {
  EXPECT_TRUE(Path("/a/b").is_within("/"));
  EXPECT_FALSE(Path("/ab").is_within("/a"));
  EXPECT_EQ(Path("/a/b").relative_to("/").string(), "a/b");
  EXPECT_EQ(Path("/a").relative_to("/a").string(), ".");
  EXPECT_EQ(Path("/ab").relative_to("/a").string(), "/ab");
}

TEST(Path, LinksAreKeptUnlessDotsDependOnThem) {
  const os::TemporaryDirectory folder;
  const Path top = os::resolved(folder.path());
  os::make_folders(top / "a/b");
  std::filesystem::create_directory_symlink("a/b", (top / "link").string());
  EXPECT_EQ(os::absolute(top / "./link//"), top / "link");
  EXPECT_EQ(os::absolute(top / "link/../x"), top / "a/x");
  EXPECT_EQ(os::resolved(top / "link/new/file"), top / "a/b/new/file");
}

}  // namespace
}  // namespace reprlint
