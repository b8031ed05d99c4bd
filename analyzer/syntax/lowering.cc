#include "analyzer/syntax/lowering.h"

#include <algorithm>
#include <utility>

#include "analyzer/syntax/assemble.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

constexpr std::size_t kAssemblyBlock = 16384;  // one size, so that the same memory serves each time

Span whole(const Excerpt& excerpt) { return {0, static_cast<Offset>(excerpt.text.size())}; }

}  // namespace

Lowering::Lowering(Excerpt excerpt, Shape shape, LoweringContext& context)
    : excerpt_(excerpt), shape_(std::move(shape)), assembled_(kAssemblyBlock), context_(context) {}

const Stmt* Lowering::statement_of(Excerpt excerpt, LoweringContext& context) {
  Lowering lowering(excerpt, shape_of_statement(excerpt.text), context);
  if (const Item* item = lowering.parse()) return lowering.statement(*item);
  return context.arena.make(Stmt{StmtKind::kUnknown, lowering.place(whole(excerpt))});
}

const Expr* Lowering::expression_of(Excerpt excerpt, LoweringContext& context) {
  Lowering lowering(excerpt, shape_of_expression(excerpt.text), context);
  const Item* item = lowering.parse();
  if (item != nullptr && item->children.size() == 1) return lowering.expression(item->children[0]);
  return context.arena.make(Expr{ExprKind::kUnknown, lowering.place(whole(excerpt))});
}

// The one statement that the shape holds, or null.
const ConcreteNode* Lowering::parse() {
  if (shape_.problem) {
    report(shape_.problem->offset, shape_.problem->reason);
    return nullptr;
  }
  std::optional<Items> statements = assemble(shape_.code, assembled_);
  if (!statements) {
    tree_ = parse_concrete(shape_.code);
    if (!tree_.error) statements = tree_.nodes[0].children;
  }
  if (statements && statements->size() == 1) return statements->data();
  report(shape_.problem_at(tree_.error.value_or(0)).offset, kInvalidSyntax);
  return nullptr;
}

void Lowering::report(Offset in_excerpt, std::string_view reason) {
  if (!context_.problem) context_.problem = {excerpt_.offset + in_excerpt, reason};
}

Span Lowering::place(Span in_excerpt) const {
  return context_.fixed_span.value_or(
      Span{excerpt_.offset + in_excerpt.begin, excerpt_.offset + in_excerpt.end});
}

Span Lowering::extent(const Item& item) const {
  const std::size_t last = shape_.origins.size() - 1;
  const Offset begin = shape_.origins[std::min<std::size_t>(item.begin, last)].span.begin;
  return {begin, item.end > item.begin ? shape_.origins[item.end - 1].span.end : begin};
}

Span Lowering::span_with_lead(const Item& item) const {
  Span where = extent(item);
  if (!is_led_by(item, Origin::Lead::kNone)) where.begin = shape_.origins[item.begin].lead_begin;
  return place(where);
}

std::string_view Lowering::text(const Item& item) const {
  const Span where = extent(item);
  return excerpt_.text.substr(where.begin, where.end - where.begin);
}

// The source of the first token at or after a position in the shape.
std::string_view Lowering::token_at(std::uint32_t in_shape) const {
  const Span where = shape_.origins[shape_.code.find_first_not_of(' ', in_shape)].span;
  return excerpt_.text.substr(where.begin, where.end - where.begin);
}

std::string_view Lowering::code(std::uint32_t begin, std::uint32_t end) const {
  return trimmed(std::string_view(shape_.code).substr(begin, end - begin));
}

bool Lowering::is_led_by(const Item& item, Origin::Lead lead) const {
  return shape_.origins[item.begin].lead == lead;
}

// Whether a comma follows the first of `items`, within their parent.
bool Lowering::has_comma(const Item& parent, Items items) const {
  return items.size() > 1 || (!items.empty() && code(items[0].end, parent.end).starts_with(','));
}

}  // namespace reprlint::syntax
