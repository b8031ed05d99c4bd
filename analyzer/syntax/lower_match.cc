#include <algorithm>

#include "analyzer/syntax/lowering.h"

namespace reprlint::syntax {
namespace {

bool is_bare_name(const ConcreteNode& pattern) {
  return pattern.symbol == Symbol::kDottedName && pattern.children.size() == 1;
}

}  // namespace

const Stmt* Lowering::match_statement(const Item& item) {
  return make<Match>(whole(), tuple_or_one(item, item.children.first(item.children.size() - 1)),
                     each(item.children.back().children, &Lowering::match_case));
}

Match::Case Lowering::match_case(const Item& item) {
  Match::Case lowered{.body = block(item.children.back())};
  Items patterns = item.children.first(item.children.size() - 1);
  if (patterns.back().symbol == Symbol::kIfClause) {
    lowered.guard = expression(patterns.back().children[0]);
    patterns = patterns.first(patterns.size() - 1);
  }
  lowered.captures = captures(patterns);
  std::vector<const Expr*> values;
  if (!has_comma(item, patterns) && add_alternatives(patterns[0], values, lowered.is_irrefutable)) {
    lowered.values = context_.arena.copy(values);
  }
  return lowered;
}

// False unless each alternative is a literal or a dotted name. Brackets bound the recursion.
bool Lowering::add_alternatives(const Item& pattern, std::vector<const Expr*>& values,
                                bool& is_irrefutable) {
  // Parentheses, `as` and the grammar's own wrapper do not change what matches.
  const Item* inner = &pattern;
  while (!inner->children.empty() && !is_starred(*inner) &&
         (inner->symbol == Symbol::kCasePattern || inner->symbol == Symbol::kAsPattern ||
          (inner->symbol == Symbol::kTuple && !has_comma(*inner, inner->children)))) {
    inner = inner->children.data();
  }
  if (inner->symbol == Symbol::kUnionPattern) {
    bool are_values = true;
    for (const Item& alternative : inner->children) {
      are_values &= add_alternatives(alternative, values, is_irrefutable);
    }
    return are_values;
  }
  is_irrefutable |= is_bare_name(*inner);
  const Expr* value = pattern_value(*inner);
  values.push_back(value);
  return value != nullptr;
}

const Expr* Lowering::pattern_value(const Item& item) {
  switch (item.symbol) {
    case Symbol::kNumber: {
      // The grammar leaves a minus sign outside the number.
      const auto before = repaired_.code.find_last_not_of(' ', item.begin - 1);
      if (repaired_.code[before] != '-') return literal(item);
      const Item negated{.begin = static_cast<std::uint32_t>(before), .end = item.end};
      return make<Unary>(span(negated), token_at(negated.begin), literal(item));
    }
    case Symbol::kString:
    case Symbol::kStrings:
    case Symbol::kNone:
    case Symbol::kTrue:
    case Symbol::kFalse:
      return literal(item);
    case Symbol::kDottedName: {
      if (is_bare_name(item) || item.children.size() > kMaxBrackets) return nullptr;
      const Expr* value = expression(item.children[0]);
      for (const Item& part : item.children.subspan(1)) {
        value = make<Attribute>(span({.begin = item.begin, .end = part.end}), value, text(part));
      }
      return value;
    }
    default:
      return nullptr;
  }
}

std::span<const std::string_view> Lowering::captures(Items patterns) {
  std::vector<const Item*> found;
  std::vector<Items> pending = {patterns};
  while (!pending.empty()) {
    const Items items = pending.back();
    pending.pop_back();
    for (const Item& item : items) {
      if (is_bare_name(item)) found.push_back(&item);
      if (item.symbol == Symbol::kAsPattern) found.push_back(&item.children.back());
      pending.push_back(item.children.subspan(item.symbol == Symbol::kClassPattern ? 1 : 0));
    }
  }
  std::ranges::sort(found, {}, &Item::begin);
  std::vector<std::string_view> names;
  for (const Item* item : found) {
    if (text(*item) != "_") names.push_back(text(*item));
  }
  return context_.arena.copy(names);
}

}  // namespace reprlint::syntax
