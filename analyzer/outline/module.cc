#include "analyzer/outline/module.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>

#include "analyzer/outline/structure.h"
#include "analyzer/source/text.h"
#include "analyzer/support/arena.h"
#include "analyzer/support/bytes.h"
#include "analyzer/support/text.h"
#include "analyzer/syntax/parse.h"

namespace reprlint::outline {

using syntax::Offset;
using syntax::Span;

std::vector<const Statement*> Scope::binding(std::string_view name) const {
  return mentioning(key_of(Role::kBinds, name));
}

std::vector<const Statement*> Scope::amending(std::string_view name) const {
  return mentioning(key_of(Role::kAmends, name));
}

std::vector<const Statement*> Scope::star_imports() const {
  return mentioning(key_of(Role::kImportsAll, {}));
}

std::vector<const Statement*> Scope::mentioning(std::uint32_t key) const {
  std::vector<const Statement*> found;
  auto mention = std::ranges::lower_bound(mentions_, key, {}, &Mention::key);
  for (; mention != mentions_.end() && mention->key == key; ++mention) {
    const Statement* statement = &statements_[mention->statement];
    if (found.empty() || found.back() != statement) found.push_back(statement);
  }
  return found;
}

struct Module::State {
  // For each statement.
  struct Slot {
    std::atomic<const syntax::Stmt*> tree = nullptr;
    const char* excerpt = nullptr;  // its text, if that was kept apart from the module's
  };

  Structure structure;
  std::vector<Slot> slots;
  std::string excerpts;

  std::size_t size = 0;
  std::optional<os::FileVersion> version;  // set if the text was let go
  std::once_flag text_is_read;
  std::string text;
  std::atomic<bool> has_changed = false;
  std::once_flag lines_are_found;
  std::vector<Offset> line_starts;

  std::mutex mutex;  // guards what follows
  Arena arena;
  std::unordered_map<const void*, const syntax::Expr*> expressions;  // by branch or by text
  std::optional<syntax::Problem> problem;

  // What parsing a statement reads: of a class, the header alone.
  [[nodiscard]] Span parsed_span(std::size_t index) const {
    const Statement& statement = structure.statements[index];
    if (statement.kind != Statement::Kind::kClass) return statement.span;
    return {statement.span.begin, structure.header_ends[index]};
  }

  // Copies out of `source` what most modules are ever asked for, and the statements' names.
  void keep_excerpts(std::string_view source) {
    const auto kept = [&](std::size_t index) {
      const Statement& statement = structure.statements[index];
      if (statement.kind == Statement::Kind::kFunction) return statement.name;
      if (statement.kind == Statement::Kind::kOther) return std::string_view();
      const Span span = parsed_span(index);
      return source.substr(span.begin, span.end - span.begin);
    };
    std::size_t total = 0;
    for (std::size_t i = 0; i < slots.size(); ++i) total += kept(i).size();
    excerpts.reserve(total);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      Statement& statement = structure.statements[i];
      const std::string_view part = kept(i);
      const char* copy = excerpts.data() + excerpts.size();
      excerpts += part;
      if (statement.kind == Statement::Kind::kImport || statement.cls != nullptr)
        slots[i].excerpt = copy;
      statement.name = statement.name.empty()
                           ? std::string_view()
                           : std::string_view(copy + (statement.name.data() - part.data()),
                                              statement.name.size());
    }
  }

  std::string_view whole_text(const source::File& file) {
    if (!version) return text;
    std::call_once(text_is_read, [&] {
      os::FileVersion now;
      source::read_text(file.real_path, text, &now);
      if (now == *version && text.size() == size) return;
      // Offsets stay in range, and nothing parses.
      text.assign(size, '\n');
      has_changed = true;
    });
    return text;
  }

  // The index of the line that holds `offset`.
  std::size_t line_index(const source::File& file, Offset offset) {
    std::call_once(lines_are_found, [&] {
      const std::string_view all = whole_text(file);
      for (std::size_t i = 0; i <= all.size(); i = find_any<'\n'>(all, i) + 1) {
        line_starts.push_back(static_cast<Offset>(i));
      }
    });
    return static_cast<std::size_t>(std::ranges::upper_bound(line_starts, offset) -
                                    line_starts.begin()) -
           1;
  }

