#include "analyzer/syntax/parse.h"

#include "analyzer/syntax/lowering.h"

namespace reprlint::syntax {

const Stmt& Deferred::parse() const {
  const std::scoped_lock lock(parser_->mutex_);
  if (const Stmt* tree = tree_.load()) return *tree;
  LoweringContext context{*parser_, parser_->arena_, parser_->problem_};
  context.indentation = indentation_;
  const Stmt* tree = Lowering::statement_of({source_, offset_}, context);
  tree_.store(tree, std::memory_order_release);
  return *tree;
}

const Stmt& Parser::statement(Excerpt excerpt) {
  const std::scoped_lock lock(mutex_);
  LoweringContext context{*this, arena_, problem_};
  return *Lowering::statement_of(excerpt, context);
}

const Stmt& Parser::class_header(Excerpt header, Offset end) {
  const auto* parsed = statement(header).as<ClassDef>();
  const std::scoped_lock lock(mutex_);
  if (parsed == nullptr) return *arena_.make(Stmt{StmtKind::kUnknown, {header.offset, end}});
  ClassDef* whole = arena_.make(*parsed);
  whole->span.end = end;
  return *whole;
}

const Expr& Parser::expression(Excerpt excerpt) {
  const std::scoped_lock lock(mutex_);
  LoweringContext context{*this, arena_, problem_};
  return *Lowering::expression_of(excerpt, context);
}

const Expr& Parser::annotation(const Literal& string) {
  const std::scoped_lock lock(mutex_);
  std::optional<Problem> ignored;  // it may be prose
  LoweringContext context{*this, arena_, ignored, string.span};
  return *Lowering::expression_of({string.text}, context);
}

std::optional<Problem> Parser::problem() const {
  const std::scoped_lock lock(mutex_);
  return problem_;
}

std::optional<Problem> find_syntax_error(std::string_view text, const FormCache* forms) {
  Parser parser(forms);
  LoweringContext context{parser, parser.arena_, parser.problem_};
  context.parses_blocks = true;
  for (const Span span : split_module(text)) {
    Lowering::statement_of({text.substr(span.begin, span.end - span.begin), span.begin}, context);
    if (parser.problem_) break;
  }
  return parser.problem_;
}

}  // namespace reprlint::syntax
