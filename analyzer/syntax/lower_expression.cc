#include <algorithm>
#include <array>
#include <utility>

#include "analyzer/syntax/lowering.h"

namespace reprlint::syntax {
namespace {

std::optional<Compare::Op> comparison_named(std::string_view name) {
  using enum Compare::Op;
  constexpr std::pair<std::string_view, Compare::Op> kNames[] = {
      {"==", kEq}, {"!=", kNe}, {"<", kLt},         {"<=", kLe}, {">", kGt},
      {">=", kGe}, {"is", kIs}, {"is not", kIsNot}, {"in", kIn}, {"not in", kNotIn}};
  for (const auto& [spelling, op] : kNames) {
    if (spelling == name) return op;
  }
  return std::nullopt;
}

}  // namespace

const Expr* Lowering::expression(const Item& item) {
  if (context_.depth >= kMaxTreeDepth) {
    return unknown<Expr>(item, "an expression is nested past the limit of 1,000 levels");
  }
  ++context_.depth;
  const Expr* lowered = any_expression(item);
  --context_.depth;
  return lowered;
}

const Expr* Lowering::any_expression(const Item& item) {
  const Items parts = item.children;
  const Span where = span(item);
  const auto part = [&](std::size_t index) { return expression(parts[index]); };
  const auto display = [&](Container container) {
    return make<Display>(where, container, each(parts, &Lowering::element));
  };
  switch (item.symbol) {
    case Symbol::kIdentifier:
      return make<Name>(where, text(item));
    case Symbol::kNumber:
    case Symbol::kString:
    case Symbol::kStrings:
    case Symbol::kNone:
    case Symbol::kTrue:
    case Symbol::kFalse:
    case Symbol::kEllipsis:
      return literal(item);
    case Symbol::kAttribute:
      return make<Attribute>(where, part(0), text(parts[1]));
    case Symbol::kSubscript:
      return subscript(item);
    case Symbol::kSlice:
      return slice(item);
    case Symbol::kCall:
      return make<Call>(where, part(0), arguments(parts[1]));
    case Symbol::kUnary:
      return make<Unary>(where, token_at(item.begin), part(0));
    case Symbol::kBinary:
      return make<Binary>(where, token_at(parts[0].end), part(0), part(1));
    case Symbol::kBoolean:
      return make<Logical>(where, token_at(parts[0].end) == "and", part(0), part(1));
    case Symbol::kComparison:
      return comparison(item);
    case Symbol::kConditional:
      return conditional(item);
    case Symbol::kLambda:
      return lambda(item);
    case Symbol::kWalrus:
      return make<Walrus>(where, text(parts[0]), part(1));
    case Symbol::kYield:
      context_.has_yield = true;
      return make<Yield>(where, parts.empty() ? nullptr : part(0),
                         !parts.empty() && code(item.begin, parts[0].begin) == "yield from");
    case Symbol::kType:
    case Symbol::kParenthesized:
      return element(parts[0]);
    case Symbol::kBareTuple:
      return tuple_or_one(item, parts);
    case Symbol::kTuple:
      // As a target, `(a)` is given to us as a tuple.
      return parts.empty() || has_comma(item, parts) ? display(Container::kTuple) : part(0);
    case Symbol::kList:
      return display(Container::kList);
    case Symbol::kSet:
      return display(Container::kSet);
    case Symbol::kDict:
      return make<Dict>(where, each(parts, &Lowering::dict_item));
    case Symbol::kListComprehension:
      return comprehension(item, Container::kList);
    case Symbol::kSetComprehension:
      return comprehension(item, Container::kSet);
    case Symbol::kDictComprehension:
      return comprehension(item, Container::kDict);
    case Symbol::kGenerator:
      return comprehension(item, Container::kGenerator);
    default:
      return unknown<Expr>(item, kInvalidSyntax);
  }
}

const Expr* Lowering::element(const Item& item) {
  const Expr* value = expression(item);
  return is_starred(item) ? make<Starred>(span_with_star(item), value) : value;
}

// For `items` that have commas between them and no brackets of their own.
const Expr* Lowering::tuple_or_one(const Item& parent, Items items) {
  if (!has_comma(parent, items) && !is_starred(items[0])) {
    return expression(items[0]);
  }
  Item all{.begin = items.front().begin, .end = items.back().end};
  if (code(all.end, parent.end).starts_with(',')) ++all.end;
  return make<Display>(span_with_star(all), Container::kTuple, each(items, &Lowering::element));
}

const Expr* Lowering::subscript(const Item& item) {
  return make<Subscript>(span(item), expression(item.children[0]),
                         tuple_or_one(item, item.children.subspan(1)));
}

const Expr* Lowering::slice(const Item& item) {
  std::array<const Expr*, 3> bounds{};
  std::size_t index = 0;
  std::uint32_t from = item.begin;
  for (const Item& bound : item.children) {
    index += static_cast<std::size_t>(std::ranges::count(code(from, bound.begin), ':'));
    bounds.at(index) = expression(bound);
    from = bound.end;
  }
  return make<Slice>(span(item), bounds[0], bounds[1], bounds[2]);
}

const Expr* Lowering::conditional(const Item& item) {
  const Items parts = item.children;
  // The grammar ends the walrus of `a := b if c else d` after `b`.
  const bool is_assigned = parts[0].symbol == Symbol::kWalrus;
  const Item& then = is_assigned ? parts[0].children[1] : parts[0];
  const Expr* value =
      make<Conditional>(span({.begin = then.begin, .end = item.end}), expression(parts[1]),
                        expression(then), expression(parts[2]));
  return is_assigned ? make<Walrus>(span(item), text(parts[0].children[0]), value) : value;
}

const Expr* Lowering::comparison(const Item& item) {
  std::vector<Compare::Op> ops;
  for (std::size_t i = 1; i < item.children.size(); ++i) {
    const auto op = comparison_named(code(item.children[i - 1].end, item.children[i].begin));
    if (!op) return unknown<Expr>(item, kInvalidSyntax);
    ops.push_back(*op);
  }
  return make<Compare>(span(item), each(item.children, &Lowering::expression),
                       context_.arena.copy(ops));
}

const Expr* Lowering::comprehension(const Item& item, Container container) {
  Dict::Item result{};
  if (container == Container::kDict) {
    result = dict_item(item.children[0]);
    // `{**each for each in dicts}` has no key to show.
    if (result.key == nullptr) result.key = make<Starred>(span(item.children[0]), result.value);
  } else {
    result.value = element(item.children[0]);
  }

  std::vector<Comprehension::Clause> clauses;
  for (Items rest = item.children.subspan(1); !rest.empty();) {
    const Item& loop = rest[0];
    std::vector<const Expr*> conditions;
    for (rest = rest.subspan(1); !rest.empty() && rest[0].symbol == Symbol::kIfClause;
         rest = rest.subspan(1)) {
      conditions.push_back(expression(rest[0].children[0]));
    }
    clauses.push_back({expression(loop.children[0]), tuple_or_one(loop, loop.children.subspan(1)),
                       context_.arena.copy(conditions)});
  }
  return make<Comprehension>(span(item), container, result.key, result.value,
                             context_.arena.copy(clauses));
}

const Expr* Lowering::lambda(const Item& item) {
  Function function{.name = "<lambda>", .offset = span(item).begin};
  if (item.children.size() > 1) function.parameters = parameters(item.children[0].children);
  const bool outer_has_yield = std::exchange(context_.has_yield, false);
  const Expr* value = expression(item.children.back());
  function.is_generator = std::exchange(context_.has_yield, outer_has_yield);
  function.body = block_of(make<Return>(value->span, value));
  return make<Lambda>(span(item), function);
}

Dict::Item Lowering::dict_item(const Item& item) {
  if (item.symbol != Symbol::kPair) return {nullptr, unknown<Expr>(item, kInvalidSyntax)};
  const Item& key = item.children[0];
  return {text(key).starts_with('*') ? nullptr : expression(key), expression(item.children[1])};
}

Argument Lowering::argument(const Item& item) {
  using enum Argument::Form;
  if (item.symbol == Symbol::kKeywordArgument) {
    return {kKeyword, text(item.children[0]), expression(item.children[1])};
  }
  if (item.symbol == Symbol::kDoubleStar) return {kDoubleStar, {}, expression(item.children[0])};
  return {is_starred(item) ? kStar : kPositional, {}, expression(item)};
}

std::span<const Argument> Lowering::arguments(const Item& item) {
  // A generator that is the only argument shares the call's parentheses.
  return each(item.symbol == Symbol::kArguments ? item.children : Items(&item, 1),
              &Lowering::argument);
}

std::span<const Parameter> Lowering::parameters(Items items) {
  using enum Parameter::Form;
  std::vector<Parameter> lowered;
  Parameter::Form plain_form = kPositional;
  for (const Item& item : items) {
    if (item.symbol == Symbol::kKeywordSeparator) plain_form = kKeywordOnly;
    if (item.symbol == Symbol::kKeywordSeparator || item.symbol == Symbol::kPositionalSeparator) {
      continue;
    }
    Parameter parameter{.form = plain_form};
    const Item* named = &item;
    if (item.symbol == Symbol::kTypedParameter || item.symbol == Symbol::kDefaultParameter) {
      named = item.children.data();
      if (item.children[1].symbol == Symbol::kType)
        parameter.annotation = expression(item.children[1]);
    }
    if (item.symbol == Symbol::kDefaultParameter) {
      parameter.default_value = expression(item.children.back());
    }
    if (named->symbol == Symbol::kDoubleStar) {
      parameter.form = kDoubleStar;
      named = named->children.data();
    } else if (is_starred(item)) {
      parameter.form = kStar;
      plain_form = kKeywordOnly;
    }
    if (named->symbol != Symbol::kIdentifier) report(extent(item).begin, kInvalidSyntax);
    parameter.name = text(*named);
    lowered.push_back(parameter);
  }
  return context_.arena.copy(lowered);
}

}  // namespace reprlint::syntax