  template <typename Tree>
  const Tree* note(const syntax::Parsed<Tree>& parsed) {
    if (parsed.problem && (!problem || parsed.problem->offset < problem->offset))
      problem = parsed.problem;
    return parsed.tree;
  }
};

Module::Module(const source::File& file, std::string_view text, const syntax::Skimmed& skimmed,
               std::optional<os::FileVersion> version)
    : file_(file), state_(std::make_unique<State>()) {
  state_->size = text.size();
  state_->version = version;
  if (!version) text = state_->text = text;
  state_->structure = build_structure(text, skimmed.pieces);
  state_->slots = std::vector<State::Slot>(state_->structure.statements.size());
  if (version) state_->keep_excerpts(text);
}

Module::~Module() = default;

const Scope& Module::scope() const { return state_->structure.scope; }

std::span<const Class* const> Module::classes() const { return state_->structure.class_pointers; }

const syntax::Stmt& Module::parse(const Statement& statement) const {
  const auto index = static_cast<std::size_t>(&statement - state_->structure.statements.data());
  State::Slot& slot = state_->slots.at(index);
  if (const syntax::Stmt* tree = slot.tree.load(std::memory_order_acquire)) return *tree;

  const Span span = state_->parsed_span(index);
  const syntax::Excerpt excerpt{
      slot.excerpt != nullptr ? std::string_view(slot.excerpt, span.end - span.begin) : text(span),
      span.begin};
  const std::scoped_lock lock(state_->mutex);
  if (const syntax::Stmt* tree = slot.tree.load(std::memory_order_relaxed)) return *tree;
  const bool is_function = statement.kind == Statement::Kind::kFunction;
  const std::size_t header_size =
      is_function ? state_->structure.header_ends[index] - span.begin : 0;
  const syntax::Stmt* tree =
      state_->note(statement.kind == Statement::Kind::kClass
                       ? syntax::parse_class(excerpt, statement.span.end, state_->arena)
                       : syntax::parse_statement(excerpt, state_->arena, header_size));
  slot.tree.store(tree, std::memory_order_release);
  return *tree;
}

const syntax::Expr* Module::test(const Branch& branch) const {
  if (branch.kind != Branch::Kind::kIf && branch.kind != Branch::Kind::kElif) return nullptr;
  std::string_view header = text(branch.header);
  const std::size_t keyword_size = word_at(header, 0).size();
  if (header.ends_with(':')) header.remove_suffix(1);
  const syntax::Excerpt excerpt{header.substr(keyword_size),
                                branch.header.begin + static_cast<Offset>(keyword_size)};

  const std::scoped_lock lock(state_->mutex);
  const syntax::Expr*& tree = state_->expressions[&branch];
  if (tree == nullptr) tree = state_->note(syntax::parse_expression(excerpt, state_->arena));
  return tree;
}

const syntax::Expr& Module::parse_annotation(const syntax::Literal& where) const {
  const std::scoped_lock lock(state_->mutex);
  const syntax::Expr*& tree = state_->expressions[where.text.data()];
  if (tree == nullptr) tree = &syntax::parse_string(where, state_->arena);
  return *tree;
}

std::string_view Module::text(Span span) const {
  return state_->whole_text(file_).substr(span.begin, span.end - span.begin);
}

Position Module::position(Offset offset) const {
  const std::size_t index = state_->line_index(file_, offset);
  const auto is_first_byte = [](char c) { return (c & 0xC0) != 0x80; };
  const auto before =
      std::ranges::count_if(text({state_->line_starts[index], offset}), is_first_byte);
  return {static_cast<int>(index) + 1, static_cast<int>(before) + 1};
}

std::string_view Module::line(Offset offset) const {
  const std::size_t index = state_->line_index(file_, offset);
  std::string_view rest = state_->whole_text(file_).substr(state_->line_starts[index]);
  return take_until(rest, '\n');
}

std::optional<source::Warning> Module::warning() const {
  if (state_->has_changed)
    return source::Warning{file_.path, 0, "changed or vanished during the scan"};
  const std::scoped_lock lock(state_->mutex);
  if (!state_->problem) return std::nullopt;
  return source::Warning{file_.path, position(state_->problem->offset).line,
                         std::string(state_->problem->reason)};
}

}  // namespace reprlint::outline
