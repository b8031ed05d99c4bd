#include "analyzer/workspace/workspace.h"

#include <gtest/gtest.h>

#include "tests/unit/workspace/tree.h"

namespace reprlint::workspace {
namespace {

TEST(Workspace, AnOverlayStandsInForAFileByAnyOfItsNames) {
  const Tree tree;
  tree.write("p/mod.py", "saved");
  std::filesystem::create_directory_symlink("p", tree.at("link").string());
  Workspace workspace;
  workspace.set_overlay(tree.at("link/mod.py"), "edited");
  const Workspace copy = workspace;
  workspace.remove_overlay(tree.at("p/mod.py"));

  EXPECT_EQ(copy.source(tree.at("p/mod.py")).text->text(), "edited");
  EXPECT_EQ(copy.list(tree.at("p")).entries.size(), 1);
  EXPECT_EQ(workspace.source(tree.at("p/mod.py")).text->text(), "saved");
}

TEST(Workspace, AnUnsavedFileBringsItsFolders) {
  const Tree tree;
  Workspace workspace;
  workspace.set_overlay(tree.at("new/pkg/__init__.py"), "");
  workspace.set_overlay(tree.at("new/pkg/mod.py"), "");

  const Project project =
      find_project(workspace, {.paths = {tree.at("new")}, .python = tree.at("venv-1")});
  ASSERT_EQ(project.files.size(), 2);
  EXPECT_EQ(project.files[1].module, "pkg.mod");
  EXPECT_TRUE(project.warnings.empty());
}

}  // namespace
}  // namespace reprlint::workspace
