#include "analyzer/fix/writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analyzer/model/names.h"
#include "analyzer/syntax/visit.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::fix {
namespace {

constexpr std::size_t kLongestLine = 88;
// The code this near to a patch shows which quotes to use.
constexpr std::size_t kStyleReach = 4096;

}  // namespace

bool Writer::add(const Patch& patch) {
  const std::size_t begin = patch.target.statement->span.begin;
  const std::string_view around =
      text_.substr(std::min(begin - std::min(begin, kStyleReach), text_.size()), 2 * kStyleReach);
  quote_ = std::ranges::count(around, '\'') > std::ranges::count(around, '"') ? '\'' : '"';
  const auto is_plain = [](const std::string& name) { return is_identifier(name); };
  if (!std::ranges::all_of(patch.refused, is_plain) ||
      !std::ranges::all_of(patch.required, is_plain)) {
    return false;
  }
  if (patch.target.statement->cls != nullptr) return add_hook(*patch.target.statement->cls, patch);
  const syntax::Stmt& statement = source_.parse(*patch.target.statement);
  if (const auto* assign = statement.as<syntax::Assign>())
    return patch.hides_field ? hide_field(*assign, *patch.target.owner)
                             : spell_out_hook(*assign, patch);
  const auto* def = statement.as<syntax::FunctionDef>();
  if (def == nullptr) return false;
  if (patch.guards_reentry && !add_decorator(*def)) return false;
  const bool is_for_hook = !patch.refused.empty() || !patch.wrong_errors.empty();
  if (!is_for_hook && patch.required.empty() && patch.cuts.empty()) return true;

  const auto parameters = def->function.parameters;
  const std::size_t index = is_for_hook && patch.target.owner != nullptr ? 1 : 0;
  if (index >= parameters.size() ||
      parameters[index].form != syntax::Parameter::Form::kPositional) {
    return false;
  }
  const std::string_view variable = parameters[index].name;
  const bool needs_guard = !patch.refused.empty() || !patch.required.empty();
  if (patch.cuts.empty())
    return (!needs_guard || add_guard(*def, patch, variable)) &&
           convert_errors(*def, patch, variable);
  return std::ranges::all_of(patch.cuts, [&](const Cut& cut) {
    return add_cut(*def, *patch.target.owner, cut, variable);
  });
}

std::vector<Edit> Writer::take_edits() && {
  std::ranges::stable_sort(edits_, {}, &Edit::begin);
  return std::move(edits_);
}

std::string_view Writer::lead_of(std::size_t offset) const {
  const std::size_t start = start_of_line(text_, offset);
  return text_.substr(start, offset - start);
}

