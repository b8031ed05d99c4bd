#include "analyzer/workspace/project.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/support/error.h"
#include "tests/unit/workspace/tree.h"

namespace reprlint::workspace {
namespace {

namespace fs = std::filesystem;

class ProjectTest : public testing::Test, public Tree {
 protected:
  // The names of the modules found, in order.
  [[nodiscard]] std::string modules(std::initializer_list<std::string_view> paths,
                                    const ProjectOptions& options = {}) const {
    std::string names;
    for (const File& file : project(paths, options).files)
      names += (names.empty() ? "" : " ") + file.module;
    return names;
  }

  const std::string packages = kPackages;
};

TEST_F(ProjectTest, InstalledNamesDoNotDependOnThePath) {
  install("space/pkg/__init__.py");
  install("space/pkg/data/mod.py");
  for (const std::string& path :
       {std::string("venv-1"), packages, packages + "space", packages + "space/pkg"}) {
    EXPECT_EQ(modules({path}), "space.pkg space.pkg.data.mod") << path;
  }
  const File file = project({packages + "space/pkg/data/mod.py"}).files.at(0);
  EXPECT_EQ(file.module, "space.pkg.data.mod");
  EXPECT_EQ(file.short_path, "space/pkg/data/mod.py");
}

TEST_F(ProjectTest, AFolderWithDistributionsIsInstalled) {
  touch({"target/a-1.dist-info/RECORD", "target/space/mod.py", "target/a-1.data/tool.py"});
  EXPECT_EQ(modules({"target"}), "tool space.mod");
}

TEST_F(ProjectTest, SourceLayoutAndScripts) {
  touch({"p/pyproject.toml", "p/src/space/pkg/__init__.py", "p/tools/run.py", "p/app/__init__.py",
         "p/app/migrations/0001_first.py"});
  EXPECT_EQ(modules({"p"}), "app app.migrations.0001_first space.pkg run");
}

TEST_F(ProjectTest, ANameDependsOnFoldersAndNeverOnText) {
  touch({"p/outer/inner/base.py"});
  write("p/outer/inner/child.py", "from outer.inner.base import Base\n");
  EXPECT_EQ(modules({"p"}), "base child");
  EXPECT_EQ(modules({"p/outer/inner/base.py"}, {.search_paths = {at("p")}}), "outer.inner.base");
}

TEST_F(ProjectTest, ACheckoutNamedLikeItsPackageIsNotOne) {
  touch({"app/app/__init__.py", "app/tests/__init__.py"});
  write("app/app/main.py", "import app.tests\n");
  EXPECT_EQ(modules({"app"}), "app app.main tests");
}

TEST_F(ProjectTest, AnEditableInstallNamesItsPackage) {
  touch({"p/lib/__init__.py", "p/lib/mod.py"});
  install("__editable__.real.pth",
          "import __editable___real_finder; __editable___real_finder.install()");
  install("__editable___real_finder.py",
          "MAPPING: dict[str, str] = {'real': '" + at("p/lib").string() + "'}\n");
  EXPECT_EQ(modules({"p"}), "real real.mod");
}

TEST_F(ProjectTest, AProjectsClutterIsSkippedUnlessNamed) {
  make_venv("p/any-name");
  touch({"p/.git/hook.py", "p/any-name/lib/python3.12/site-packages/dep.py", "p/build/copy.py",
         "p/pkg/__init__.py", "p/pkg/build/real.py", "p/pkg/a_pb2.py", "p/pkg/keep_pb2.py",
         "p/out/made.py", "p/local.py"});
  write("p/.gitignore", "# comment\r\n*_pb2.py\r\n/out/*\r\nlib/\r\n");
  write("p/.git/info/exclude", "local.py\n");
  write("p/pkg/.gitignore", "!keep_pb2.py\n");
  EXPECT_EQ(modules({"p"}), "pkg pkg.build.real pkg.keep_pb2");
  EXPECT_EQ(modules({"p/pkg"}), "pkg pkg.build.real pkg.keep_pb2");
  EXPECT_EQ(modules({"p/any-name", "p/build", "p/out", "p/pkg/a_pb2.py"}),
            "dep copy made pkg.a_pb2");
}

TEST_F(ProjectTest, NothingIsClutterInAnInstalledTree) {
  install("build/env.py");
  install("pkg/.gitignore", "*.py\n");
  install("pkg/dist/mod.py");
  EXPECT_EQ(modules({packages}), "build.env pkg.dist.mod");
}

TEST_F(ProjectTest, ExcludePatterns) {
  touch({"p/a.py", "p/old/b.py", "p/new/old/c.py", "p/new/test_d.py"});
  const ProjectOptions options{.exclude = {PathPatterns({"/old", "test_*.py"}, at("p"))}};
  EXPECT_EQ(modules({"p"}, options), "a c");
  EXPECT_EQ(modules({"p/old", "p/new/test_d.py"}, options), "test_d b");
}

TEST_F(ProjectTest, LinksNeitherLoopNorDouble) {
  touch({"p/real/mod.py", "elsewhere/far.py", "outside.py"});
  fs::create_directory_symlink("real", at("p/alias").string());
  fs::create_directory_symlink("..", at("p/up").string());
  fs::create_directory_symlink("../elsewhere", at("p/away").string());
  fs::create_directory_symlink("../p", at("elsewhere/back").string());
  fs::create_symlink("real/mod.py", at("p/again.py").string());
  EXPECT_EQ(modules({"p", "p/real", "p/real/mod.py"}), "far mod");
  EXPECT_EQ(project({"p"}).files.at(1).path, at("p/real/mod.py").string());
}

TEST_F(ProjectTest, AFileNamedOutrightNeedsNoExtension) {
  touch({"p/LOUD.PY", "p/tool"});
  EXPECT_EQ(modules({"p/LOUD.PY", "p/tool"}), "LOUD tool");
}

TEST_F(ProjectTest, HardLinksAreSeparateModules) {
  touch({"p/a.py"});
  fs::create_hard_link(at("p/a.py").string(), at("p/b.py").string());
  EXPECT_EQ(modules({"p"}), "a b");
}

TEST_F(ProjectTest, AMissingPathOrInterpreterIsNamed) {
  using testing::HasSubstr;
  EXPECT_THAT([&] { return project({"absent"}); },
              testing::ThrowsMessage<Error>(HasSubstr("absent")));
  EXPECT_THAT([&] { return find_environment({}, {}, at("absent")); },
              testing::ThrowsMessage<Error>(HasSubstr("absent")));
  EXPECT_THAT([] { return find_environment({}, {}, "/bin/true"); },
              testing::ThrowsMessage<Error>(HasSubstr("/bin/true is not a working Python")));
}

TEST_F(ProjectTest, TheEnvironmentIsFoundAroundOrAboveThePath) {
  make_venv("p/.venv");
  touch({"p/src/mod.py"});
  const Environment above = find_environment({}, {at("p/src/mod.py")}, std::nullopt);
  EXPECT_THAT(above.site_packages,
              testing::ElementsAre(at("p/.venv/lib/python3.12/site-packages")));
  EXPECT_THAT(above.standard_library, testing::ElementsAre(at("base/lib/python3.12")));
  EXPECT_EQ(above.version.minor, 12);
  EXPECT_EQ(find_environment({}, {at(packages)}, std::nullopt).python, at("venv-1/bin/python"));
}

}  // namespace
}  // namespace reprlint::workspace
