#include "analyzer/syntax/parse.h"

#include "analyzer/syntax/lowering.h"

namespace reprlint::syntax {

Parsed<Stmt> parse_statement(Excerpt excerpt, Arena& arena, std::size_t header_size) {
  LoweringContext context{arena};
  const Stmt* whole = Lowering::statement_of(excerpt, context);
  if (whole->kind != StmtKind::kUnknown || header_size == 0) return {whole, context.problem};

  const Stmt* header =
      Lowering::statement_of({excerpt.text.substr(0, header_size), excerpt.offset}, context);
  if (header->kind != StmtKind::kFunctionDef) return {whole, context.problem};
  FunctionDef function = *header->as<FunctionDef>();
  const Stmt* body = arena.make(Stmt{StmtKind::kUnknown, {header->span.end, whole->span.end}});
  function.span = whole->span;
  function.function.body = {arena.make(body), 1};
  return {arena.make(function), context.problem};
}

Parsed<Stmt> parse_class(Excerpt header, Offset end, Arena& arena) {
  const auto [tree, problem] = parse_statement(header, arena);
  const Span span{header.offset, end};
  if (tree->kind != StmtKind::kClassDef)
    return {arena.make(Stmt{StmtKind::kUnknown, span}), problem};
  ClassDef whole = *tree->as<ClassDef>();
  whole.span = span;
  return {arena.make(whole), problem};
}

Parsed<Expr> parse_expression(Excerpt excerpt, Arena& arena) {
  LoweringContext context{arena};
  const Expr* tree = Lowering::expression_of(excerpt, context);
  return {tree, context.problem};
}

const Expr& parse_string(const Literal& string, Arena& arena) {
  LoweringContext context{arena, string.span};
  return *Lowering::expression_of({string.text}, context);
}

std::optional<Problem> find_syntax_error(std::string_view text) {
  const Shape shape = shape_of_statement(text);
  if (shape.problem) return shape.problem;
  const std::optional<std::uint32_t> error = parse_concrete(shape.code).error;
  return error ? std::optional(shape.problem_at(*error)) : std::nullopt;
}

}  // namespace reprlint::syntax
