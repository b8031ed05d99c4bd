#include "analyzer/outline/library.h"

#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <thread>

#include "tests/unit/syntax/print.h"
#include "tests/unit/workspace/tree.h"

namespace reprlint::outline {
namespace {

class LibraryTest : public testing::Test, public workspace::Tree {
 protected:
  // Scans one file, and returns its module.
  const Module* open(std::string_view name, std::string_view text = "class A: pass") {
    write(name, text);
    library.reset();
    scanned = project({name});
    return module = library.emplace(scanned).open(0).module;
  }

  // The path that importing `name` leads to, or its kind.
  std::string found(std::string_view name) {
    const Imported imported = library->import(name, *module);
    if (imported.module != nullptr) {
      return Path(imported.module->file().path).relative_to(at("p").parent());
    }
    return std::array{"missing", "", "namespace", "native"}.at(
        static_cast<std::size_t>(imported.kind));
  }

  std::string warning() {
    const auto warnings = library->warnings();
    return warnings.empty() ? "" : std::to_string(warnings[0].line) + ": " + warnings[0].reason;
  }

  // Enough to push every other text out of the cache.
  void import_large_modules() {
    for (const char* name : {"large", "larger"}) {
      install(std::string(name) + ".py", "#" + std::string(std::size_t{5} << 20, ' '));
    }
    for (const char* name : {"large", "larger"})
      ASSERT_NE(library->import(name, *module).module, nullptr);
  }

  workspace::Project scanned;
  std::optional<Library> library;
  const Module* module = nullptr;
  const std::string packages = kPackages;
};

TEST_F(LibraryTest, TellsTheKindsOfModuleApart) {
  install("space/pkg/__init__.py");
  install("space/fast.cpython-312-x86_64-linux-gnu.so");
  install("space/fast/stub.pyi");
  install("both.py");
  install("both.abi3.so");
  open("p/main.py");
  EXPECT_EQ(found("space"), "namespace");
  EXPECT_EQ(found("space.pkg"), packages + "space/pkg/__init__.py");
  EXPECT_EQ(found("space.fast"), "native");
  EXPECT_EQ(found("both"), packages + "both.py");
  EXPECT_EQ(found("_thread"), "native");
  EXPECT_EQ(found("os"), "base/lib/python3.12/os.py");
  EXPECT_EQ(found("space.absent"), "missing");
  EXPECT_EQ(found(""), "missing");
}

TEST_F(LibraryTest, AProjectHidesItsInstalledCopy) {
  install("pkg/base.py");
  touch({"p/pyproject.toml", "p/src/pkg/base.py"});
  open("p/tests/test_it.py");
  EXPECT_EQ(found("pkg.base"), "p/src/pkg/base.py");
}

TEST_F(LibraryTest, OnlyAScriptsNeighbourHidesTheStandardLibrary) {
  install("os.py");
  touch({"p/os.py"});
  open(packages + "mod.py");
  EXPECT_EQ(found("os"), "base/lib/python3.12/os.py");
  open("p/script.py");
  EXPECT_EQ(found("os"), "p/os.py");
}

TEST_F(LibraryTest, AModuleInAPackageIsNotATopLevelOne) {
  touch({"p/pkg/__init__.py"});
  open("p/pkg/yaml.py");
  EXPECT_EQ(found("yaml"), "missing");
}

TEST_F(LibraryTest, FollowsEditableInstalls) {
  touch({"one/src/first.py", "two/lib/__init__.py", "two/lib/mod.py"});
  install("one.pth", "# comment\n" + at("one/src").string() + "\n");
  install("two.pth", "import _hook");
  install("_hook.py", "F.map_module('second', '" + at("two/lib/__init__.py").string() + "')");
  open("p/main.py");
  EXPECT_EQ(found("first"), "one/src/first.py");
  EXPECT_EQ(found("second.mod"), "two/lib/mod.py");
}

TEST_F(LibraryTest, ThreadsShareModulesAndTrees) {
  write("p/other.py", "x = f(1)");
  open("p/main.py");
  EXPECT_EQ(library->import("main", *module).module, module);
  std::array<const syntax::Stmt*, 8> trees{};
  std::vector<std::thread> threads;
  threads.reserve(trees.size());
  for (const syntax::Stmt*& tree : trees) {
    threads.emplace_back([this, &tree] {
      const Module& other = *library->import("other", *module).module;
      tree = &other.parse(*other.scope().binding("x").at(0));
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const syntax::Stmt* tree : trees) EXPECT_EQ(tree, trees[0]);
  EXPECT_EQ(syntax::print(*trees[0]), "(= [x] - (call f [1]))");
}

TEST_F(LibraryTest, OpensOnlyWhatHasSomethingToCheck) {
  EXPECT_EQ(open("p/main.py", "def f(): pass"), nullptr);
  EXPECT_NE(open("p/main.py", "__getattr__ = make()"), nullptr);
}

TEST_F(LibraryTest, WarnsOfAnErrorThatNothingAskedAbout) {
  open("p/main.py", "def f():\n  x = = 1\n");
  EXPECT_EQ(warning(), "2: invalid syntax");
}

TEST_F(LibraryTest, AFileThatChangesIsAWarningAndNotAWrongTree) {
  open("p/main.py", "class A(B):\n  def f(self): return 1\n");
  std::filesystem::remove(at("p/main.py").string());
  const Class& cls = *module->classes()[0];
  EXPECT_EQ(syntax::print(module->parse(*cls.statement)), "(class [] A [B] no)");
  EXPECT_EQ(warning(), "");
  import_large_modules();
  EXPECT_EQ(syntax::print(module->parse(cls.body.statements()[0])), "?");
  EXPECT_EQ(warning(), "0: changed or vanished during the scan");
}

TEST_F(LibraryTest, TextOutlivesTheUseOfOtherModules) {
  open("p/main.py", "class A: first = 1");
  const Statement& statement = module->classes()[0]->body.statements()[0];
  const syntax::Stmt& tree = module->parse(statement);
  const workspace::Slice slice = module->peek(statement.span);
  import_large_modules();
  EXPECT_EQ(std::string(slice), "first = 1");
  EXPECT_EQ(syntax::print(tree), "(= [first] - 1)");
}

TEST_F(LibraryTest, ColumnsCountCharacters) {
  open("p/main.py", "\nif 'é': x = 1\nclass A: pass");
  const syntax::Offset x = module->scope().binding("x").at(0)->span.begin;
  EXPECT_EQ(module->position(x).line, 2);
  EXPECT_EQ(module->position(x).column, 9);
  EXPECT_EQ(std::string(module->line(x)), "if 'é': x = 1");
}

}  // namespace
}  // namespace reprlint::outline
