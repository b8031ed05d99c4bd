#include "analyzer/outline/module.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "analyzer/outline/structure.h"
#include "analyzer/outline/text.h"
#include "analyzer/syntax/parse.h"
#include "common/support/arena.h"
#include "common/support/text.h"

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

  State(const workspace::File& file, const workspace::Source& source, Caches* caches)
      : text(file.real_path, source, caches != nullptr ? &caches->texts : nullptr),
        parser(caches != nullptr ? &caches->forms : nullptr) {}

  Text text;
  Structure structure;
  std::vector<Slot> slots;
  std::string excerpts;

  syntax::Parser parser;

  std::mutex mutex;  // guards what follows
  Arena arena;
  std::unordered_map<const void*, const syntax::Expr*> expressions;  // by branch or by text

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
};

Module::Module(const workspace::File& file, const workspace::Source& source,
               const syntax::Skimmed& skimmed, Caches* caches)
    : file_(file), state_(std::make_unique<State>(file, source, caches)) {
  state_->structure = build_structure(source.text->text(), skimmed.pieces);
  state_->slots = std::vector<State::Slot>(state_->structure.statements.size());
  state_->keep_excerpts(source.text->text());
}

Module::~Module() = default;

const Scope& Module::scope() const { return state_->structure.scope; }

std::span<const Class* const> Module::classes() const { return state_->structure.class_pointers; }

const syntax::Stmt& Module::parse(const Statement& statement) const {
  const auto index = static_cast<std::size_t>(&statement - state_->structure.statements.data());
  State::Slot& slot = state_->slots.at(index);
  if (const syntax::Stmt* tree = slot.tree.load(std::memory_order_acquire)) return *tree;

  const Span span = state_->parsed_span(index);
  const std::scoped_lock lock(state_->mutex);
  if (const syntax::Stmt* tree = slot.tree.load(std::memory_order_relaxed)) return *tree;
  const syntax::Excerpt excerpt{slot.excerpt != nullptr
                                    ? std::string_view(slot.excerpt, span.end - span.begin)
                                    : state_->arena.copy(peek(span).view()),
                                span.begin};
  const syntax::Stmt* tree = statement.kind == Statement::Kind::kClass
                                 ? &state_->parser.class_header(excerpt, statement.span.end)
                                 : &state_->parser.statement(excerpt);
  slot.tree.store(tree, std::memory_order_release);
  return *tree;
}

const syntax::Expr* Module::test(const Branch& branch) const {
  if (branch.kind != Branch::Kind::kIf && branch.kind != Branch::Kind::kElif) return nullptr;
  const std::scoped_lock lock(state_->mutex);
  const syntax::Expr*& tree = state_->expressions[&branch];
  if (tree != nullptr) return tree;

  std::string_view header = state_->arena.copy(peek(branch.header).view());
  const std::size_t keyword_size = word_at(header, 0).size();
  if (header.ends_with(':')) header.remove_suffix(1);
  const syntax::Excerpt excerpt{header.substr(keyword_size),
                                branch.header.begin + static_cast<Offset>(keyword_size)};
  return tree = &state_->parser.expression(excerpt);
}

const syntax::Expr& Module::parse_annotation(const syntax::Literal& where) const {
  const std::scoped_lock lock(state_->mutex);
  const syntax::Expr*& tree = state_->expressions[where.text.data()];
  if (tree == nullptr) tree = &state_->parser.annotation(where);
  return *tree;
}

workspace::Slice Module::peek(Span span) const {
  const SharedText source = state_->text.get();
  return {source, source->text().substr(span.begin, span.end - span.begin)};
}

Position Module::position(Offset offset) const { return state_->text.get()->position(offset); }

workspace::Slice Module::line(Offset offset) const {
  const SharedText source = state_->text.get();
  return {source, source->line_at(offset)};
}

std::optional<workspace::Warning> Module::warning() const {
  if (state_->text.has_changed())
    return workspace::Warning{file_.path, 0, "changed or vanished during the scan"};
  const std::optional<syntax::Problem> problem = state_->parser.problem();
  if (!problem) return std::nullopt;
  const Position at = position(problem->offset);
  return workspace::Warning{file_.path, at.line, std::string(problem->reason), at.cell};
}

}  // namespace reprlint::outline
