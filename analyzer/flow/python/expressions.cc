#include "analyzer/flow/python/expressions.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/conditions.h"
#include "analyzer/flow/python/formatting.h"
#include "analyzer/flow/python/iteration.h"
#include "analyzer/flow/python/variables.h"
#include "analyzer/flow/state/junction.h"
#include "analyzer/model/names.h"

namespace reprlint::flow {
namespace {

using Relation = Origin::Relation;

Value evaluate_literal(Machine& m, const syntax::Literal& literal) {
  switch (literal.type) {
    case syntax::Literal::Type::kNone:
      return None();
    case syntax::Literal::Type::kBool:
      return literal.number != 0;
    case syntax::Literal::Type::kInt:
      return literal.number;
    case syntax::Literal::Type::kStr:
      return literal.text;
    case syntax::Literal::Type::kBytes:
      return m.heap.unknown({}, Trait::kText);
    default:
      return m.heap.unknown({}, Trait::kNumber);
  }
}

Value evaluate_formatted(Machine& m, const syntax::FormattedString& string) {
  TextBuilder result;
  for (const syntax::Expr* part : string.parts) {
    const auto* hole = part->as<syntax::Interpolation>();
    const Value value = evaluate(m, hole != nullptr ? *hole->value : *part);
    m.frame->at = part->span;
    const bool formats = hole != nullptr && !string.is_template;
    result.add(formats ? interpolate(m, value, hole->conversion, hole->has_format_spec) : value);
  }
  return result.finish(m);
}

Value asked_as(Text name, const Value& answer) {
  if (auto* unknown = as<Unknown>(answer)) unknown->asked_as = name;
  return answer;
}

Value evaluate_call(Machine& m, const syntax::Call& expr) {
  using Form = syntax::Argument::Form;
  const Value callee = evaluate(m, *expr.callee);
  std::pmr::vector<Value> positional(m.heap.memory());
  std::pmr::vector<Keyword> keywords(m.heap.memory());
  positional.reserve(expr.arguments.size());
  Value more;
  bool is_past_unknown_star = false;
  for (const syntax::Argument& argument : expr.arguments) {
    const Value value = evaluate(m, *argument.value);
    if (argument.form == Form::kKeyword) {
      keywords.push_back({argument.keyword, value});
    } else if (argument.form == Form::kPositional) {
      if (!is_past_unknown_star) positional.push_back(value);
    } else if (argument.form == Form::kStar) {
      const Items& items = iterate(m, value);
      for (const Item& item : items.known) positional.push_back(item.value);
      is_past_unknown_star |= !items.is_complete();
      more = m.heap.join(more, items.rest, false);
    } else if (const auto* dict = as<Collection>(value); dict != nullptr && is_complete(*dict)) {
      for (const Item& item : dict->items().known) {
        if (const auto name = exactly<Text>(item.key)) keywords.push_back({*name, item.value});
      }
    } else if (!is_set(more)) {
      more = m.heap.unknown(origin_of(value).derived());
    }
  }
  m.frame->at = expr.span;
  return asked_as(model::last_name(*expr.callee), call(m, callee, {positional, keywords, more}));
}

Value evaluate_unary(Machine& m, const syntax::Unary& unary) {
  const Value operand = evaluate(m, *unary.operand);
  if (unary.op == "not") return negate(m, operand);
  if (unary.op != "-") return m.heap.unknown(origin_of(operand).derived());
  if (const auto number = exactly<Int>(operand)) return -*number;
  return m.heap.unknown(origin_of(operand).as(Relation::kPart), Trait::kNumber);
}

Value evaluate_logical(Machine& m, const syntax::Logical& logical) {
  Junction junction(m);
  const Value left = evaluate(m, *logical.left);
  const Split paths = split(m, left);
  junction.run(logical.is_and ? paths.no : paths.yes, [&] { return left; });
  junction.run(logical.is_and ? paths.yes : paths.no, [&] { return evaluate(m, *logical.right); });
  return junction.merge();
}

Value evaluate_compare(Machine& m, const syntax::Compare& chain) {
  Value left = evaluate(m, *chain.operands[0]);
  Value result = true;
  for (std::size_t i = 0; i < chain.ops.size() && result != Value(false); ++i) {
    const Value right = evaluate(m, *chain.operands[i + 1]);
    m.frame->at = chain.span;
    const Value link = compare(m, chain.ops[i], left, right);
    if (result == Value(true) || link == Value(false)) result = link;
    left = right;
  }
  return result;
}

Value evaluate_conditional(Machine& m, const syntax::Conditional& conditional) {
  Junction junction(m);
  const Split paths = split(m, *conditional.test);
  junction.run(paths.yes, [&] { return evaluate(m, *conditional.then); });
  junction.run(paths.no, [&] { return evaluate(m, *conditional.otherwise); });
  return junction.merge();
}

Value evaluate_display(Machine& m, const syntax::Display& display) {
  ItemsBuilder items(m, display.container);
  for (const syntax::Expr* element : display.elements) {
    if (const auto* starred = element->as<syntax::Starred>()) {
      items.add_all(visit_all(m, evaluate(m, *starred->value)));
    } else {
      items.add(evaluate(m, *element));
    }
  }
  return items.finish();
}

Value evaluate_dict(Machine& m, const syntax::Dict& dict) {
  ItemsBuilder items(m, Container::kDict);
  for (const auto& item : dict.items) {
    if (item.key == nullptr) {
      items.add_pairs(evaluate(m, *item.value));
      continue;
    }
    const Value key = evaluate(m, *item.key);
    items.add(key, evaluate(m, *item.value));
  }
  return items.finish();
}

void run_clauses(Machine& m, const syntax::Comprehension& expr, std::size_t index,
                 Collection& result, Origin& grows_with) {
  if (index == expr.clauses.size()) {
    const Value key = expr.key != nullptr ? evaluate(m, *expr.key) : Value();
    return insert(m, result, key, evaluate(m, *expr.element));
  }
  const auto& clause = expr.clauses[index];
  const Value iterable = evaluate(m, *clause.iterable);
  m.frame->at = clause.iterable->span;
  const bool is_lazy = expr.container == Container::kGenerator;
  const Items& items = is_lazy ? iterate(m, iterable) : visit_all(m, iterable);
  if (items.grows_with.is_data()) grows_with = items.grows_with;
  for_each(m, items, [&](const Value& element) {
    assign(m, *clause.target, element);
    Junction next(m);
    for (const syntax::Expr* condition : clause.conditions) {
      const Split paths = split(m, *condition);
      next.run(paths.no, [] { return Value(); });
      if (paths.yes) m.resume(*paths.yes);
    }
    run_clauses(m, expr, index + 1, result, grows_with);
    next.arrive();
    next.merge();
  });
}

// A generator expression runs at once too, but its items count as visited only when it is consumed.
Value evaluate_comprehension(Machine& m, const syntax::Comprehension& expr) {
  Collection* result = m.heap.collection(expr.container);
  Origin grows_with;
  {
    const InnerScope scope(m, expr);
    run_clauses(m, expr, 0, *result, grows_with);
  }
  const Items& items = result->items();
  return m.heap.collection(expr.container, m.heap.items(items.known, items.rest, grows_with));
}

Value evaluate_yield(Machine& m, const syntax::Yield& yield) {
  const Value value = yield.value != nullptr ? evaluate(m, *yield.value) : None();
  Collection* yielded = m.frame->yielded;
  if (yielded == nullptr) return None();
  m.frame->at = yield.span;
  if (!yield.is_from) {
    insert(m, *yielded, {}, value);
  } else {
    const Items& items = iterate(m, value);
    if (items.grows_with.is_data()) m.frame->yields_grow_with = items.grows_with;
    extend(m, *yielded, items);
  }
  return m.heap.unknown();
}

Value evaluate_slice(Machine& m, const syntax::Slice& slice) {
  const auto part = [&](const syntax::Expr* expr) { return expr ? evaluate(m, *expr) : None(); };
  return m.heap.make(Slice{part(slice.lower), part(slice.upper), part(slice.step)});
}

Value dispatch(Machine& m, const syntax::Expr& expr) {
  using enum syntax::ExprKind;
  switch (expr.kind) {
    case kName:
      return read_variable(m, expr.as<syntax::Name>()->id);
    case kLiteral:
      return evaluate_literal(m, *expr.as<syntax::Literal>());
    case kFormattedString:
      return evaluate_formatted(m, *expr.as<syntax::FormattedString>());
    case kSlice:
      return evaluate_slice(m, *expr.as<syntax::Slice>());
    case kCall:
      return evaluate_call(m, *expr.as<syntax::Call>());
    case kUnary:
      return evaluate_unary(m, *expr.as<syntax::Unary>());
    case kLogical:
      return evaluate_logical(m, *expr.as<syntax::Logical>());
    case kCompare:
      return evaluate_compare(m, *expr.as<syntax::Compare>());
    case kConditional:
      return evaluate_conditional(m, *expr.as<syntax::Conditional>());
    case kLambda:
      return make_closure(m, expr.as<syntax::Lambda>()->function);
    case kDisplay:
      return evaluate_display(m, *expr.as<syntax::Display>());
    case kDict:
      return evaluate_dict(m, *expr.as<syntax::Dict>());
    case kComprehension:
      return evaluate_comprehension(m, *expr.as<syntax::Comprehension>());
    case kYield:
      return evaluate_yield(m, *expr.as<syntax::Yield>());
    case kAttribute: {
      const auto& attribute = *expr.as<syntax::Attribute>();
      const Value object = evaluate(m, *attribute.object);
      m.frame->at = expr.span;
      return asked_as(attribute.name, get_attribute(m, object, attribute_name(m, attribute)));
    }
    case kSubscript: {
      const Value object = evaluate(m, *expr.as<syntax::Subscript>()->object);
      if (as<const model::Class>(object)) return object;  // a generic alias
      const Value index = evaluate(m, *expr.as<syntax::Subscript>()->index);
      m.frame->at = expr.span;
      return get_item(m, object, index);
    }
    case kBinary: {
      const Value left = evaluate(m, *expr.as<syntax::Binary>()->left);
      const Value right = evaluate(m, *expr.as<syntax::Binary>()->right);
      m.frame->at = expr.span;
      return apply_operator(m, expr.as<syntax::Binary>()->op, left, right);
    }
    case kWalrus: {
      const Value value = evaluate(m, *expr.as<syntax::Walrus>()->value);
      write_variable(m, expr.as<syntax::Walrus>()->name, value);
      return value;
    }
    default:
      return m.heap.unknown();
  }
}

std::optional<Int> apply_to_integers(Text op, Int left, Int right) {
  constexpr Int kLarge = 1 << 30;
  if (std::abs(left) > kLarge || std::abs(right) > kLarge) return std::nullopt;
  if (op == "+") return left + right;
  if (op == "-") return left - right;
  if (op == "*") return left * right;
  return std::nullopt;
}

}  // namespace

Value evaluate(Machine& m, const syntax::Expr& expr) {
  if (!m.is_live()) return {};
  const Machine::Step step(m);
  const Value value = dispatch(m, expr);
  return is_set(value) || !m.is_live() ? value : m.heap.unknown();
}

Value apply_operator(Machine& m, Text op, const Value& left, const Value& right) {
  if (!m.is_live()) return {};
  if (op == "%" && exactly<Text>(left)) return format_percent(m, *exactly<Text>(left), right);
  if (exactly<Int>(left) && exactly<Int>(right)) {
    if (const auto result = apply_to_integers(op, *exactly<Int>(left), *exactly<Int>(right))) {
      return *result;
    }
  }
  const auto is_cut = [](const Value& v) { return as<Unknown>(v) && as<Unknown>(v)->cut_from; };
  const auto is_text = [](const Value& v) { return exactly<Text>(v) || !quotes_of(v).empty(); };
  if (op == "+" && (is_text(left) || is_text(right) || (is_cut(left) && is_cut(right)))) {
    TextBuilder sum;
    sum.add(left);
    sum.add(right);
    return sum.finish(m);
  }
  const auto* collection = as<Collection>(left) ? as<Collection>(left) : as<Collection>(right);
  if (collection != nullptr && (op == "+" || op == "|") && !as<Instance>(left) &&
      !as<Instance>(right)) {
    ItemsBuilder both(m, collection->container);
    for (const Value& operand : {left, right}) {
      collection->container == Container::kDict ? both.add_pairs(operand)
                                                : both.add_all(iterate(m, operand));
    }
    return both.finish();
  }
  // Arithmetic on a length still grows with it, and on a bounded number is still bounded.
  const Origin first = origin_of(left);
  const Origin second = origin_of(right);
  for (const Origin& origin : {first, second}) {
    if (origin.relation == Relation::kLength && op != "%") return m.heap.unknown(origin);
  }
  const Origin& origin = first.is_data() ? first : second;
  return m.heap.unknown(origin.relation == Relation::kPart ? origin : origin.derived());
}

Text attribute_name(Machine& m, const syntax::Attribute& attribute) {
  if (!attribute.name.starts_with("__") || attribute.name.ends_with("__")) return attribute.name;
  return m.heap.keep(model::mangle(attribute.name, m.frame->owner));
}

}  // namespace reprlint::flow
