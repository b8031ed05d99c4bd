#include "analyzer/fix/edits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <limits>

#include "analyzer/model/module.h"
#include "analyzer/model/names.h"
#include "analyzer/syntax/visit.h"
#include "common/platform/encoding.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::fix {
namespace {

constexpr std::size_t kLongestLine = 88;
constexpr std::size_t kStyleReach =
    4096;  // the code this near to a patch shows which quotes to use
constexpr int kMostItemsShown = 100;
constexpr syntax::Span kWhole{0, std::numeric_limits<syntax::Offset>::max()};

// Writes for one module. Offsets are in its text, and lines end in "\n".
class Writer {
 public:
  explicit Writer(const model::Module& module)
      : module_(module), source_(*module.source()), whole_(source_.peek(kWhole)) {}

  // False if it cannot be done.
  bool add(const Patch& patch) {
    const std::size_t begin = patch.target.statement->span.begin;
    const std::string_view around =
        text_.substr(std::min(begin - std::min(begin, kStyleReach), text_.size()), 2 * kStyleReach);
    quote_ = std::ranges::count(around, '\'') > std::ranges::count(around, '"') ? '\'' : '"';
    const auto is_plain = [](const std::string& name) { return is_identifier(name); };
    if (!std::ranges::all_of(patch.refused, is_plain) ||
        !std::ranges::all_of(patch.required, is_plain)) {
      return false;
    }
    if (patch.target.statement->cls != nullptr)
      return add_hook(*patch.target.statement->cls, patch);
    const auto* def = source_.parse(*patch.target.statement).as<syntax::FunctionDef>();
    if (def == nullptr) return false;
    if (patch.guards_reentry && !add_decorator(*def)) return false;
    if (patch.refused.empty() && patch.required.empty() && patch.cuts.empty()) return true;

    const auto parameters = def->function.parameters;
    const std::size_t index = !patch.refused.empty() && patch.target.owner != nullptr ? 1 : 0;
    if (index >= parameters.size() ||
        parameters[index].form != syntax::Parameter::Form::kPositional) {
      return false;
    }
    const std::string_view variable = parameters[index].name;
    if (patch.cuts.empty()) return add_guard(*def, patch, variable);
    return std::ranges::all_of(patch.cuts, [&](const Cut& cut) {
      return add_cut(*def, *patch.target.owner, cut, variable);
    });
  }

  std::vector<Edit> take_edits() && {
    std::ranges::stable_sort(edits_, {}, &Edit::begin);
    return std::move(edits_);
  }

 private:
  [[nodiscard]] std::string_view lead_of(std::size_t offset) const {
    const std::size_t start = start_of_line(text_, offset);
    return text_.substr(start, offset - start);
  }

  [[nodiscard]] std::string quoted(const std::string& name) const { return quote_ + name + quote_; }

