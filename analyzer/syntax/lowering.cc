#include "analyzer/syntax/lowering.h"

#include <algorithm>
#include <utility>

#include "analyzer/syntax/tokens.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

const Anchor* find_anchor(std::span<const Anchor> anchors, std::uint32_t position) {
  const auto found = std::ranges::lower_bound(anchors, position, {}, &Anchor::position);
  return found != anchors.end() && found->position == position ? &*found : nullptr;
}

}  // namespace

const Stmt* Lowering::statement_of(Excerpt excerpt, LoweringContext& context) {
  Lowering lowering(excerpt, context);
  lowering.clauses_ = split_clauses(excerpt.text);
  if (context.indentation > kMaxIndentation) {
    lowering.report(0, "indented past the limit of 100 levels");
  } else if (const Item* item = lowering.parse(repair_statement(excerpt.text, lowering.clauses_))) {
    return lowering.statement(*item);
  }
  return context.arena.make(Stmt{StmtKind::kUnknown, lowering.whole()});
}

const Expr* Lowering::expression_of(Excerpt excerpt, LoweringContext& context) {
  Lowering lowering(excerpt, context);
  const Item* item = lowering.parse(repair_expression(excerpt.text));
  if (item != nullptr && item->children.size() == 1) return lowering.expression(item->children[0]);
  return context.arena.make(Expr{ExprKind::kUnknown, lowering.whole()});
}

// The one statement that the code holds, or null.
const ConcreteNode* Lowering::parse(Repaired repaired) {
  repaired_ = std::move(repaired);
  if (repaired_.problem) {
    report(repaired_.problem->offset, repaired_.problem->reason);
    return nullptr;
  }
  const FormCache* forms = context_.parser.forms_;
  tree_ = forms != nullptr ? forms->parse(repaired_.code) : parse_concrete(repaired_.code);
  if (!tree_.error && tree_.nodes[0].children.size() == 1) return tree_.nodes[0].children.data();
  report(repaired_.origin(tree_.error.value_or(0)), kInvalidSyntax);
  return nullptr;
}

void Lowering::report(Offset in_excerpt, std::string_view reason) {
  const Offset offset = place({in_excerpt, in_excerpt}).begin;
  if (!context_.problem || offset < context_.problem->offset) context_.problem = {offset, reason};
}

Span Lowering::place(Span in_excerpt) const {
  // What a repair added at the very end has no place of its own.
  const auto size = static_cast<Offset>(excerpt_.text.size());
  return context_.fixed_span.value_or(Span{excerpt_.offset + std::min(in_excerpt.begin, size),
                                           excerpt_.offset + std::min(in_excerpt.end, size)});
}

Span Lowering::whole() const { return place({0, static_cast<Offset>(excerpt_.text.size())}); }

Span Lowering::extent(const Item& item) const {
  const Offset begin = repaired_.origin(item.begin);
  return {begin, item.end > item.begin ? repaired_.origin(item.end - 1) + 1 : begin};
}

Span Lowering::span_with_star(const Item& item) const {
  Span where = extent(item);
  if (const Anchor* star = find_anchor(repaired_.stars, item.begin)) where.begin = star->offset;
  return place(where);
}

std::string_view Lowering::source(Span in_excerpt) const {
  return excerpt_.text.substr(std::min<std::size_t>(in_excerpt.begin, excerpt_.text.size()),
                              in_excerpt.end - in_excerpt.begin);
}

// The source of the first token at or after a position in the code.
std::string_view Lowering::token_at(std::uint32_t position) const {
  return Tokenizer(source({repaired_.origin(position), UINT32_MAX}), 1).next().text;
}

std::string_view Lowering::code(std::uint32_t begin, std::uint32_t end) const {
  return trimmed(std::string_view(repaired_.code).substr(begin, end - begin));
}

bool Lowering::is_starred(const Item& item) const {
  return find_anchor(repaired_.stars, item.begin) != nullptr;
}

bool Lowering::follows_as(const Item& item) const {
  return find_anchor(repaired_.as_targets, item.begin) != nullptr;
}

// Whether a comma follows the first of `items`, within their parent.
bool Lowering::has_comma(const Item& parent, Items items) const {
  return items.size() > 1 || (!items.empty() && code(items[0].end, parent.end).starts_with(','));
}

}  // namespace reprlint::syntax
