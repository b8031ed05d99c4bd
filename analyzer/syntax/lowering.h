// Turns the concrete tree of one excerpt into the nodes of tree.h. Private to this stage.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "analyzer/syntax/concrete.h"
#include "analyzer/syntax/limits.h"
#include "analyzer/syntax/parse.h"
#include "analyzer/syntax/repair.h"
#include "analyzer/syntax/tree.h"
#include "common/support/arena.h"

namespace reprlint::syntax {

// Shared by the lowering of a statement and those of the statements inside it.
struct LoweringContext {
  Parser& parser;
  Arena& arena;
  std::optional<Problem>& problem;  // the earliest
  std::optional<Span> fixed_span;   // given to every node
  bool parses_blocks = false;       // at once
  std::uint32_t indentation = 0;    // in levels
  int depth = 0;                    // of the expression
  bool has_yield = false;           // in the function being lowered
};

class Lowering {
 public:
  // Each gives a kUnknown node if the excerpt does not parse.
  static const Stmt* statement_of(Excerpt excerpt, LoweringContext& context);
  static const Expr* expression_of(Excerpt excerpt, LoweringContext& context);

 private:
  using Item = ConcreteNode;
  using Items = std::span<const ConcreteNode>;

  Lowering(Excerpt excerpt, LoweringContext& context) : excerpt_(excerpt), context_(context) {}

  // lowering.cc: reading the source and its repaired code, and making nodes.
  const Item* parse(Repaired repaired);
  void report(Offset in_excerpt, std::string_view reason);
  [[nodiscard]] Span place(Span in_excerpt) const;
  [[nodiscard]] Span whole() const;
  [[nodiscard]] Span extent(const Item& item) const;  // in the excerpt
  [[nodiscard]] Span span(const Item& item) const { return place(extent(item)); }
  [[nodiscard]] Span span_with_star(const Item& item) const;
  [[nodiscard]] std::string_view source(Span in_excerpt) const;
  [[nodiscard]] std::string_view text(const Item& item) const { return source(extent(item)); }
  [[nodiscard]] std::string_view token_at(std::uint32_t position) const;
  [[nodiscard]] std::string_view code(std::uint32_t begin, std::uint32_t end) const;
  [[nodiscard]] bool is_starred(const Item& item) const;
  [[nodiscard]] bool follows_as(const Item& item) const;
  [[nodiscard]] bool has_comma(const Item& parent, Items items) const;

  template <typename T, typename... Members>
  const T* make(Span where, Members... members) {
    return context_.arena.make(T{{T::kKind, where}, members...});
  }

  template <typename Base>
  const Base* unknown(const Item& item, std::string_view reason) {
    report(extent(item).begin, reason);
    return context_.arena.make(Base{decltype(Base::kind)::kUnknown, span(item)});
  }

  // Lowers each of `items` with a member function.
  template <typename T>
  std::span<const T> each(Items items, T (Lowering::*lower)(const Item&)) {
    const std::span<T> lowered = context_.arena.make_array<T>(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) lowered[i] = (this->*lower)(items[i]);
    return lowered;
  }

  // lower_expression.cc
  const Expr* expression(const Item& item);
  const Expr* any_expression(const Item& item);
  const Expr* element(const Item& item);  // an expression that may be starred
  const Expr* tuple_or_one(const Item& parent, Items items);
  const Expr* subscript(const Item& item);
  const Expr* slice(const Item& item);
  const Expr* conditional(const Item& item);
  const Expr* comparison(const Item& item);
  const Expr* comprehension(const Item& item, Container container);
  const Expr* lambda(const Item& item);
  Dict::Item dict_item(const Item& item);
  Argument argument(const Item& item);
  std::span<const Argument> arguments(const Item& item);
  std::span<const Parameter> parameters(Items items);

  // lower_literal.cc
  const Expr* literal(const Item& item);
  const Expr* string(const Item& item, Items literals);
  [[nodiscard]] std::string_view label(const Item& field) const;
  const Expr* interpolation(const Item& field);

  // lower_statement.cc
  const Stmt* statement(const Item& item);
  Block block(const Item& item);
  Block block_of(const Stmt* only);
  Block else_block(Items items);
  const Stmt* expression_statement(const Item& item);
  const Stmt* assignment(const Item& item);
  const Stmt* if_statement(const Item& item);
  const Stmt* try_statement(const Item& item);
  Try::Handler handler(const Item& item);
  const Stmt* with_statement(const Item& item);
  const Stmt* import_statement(const Item& item);
  Import::Alias alias(const Item& item);
  std::string_view name(const Item& item);
  const Expr* decorator(const Item& item);
  const Stmt* definition(const Item& item, Exprs decorators);

  // lower_match.cc
  const Stmt* match_statement(const Item& item);
  Match::Case match_case(const Item& item);
  bool add_alternatives(const Item& pattern, std::vector<const Expr*>& values,
                        bool& is_irrefutable);
  const Expr* pattern_value(const Item& item);
  std::span<const std::string_view> captures(Items patterns);

  Excerpt excerpt_;
  LoweringContext& context_;
  std::vector<Clause> clauses_;
  Repaired repaired_;
  ConcreteTree tree_;
};

}  // namespace reprlint::syntax
