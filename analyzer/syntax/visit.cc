#include "analyzer/syntax/visit.h"

#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

class ExpressionWalk {
 public:
  explicit ExpressionWalk(const ExpressionVisitor& visit) : visit_(visit) {}

  void go(const Expr* e) const {
    if (e == nullptr) return;
    visit_(*e);
    if (const auto* n = e->as<FormattedString>()) go(n->parts);
    if (const auto* n = e->as<Interpolation>()) go(n->value);
    if (const auto* n = e->as<Attribute>()) go(n->object);
    if (const auto* n = e->as<Subscript>()) all(n->object, n->index);
    if (const auto* n = e->as<Slice>()) all(n->lower, n->upper, n->step);
    if (const auto* n = e->as<Call>()) all(n->callee, n->arguments);
    if (const auto* n = e->as<Unary>()) go(n->operand);
    if (const auto* n = e->as<Binary>()) all(n->left, n->right);
    if (const auto* n = e->as<Logical>()) all(n->left, n->right);
    if (const auto* n = e->as<Compare>()) go(n->operands);
    if (const auto* n = e->as<Conditional>()) all(n->then, n->test, n->otherwise);
    if (const auto* n = e->as<Lambda>()) all(n->function.parameters, *n->function.body.back());
    if (const auto* n = e->as<Display>()) go(n->elements);
    if (const auto* n = e->as<Dict>()) go(n->items);
    if (const auto* n = e->as<Comprehension>()) all(n->key, n->element, n->clauses);
    if (const auto* n = e->as<Starred>()) go(n->value);
    if (const auto* n = e->as<Walrus>()) go(n->value);
    if (const auto* n = e->as<Yield>()) go(n->value);
  }

  // Not those in its blocks.
  void go(const Stmt& s) const {
    if (const auto* n = s.as<ExpressionStatement>()) go(n->value);
    if (const auto* n = s.as<Assign>()) all(n->targets, n->value);
    if (const auto* n = s.as<AugmentedAssign>()) all(n->target, n->value);
    if (const auto* n = s.as<Delete>()) go(n->targets);
    if (const auto* n = s.as<Return>()) go(n->value);
    if (const auto* n = s.as<Raise>()) go(n->exception);
    if (const auto* n = s.as<Assert>()) all(n->test, n->message);
    if (const auto* n = s.as<If>()) go(n->clauses);
    if (const auto* n = s.as<For>()) all(n->target, n->iterable);
    if (const auto* n = s.as<While>()) go(n->test);
    if (const auto* n = s.as<Try>()) go(n->handlers);
    if (const auto* n = s.as<With>()) go(n->items);
    if (const auto* n = s.as<Match>()) all(n->subject, n->cases);
    if (const auto* n = s.as<FunctionDef>()) all(n->decorators, n->function.parameters);
    if (const auto* n = s.as<ClassDef>()) all(n->decorators, n->arguments);
  }

 private:
  void all(const auto&... parts) const { (go(parts), ...); }

  template <typename T>
  void go(std::span<const T> parts) const {
    for (const T& part : parts) go(part);
  }

  void go(const Argument& argument) const { go(argument.value); }
  void go(const Parameter& parameter) const { go(parameter.default_value); }
  void go(const Dict::Item& item) const { all(item.key, item.value); }
  void go(const Comprehension::Clause& c) const { all(c.target, c.iterable, c.conditions); }
  void go(const If::Clause& clause) const { go(clause.test); }
  void go(const Try::Handler& handler) const { go(handler.type); }
  void go(const With::Item& item) const { all(item.context, item.target); }
  void go(const Match::Case& option) const { all(option.values, option.guard); }

  const ExpressionVisitor& visit_;
};

void for_each_block(const Stmt& s, const auto& visit) {
  const auto all = [&](auto... blocks) { (visit(blocks), ...); };
  const auto bodies = [&](auto clauses) {
    for (const auto& clause : clauses) visit(clause.body);
  };
  if (const auto* n = s.as<For>()) all(n->body, n->otherwise);
  if (const auto* n = s.as<While>()) all(n->body, n->otherwise);
  if (const auto* n = s.as<With>()) visit(n->body);
  if (const auto* n = s.as<Match>()) bodies(n->cases);
  if (const auto* n = s.as<If>()) {
    bodies(n->clauses);
    visit(n->otherwise);
  }
  if (const auto* n = s.as<Try>()) {
    visit(n->body);
    bodies(n->handlers);
    all(n->otherwise, n->finally);
  }
}

}  // namespace

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
  if (word.empty()) return text.size();
  for (std::size_t at = from; (at = find_text(text, word, at)) < text.size(); ++at) {
    const std::size_t end = at + word.size();
    const bool is_joined =
        (at > 0 && is_word_byte(text[at - 1])) || (end < text.size() && is_word_byte(text[end]));
    if (!is_joined) return at;
  }
  return text.size();
}

bool mentions(std::string_view source, std::string_view word) {
  return find_word(source, word, 0) < source.size();
}

MayMatter mentioning(std::string_view word) {
  return [word](std::string_view source) { return mentions(source, word); };
}

void for_each_statement(Block block, const MayMatter& may_matter,
                        const std::function<void(const Stmt&)>& visit) {
  for (const Deferred& statement : block.deferred()) {
    if (!statement.source().empty() && !may_matter(statement.source())) continue;
    visit(statement.tree());
    for_each_block(statement.tree(),
                   [&](Block inner) { for_each_statement(inner, may_matter, visit); });
  }
}

void for_each_expression(const Expr& expr, const ExpressionVisitor& visit) {
  ExpressionWalk(visit).go(&expr);
}

void for_each_expression(Block block, const MayMatter& may_matter, const ExpressionVisitor& visit) {
  for_each_statement(block, may_matter, [&](const Stmt& statement) {
    ExpressionWalk(visit).go(statement);
    if (const auto* def = statement.as<FunctionDef>()) {
      for_each_expression(def->function.body, may_matter, visit);
    }
  });
}

}  // namespace reprlint::syntax