// Comments just above a statement belong to it.
std::size_t Writer::above_comments(std::size_t line) const {
  while (line > 0) {
    const std::string_view above = trimmed(lead_of(line - 1));
    // A docstring's last line may look like a comment.
    if (!above.starts_with('#') || above.ends_with(R"(""")") || above.ends_with("'''")) break;
    line = start_of_line(text_, line - 1);
  }
  return line;
}

// `if name in (...):`, on one line if that fits.
std::string Writer::test_of(const Patch& patch, std::string_view variable,
                            const std::string& indent, std::string_view step) const {
  std::vector<std::string> parts;
  parts.reserve(patch.refused.size() + patch.required.size());
  for (const std::string& name : patch.refused) parts.push_back(quoted(name));
  for (const std::string& name : patch.required) {
    parts.push_back(fmt::format("hasattr({}, {})", variable, quoted(name)));
  }
  const bool refuses = !patch.refused.empty();
  if (parts.size() == 1) {
    return refuses ? fmt::format("if {} == {}:", variable, parts[0]) : "if not " + parts[0] + ":";
  }
  const std::string start = refuses ? fmt::format("if {} in (", variable) : "if not (";
  std::string line = fmt::format("{}{}):", start, fmt::join(parts, refuses ? ", " : " and "));
  if (indent.size() + line.size() <= kLongestLine) return line;
  const std::string next = fmt::format("\n{}{}", indent, step);
  return fmt::format("{}{}{}{}\n{}):", start, next,
                     fmt::join(parts, refuses ? "," + next : next + "and "), refuses ? "," : "",
                     indent);
}

const syntax::Stmt* Writer::statement_at(const syntax::FunctionDef& def, std::size_t offset) const {
  const syntax::Stmt* found = nullptr;
  const auto narrow = [&](const syntax::Stmt& statement) {
    const syntax::Span span = statement.span;
    if (span.begin <= offset && offset < span.end && trimmed(lead_of(span.begin)).empty() &&
        word_at(text_, span.begin) != "elif") {
      found = &statement;
    }
  };
  syntax::for_each_statement(def.function.body, [](std::string_view) { return true; }, narrow);
  return found;
}

std::string_view Writer::step_of(const syntax::FunctionDef& def) const {
  const std::string_view outer = lead_of(def.function.offset);
  const std::string_view lead = lead_of(def.function.body.front()->span.begin);
  if (trimmed(lead).empty()) return lead.starts_with(outer) ? lead.substr(outer.size()) : "";
  if (!trimmed(lead).ends_with(':')) return "";
  return outer.starts_with('\t') ? "\t" : "    ";
}

Edit& Writer::move_body(const syntax::FunctionDef& def, const std::string& indent) {
  const std::size_t first = def.function.body.front()->span.begin;
  const std::size_t colon = text_.rfind(':', first - 1) + 1;
  const auto moved = std::ranges::find(edits_, colon, &Edit::begin);
  return moved != edits_.end() ? *moved : edits_.emplace_back(Edit{colon, first, "\n" + indent});
}

// Puts an `if` ahead of the function's statement at `offset`.
bool Writer::add_if(const syntax::FunctionDef& def, std::size_t offset, const Test& test,
                    std::string_view action) {
  const std::string_view step = step_of(def);
  if (step.empty()) return false;
  const bool has_own_line = trimmed(lead_of(offset)).empty();
  const std::string indent = has_own_line ? std::string(lead_of(offset))
                                          : fmt::format("{}{}", lead_of(def.function.offset), step);
  const std::string guard =
      fmt::format("{0}{1}\n{0}{2}{3}\n", indent, test(indent, step), step, action);
  if (has_own_line) {
    const std::size_t line = above_comments(offset - indent.size());
    edits_.push_back({line, line, guard});
  } else {
    std::string& moved = move_body(def, indent).text;
    moved.insert(moved.size() - indent.size(), guard);
  }
  return true;
}

bool Writer::add_guard(const syntax::FunctionDef& def, const Patch& patch,
                       std::string_view variable) {
  return add_if(
      def, def.function.body.front()->span.begin,
      [&](const auto& indent, auto step) { return test_of(patch, variable, indent, step); },
      fmt::format("{}({})",
                  patch.refused.empty() ? "return object.__repr__" : "raise AttributeError",
                  variable));
}

// As late as it can be, so that a repr which returns early still does.
bool Writer::add_cut(const syntax::FunctionDef& def, const model::Class& owner, const Cut& cut,
                     std::string_view variable) {
  const syntax::Stmt* visit = statement_at(def, cut.visit);
  const std::size_t offset = (visit != nullptr ? visit : def.function.body.front())->span.begin;

  std::string value(variable);
  if (!cut.field.empty()) value += fmt::format(".{}", model::unmangle(cut.field, owner));
  std::string test = fmt::format("len({}) > {}", value, kMostItemsShown);
  if (cut.may_be_unset || cut.may_lack_length) {
    const std::string held = cut.may_be_unset
                                 ? fmt::format("getattr({}, {}, None)", variable, quoted(cut.field))
                                 : value;
    test = fmt::format("hasattr({}, {}) and {}", held, quoted("__len__"), test);
  }
  return add_if(
      def, offset, [&](const auto&, auto) { return "if " + test + ":"; },
      "return f" +
          quoted(fmt::format("<{{type({}).__name__}} of {{len({})}} items>", variable, value)));
}

// As the class's last method.
bool Writer::add_hook(const outline::Class& cls, const Patch& patch) {
  const auto members = cls.body.statements();
  const auto member = std::ranges::find(members, nullptr, &outline::Statement::branch);
  if (member == members.end()) return false;
  const std::string_view outer = lead_of(cls.offset);
  const std::string_view lead = lead_of(member->span.begin);
  if (!trimmed(lead).empty() || !lead.starts_with(outer)) return false;
  const std::string_view step = lead.substr(outer.size());
  const std::string indent = fmt::format("{}{}", lead, step);
  const std::size_t end = find_any<'\n'>(text_, cls.statement->span.end);
  edits_.push_back({end, end,
                    fmt::format("\n\n{0}def __getattr__(self, name):\n{1}{2}\n{1}{3}raise "
                                "AttributeError(name)\n{1}return super().__getattr__(name)",
                                lead, indent, test_of(patch, "name", indent, step), step)});
  return true;
}

bool Writer::add_decorator(const syntax::FunctionDef& def) {
  const std::string_view indent = lead_of(def.span.begin);
  const std::size_t line = def.span.begin - indent.size();
  edits_.push_back({line, line, fmt::format("{}@reprlib.recursive_repr()\n", indent)});

  if (!source_.scope().binding("reprlib").empty()) {
    const auto* bound = model::as<model::Module>(module_.global("reprlib", def.span.begin));
    return bound != nullptr && bound->name() == "reprlib";
  }
  return add_import("reprlib");
}

// Among the plain imports at the top, in order, and after those from `__future__`.
bool Writer::add_import(const std::string& module) {
  if (!imported_.insert(module).second) return true;
  const std::string added = "import " + module + "\n";
  std::size_t after = 0;  // the end of the last statement that it is to follow
  for (const outline::Statement& statement : source_.scope().statements()) {
    const bool is_import = statement.kind == outline::Statement::Kind::kImport && !statement.branch;
    const auto* import = is_import ? source_.parse(statement).as<syntax::Import>() : nullptr;
    if (import != nullptr &&
        (import->from ? import->from == "__future__" : import->aliases[0].name < module)) {
      after = statement.span.end;
      continue;
    }
    if (after > 0) {
      const std::size_t line = text_.find('\n', after) + 1;
      edits_.push_back({line, line, added});
      return line > 0 && line <= statement.span.begin;
    }
    const outline::Branch* branch = statement.branch;
    while (branch != nullptr && (branch->parent != nullptr || branch->previous != nullptr)) {
      branch = branch->parent != nullptr ? branch->parent : branch->previous;
    }
    const std::size_t line = branch != nullptr ? branch->header.begin : statement.span.begin;
    // Comments at the very top may name the interpreter or the encoding.
    const std::size_t above = is_import || above_comments(line) == 0 ? line : above_comments(line);
    edits_.insert(edits_.begin(), {above, above, is_import ? added : added + "\n\n"});
    return lead_of(line).empty();
  }
  return false;
}

}  // namespace reprlint::fix
