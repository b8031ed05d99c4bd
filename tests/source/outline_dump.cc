// outline_dump [--trees] FILE... prints each file's outline, then an empty line, in the form that
// ast_dump.py gives to CPython's `ast`. Every statement is parsed, and any problem is printed.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/outline/module.h"
#include "analyzer/syntax/limits.h"
#include "analyzer/syntax/parse.h"
#include "analyzer/syntax/skim.h"
#include "analyzer/syntax/tokens.h"
#include "analyzer/workspace/workspace.h"
#include "tests/unit/syntax/print.h"

namespace reprlint::outline {
namespace {

// Such as "/try/if,elif,else" for the `else` of an `if` inside a `try`.
std::string path_of(const Branch* branch) {
  constexpr std::string_view kNames[] = {"if",     "elif",    "else", "try",
                                         "except", "finally", "with", "other"};
  if (branch == nullptr) return "";
  const std::string before =
      branch->previous != nullptr ? path_of(branch->previous) + "," : path_of(branch->parent) + "/";
  return before + std::string(kNames[static_cast<std::size_t>(branch->kind)]);
}

// The names that the scope says this statement binds; "name." if it amends one, "*" if it is a star
// import.
std::set<std::string> names_of(const Module& module, const Scope& scope,
                               const Statement& statement) {
  const auto holds = [&](const auto& found) { return std::ranges::count(found, &statement) == 1; };
  std::set<std::string> names;
  if (holds(scope.star_imports())) names.emplace("*");
  const workspace::Slice text = module.peek(statement.span);
  syntax::Tokenizer tokens(statement.name.empty() ? text.view() : statement.name);
  for (syntax::Token token = tokens.next(); !token.ends_line(); token = tokens.next()) {
    if (token.kind != syntax::Token::Kind::kName) continue;
    if (holds(scope.binding(token.text))) names.emplace(token.text);
    if (holds(scope.amending(token.text))) names.insert(std::string(token.text) + ".");
  }
  return names;
}

void dump_scope(const Module& module, const Scope& scope, bool trees) {
  constexpr std::string_view kKinds[] = {"def", "class", "import", "other"};
  for (const Statement& statement : scope.statements()) {
    const syntax::Stmt& tree = module.parse(statement);
    fmt::print("  {} {}-{} {} [{}]\n", kKinds[static_cast<std::size_t>(statement.kind)],
               statement.span.begin, statement.span.end, path_of(statement.branch),
               fmt::join(names_of(module, scope, statement), " "));
    const syntax::Expr* test =
        statement.branch != nullptr ? module.test(*statement.branch) : nullptr;
    if (trees && test != nullptr) fmt::print("    when {}\n", syntax::print(*test, true));
    const std::string printed = syntax::print(tree, trees);  // which parses its blocks
    if (trees) fmt::print("    {}\n", printed);
  }
}

void dump_file(const std::string& path, bool trees) {
  const workspace::Source source = workspace::Workspace().source(path);
  if (!source.text) {
    fmt::print("problem on line {}: {}\n", source.line, source.problem);
    return;
  }
  const std::string_view text = source.text->text();
  const syntax::Skimmed skimmed =
      syntax::skim(text, trees ? syntax::Care::kReadsEveryLine : syntax::Care::kSkipsBodies);
  const workspace::File file{.path = path, .real_path = path};
  const Module module(file, source, skimmed);

  fmt::print("module\n");
  dump_scope(module, module.scope(), trees);
  for (const Class* cls : module.classes()) {
    const Position position = module.position(cls->offset);
    fmt::print("class {} at {}:{} in class {} in def {}\n", cls->qualified_name, position.line,
               position.column, cls->outer != nullptr ? cls->outer->qualified_name : "-",
               cls->function != nullptr ? cls->function->name : "-");
    dump_scope(module, cls->body, trees);
  }
  // In tree mode the file is also parsed whole, unless it could be past the limit on tokens.
  const bool parses_whole = trees && !skimmed.problem && text.size() < syntax::kMaxTokens;
  if (const auto problem = parses_whole ? syntax::find_syntax_error(text) : skimmed.problem) {
    fmt::print("problem on line {}: {}\n", module.position(problem->offset).line, problem->reason);
  }
  if (const auto warning = module.warning()) {
    fmt::print("problem on line {}: {}\n", warning->line, warning->reason);
  }
}

}  // namespace
}  // namespace reprlint::outline

int main(int argc, char** argv) try {
  bool trees = false;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    if (argument == "--trees") {
      trees = true;
    } else {
      reprlint::outline::dump_file(argument, trees);
      fmt::print("\n");
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