  // Comments just above a statement belong to it.
  [[nodiscard]] std::size_t above_comments(std::size_t line) const {
    while (line > 0) {
      const std::string_view above = trimmed(lead_of(line - 1));
      // A docstring's last line may look like a comment.
      if (!above.starts_with('#') || above.ends_with(R"(""")") || above.ends_with("'''")) break;
      line = start_of_line(text_, line - 1);
    }
    return line;
  }

  // `if name in (...):`, on one line if that fits.
  [[nodiscard]] std::string test_of(const Patch& patch, std::string_view variable,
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

  // Puts an `if` ahead of the function's statement at `offset`. `test` is given the indentation,
  // and one step of it.
  bool add_if(const syntax::FunctionDef& def, std::size_t offset, const auto& test,
              std::string_view action) {
    const std::size_t first = def.function.body.front()->span.begin;
    const std::string_view outer = lead_of(def.function.offset);
    const std::string_view lead = lead_of(first);
    const bool has_own_line = trimmed(lead).empty();
    if (has_own_line ? !lead.starts_with(outer) || lead == outer : !trimmed(lead).ends_with(':')) {
      return false;
    }
    const std::string_view usual_step = outer.starts_with('\t') ? "\t" : "    ";
    const std::string_view step = has_own_line ? lead.substr(outer.size()) : usual_step;
    const std::string indent =
        has_own_line ? std::string(lead_of(offset)) : fmt::format("{}{}", outer, step);
    const std::string guard =
        fmt::format("{0}{1}\n{0}{2}{3}\n", indent, test(indent, step), step, action);
    if (has_own_line) {
      const std::size_t line = above_comments(offset - indent.size());
      edits_.push_back({line, line, guard});
      return true;
    }
    // The body moves to a line of its own, once.
    const std::size_t colon = text_.rfind(':', first - 1) + 1;
    auto moved = std::ranges::find(edits_, colon, &Edit::begin);
    if (moved == edits_.end()) moved = edits_.insert(moved, {colon, first, "\n" + indent});
    moved->text.insert(moved->text.size() - indent.size(), guard);
    return true;
  }

  bool add_guard(const syntax::FunctionDef& def, const Patch& patch, std::string_view variable) {
    return add_if(
        def, def.function.body.front()->span.begin,
        [&](const auto& indent, auto step) { return test_of(patch, variable, indent, step); },
        fmt::format("{}({})",
                    patch.refused.empty() ? "return object.__repr__" : "raise AttributeError",
                    variable));
  }

  // As late as it can be, so that a repr which returns early still does.
  bool add_cut(const syntax::FunctionDef& def, const model::Class& owner, const Cut& cut,
               std::string_view variable) {
    std::size_t offset = def.function.body.front()->span.begin;
    const auto narrow = [&](const syntax::Stmt& statement) {
      const syntax::Span span = statement.span;
      if (span.begin <= cut.visit && cut.visit < span.end && trimmed(lead_of(span.begin)).empty() &&
          word_at(text_, span.begin) != "elif") {
        offset = span.begin;
      }
    };
    syntax::for_each_statement(def.function.body, [](std::string_view) { return true; }, narrow);

    std::string value(variable);
    if (!cut.field.empty()) value += fmt::format(".{}", model::unmangle(cut.field, owner));
    std::string test = fmt::format("len({}) > {}", value, kMostItemsShown);
    if (cut.may_be_unset || cut.may_lack_length) {
      const std::string held =
          cut.may_be_unset ? fmt::format("getattr({}, {}, None)", variable, quoted(cut.field))
                           : value;
      test = fmt::format("hasattr({}, {}) and {}", held, quoted("__len__"), test);
    }
    return add_if(
        def, offset, [&](const auto&, auto) { return "if " + test + ":"; },
        "return f" +
            quoted(fmt::format("<{{type({}).__name__}} of {{len({})}} items>", variable, value)));
  }

  // As the class's last method.
  bool add_hook(const outline::Class& cls, const Patch& patch) {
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

  bool add_decorator(const syntax::FunctionDef& def) {
    const std::string_view indent = lead_of(def.span.begin);
    const std::size_t line = def.span.begin - indent.size();
    edits_.push_back({line, line, fmt::format("{}@reprlib.recursive_repr()\n", indent)});

    if (!source_.scope().binding("reprlib").empty()) {
      const auto* bound = model::as<model::Module>(module_.global("reprlib", def.span.begin));
      return bound != nullptr && bound->name() == "reprlib";
    }
    return std::exchange(imports_reprlib_, true) || add_import();
  }

  // Among the plain imports at the top, in order, and after those from `__future__`.
  bool add_import() {
    std::size_t after = 0;  // the end of the last statement that it is to follow
    for (const outline::Statement& statement : source_.scope().statements()) {
      const bool is_import =
          statement.kind == outline::Statement::Kind::kImport && !statement.branch;
      const auto* import = is_import ? source_.parse(statement).as<syntax::Import>() : nullptr;
      if (import != nullptr &&
          (import->from ? import->from == "__future__" : import->aliases[0].name < "reprlib")) {
        after = statement.span.end;
        continue;
      }
      if (after > 0) {
        const std::size_t line = text_.find('\n', after) + 1;
        edits_.push_back({line, line, "import reprlib\n"});
        return line > 0 && line <= statement.span.begin;
      }
      const outline::Branch* branch = statement.branch;
      while (branch != nullptr && (branch->parent != nullptr || branch->previous != nullptr)) {
        branch = branch->parent != nullptr ? branch->parent : branch->previous;
      }
      const std::size_t line = branch != nullptr ? branch->header.begin : statement.span.begin;
      // Comments at the very top may name the interpreter or the encoding.
      const std::size_t above =
          is_import || above_comments(line) == 0 ? line : above_comments(line);
      edits_.insert(edits_.begin(),
                    {above, above, is_import ? "import reprlib\n" : "import reprlib\n\n\n"});
      return lead_of(line).empty();
    }
    return false;
  }

  const model::Module& module_;
  const outline::Module& source_;
  workspace::Slice whole_;
  std::string_view text_ = whole_.substr();
  std::vector<Edit> edits_;
  char quote_ = '"';
  bool imports_reprlib_ = false;
};

// That of the line before this offset, or else of the file's first line.
std::string_view line_ending(std::string_view bytes, std::size_t offset) {
  std::size_t at = offset == 0 ? std::string_view::npos : bytes.find_last_of("\r\n", offset - 1);
  if (at == std::string_view::npos) at = bytes.find_first_of("\r\n");
  if (at == std::string_view::npos) return "\n";
  if (at > 0 && bytes.substr(at - 1).starts_with("\r\n")) --at;
  return bytes.substr(at, bytes.substr(at).starts_with("\r\n") ? 2 : 1);
}

}  // namespace

bool can_write(const Patch& patch) { return Writer(*patch.target.module).add(patch); }

bool has_text(const model::Module& module, const workspace::SourceText& source) {
  return module.source()->peek(kWhole).view() == source.text();
}

std::optional<Edits> edits_for(std::span<const Patch> patches, const std::string& bytes,
                               const workspace::SourceText& source) {
  const model::Module& module = *patches.front().target.module;
  Writer writer(module);
  for (const Patch& patch : patches) writer.add(patch);

  Edits edits;
  for (const Edit& edit : std::move(writer).take_edits()) {
    const std::optional<std::size_t> begin = source.file_offset(edit.begin);
    const std::optional<std::size_t> end = source.file_offset(edit.end);
    if (!begin || !end) return std::nullopt;
    std::optional<std::string> text = "";
    for (const char c : edit.text)
      text->append(c == '\n' ? line_ending(bytes, *begin) : std::string_view(&c, 1));
    const workspace::Position start = source.position(edit.begin);
    edits.of_text.push_back({{.file = module.source()->file().path,
                              .short_path = module.source()->file().short_path,
                              .line = start.line,
                              .column = start.column,
                              .end_column = source.position(edit.end).column,
                              .source = std::string(source.line_at(edit.begin))},
                             *text});
    if (const std::string& encoding = source.origin().encoding; !encoding.empty()) {
      text = os::convert(*text, "UTF-8", encoding);
    }
    if (!text) return std::nullopt;
    edits.of_bytes.push_back({*begin, *end, std::move(*text)});
  }
  return edits;
}

std::string title_of(std::span<const Patch> patches) {
  std::vector<std::string> refused;
  std::vector<std::string> parts;
  const auto say = [&](std::string part) {
    if (!is_one_of(part, parts)) parts.push_back(std::move(part));
  };
  for (const Patch& patch : patches) {
    refused.insert(refused.end(), patch.refused.begin(), patch.refused.end());
    if (!patch.required.empty()) say("give the default repr until the object is built");
    if (patch.guards_reentry) say("guard `__repr__` with `reprlib.recursive_repr`");
    if (!patch.cuts.empty()) {
      say(fmt::format("show a count in place of more than {} items", kMostItemsShown));
    }
  }
  if (!refused.empty())
    say(fmt::format("refuse `{}` in `__getattr__`", fmt::join(refused, "`, `")));
  std::string title = fmt::to_string(fmt::join(parts, ", and "));
  title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
  return title;
}

std::string edited(std::string_view bytes, std::span<const Edit> edits) {
  std::string result;
  std::size_t copied = 0;
  for (const Edit& edit : edits) {
    result.append(bytes.substr(copied, edit.begin - copied)).append(edit.text);
    copied = edit.end;
  }
  return result.append(bytes.substr(copied));
}

}  // namespace reprlint::fix
