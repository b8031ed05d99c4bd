#include "analyzer/flow/python/conditions.h"

#include <utility>

#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/collaborators.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/expressions.h"
#include "analyzer/flow/state/junction.h"
#include "analyzer/model/conditions.h"

namespace reprlint::flow {
namespace {

using Op = syntax::Compare::Op;
using Relation = Origin::Relation;

Cell& truth_cell(Machine& m, Unknown& unknown) {
  if (unknown.truth == nullptr) unknown.truth = m.heap.make(Cell{{}, Cell::Use::kBelief});
  return *unknown.truth;
}

Question* find_question(const Unknown& subject, Text about, const Value& operand) {
  Question* asked = subject.questions;
  while (asked != nullptr && (asked->about != about || !same(asked->operand, operand)))
    asked = asked->next;
  return asked;
}

Cell& answer_cell(Machine& m, Unknown& subject, Text about, const Value& operand) {
  if (Question* asked = find_question(subject, about, operand)) return asked->answer;
  subject.questions =
      m.heap.make(Question{about, operand, {{}, Cell::Use::kBelief}, subject.questions});
  return subject.questions->answer;
}

Value truth_of_instance(Machine& m, Instance& instance) {
  for (const Text method : {"__bool__", "__len__"}) {
    if (const auto result = call_special(m, instance, method)) return truth_of(m, *result);
  }
  return is_set(instance.contents) ? truth_of(m, instance.contents) : Value(true);
}

Value is_identical(Machine& m, const Value& left, const Value& right) {
  if (left == right) return true;
  Unknown* unknown = as<Unknown>(left) ? as<Unknown>(left) : as<Unknown>(right);
  if (unknown == nullptr) {
    const bool is_opaque = as<const model::External>(left) || as<const model::External>(right);
    const bool is_settled = !is_opaque || is_none(left) || is_none(right);
    return is_settled ? Value(false) : m.heap.unknown();
  }
  const Value& other = as<Unknown>(left) ? right : left;
  const bool is_something = unknown->believed() == true || unknown->native_owner != nullptr ||
                            (unknown->trait != Trait::kNone && unknown->origin.field == nullptr);
  if (is_none(other) && is_something) return false;
  return ask(m, *unknown, "is", other);
}

Value is_equal(Machine& m, const Value& left, const Value& right) {
  if (auto* instance = as<Instance>(left); instance != nullptr && instance == m.subject) {
    if (const auto result = call_special(m, *instance, "__eq__", {right})) return *result;
  }
  if (same(left, right)) return true;
  if (is_missing_name(left) || is_missing_name(right)) {
    if (const auto other = exactly<Text>(is_missing_name(left) ? right : left)) {
      m.notes.names_compared.push_back(*other);
    }
    return false;
  }
  if (auto* unknown = as<Unknown>(left)) return ask(m, *unknown, "==", right);
  if (auto* unknown = as<Unknown>(right)) return ask(m, *unknown, "==", left);
  const auto is_plain = [](const Value& v) { return is_constant(v) || as<const model::Class>(v); };
  if (is_plain(left) && is_plain(right)) return false;
  return m.heap.unknown(origin_of(left).derived());
}

// `len(rows) > 20`, but not `len(rows) > 0`.
bool checks_size(const Value& size, const Value& limit) {
  const Relation relation = origin_of(size).relation;
  return as<Unknown>(size) && (relation == Relation::kLength || relation == Relation::kDerived) &&
         exactly<Int>(limit).value_or(3) > 2;
}

Value is_ordered(Machine& m, Op op, const Value& left, const Value& right) {
  if (exactly<Int>(left) && exactly<Int>(right)) {
    return *model::holds(op, *exactly<Int>(left) <=> *exactly<Int>(right));
  }
  if (checks_size(left, right)) m.notes.sizes_compared.push_back(origin_of(left));
  if (checks_size(right, left)) m.notes.sizes_compared.push_back(origin_of(right));
  const Origin first = origin_of(left);
  const Origin second = origin_of(right);
  const Origin& origin = first.relation >= second.relation ? first : second;
  return m.heap.unknown(origin.relation == Relation::kLength ? origin : origin.derived());
}

Split split_logical(Machine& m, const syntax::Logical& test) {
  Junction decided(m);
  const auto nothing = [] { return Value(); };
  Split left = split(m, *test.left);
  if (!test.is_and) std::swap(left.yes, left.no);
  Split right;
  if (left.yes) {
    m.resume(*left.yes);
    right = split(m, *test.right);
    if (!test.is_and) std::swap(right.yes, right.no);
  }
  decided.run(left.no, nothing);
  decided.run(right.no, nothing);
  Split both{right.yes, decided.merge_aside()};
  if (!test.is_and) std::swap(both.yes, both.no);
  return both;
}

}  // namespace

Value ask(Machine& m, Unknown& subject, Text about, const Value& operand) {
  Cell& answer = answer_cell(m, subject, about, operand);
  if (is_set(answer.value)) return answer.value;
  const Origin origin = subject.origin.is_data() ? subject.origin : origin_of(operand);
  Unknown* result = m.heap.unknown(origin.derived());
  result->truth = &answer;
  return result;
}

bool was_asked(const Unknown& subject, Text about, const Value& operand) {
  return find_question(subject, about, operand) != nullptr;
}

Value truth_of(Machine& m, const Value& value) {
  if (!m.is_live()) return {};
  if (is_none(value)) return false;
  if (exactly<bool>(value)) return value;
  if (const auto number = exactly<Int>(value)) return *number != 0;
  if (const auto text = exactly<Text>(value)) return !text->empty();
  if (auto* unknown = as<Unknown>(value)) {
    if (const auto belief = unknown->believed()) return *belief;
    const bool was_none = unknown->questions != nullptr &&
                          answer_cell(m, *unknown, "is", None()).value == Value(true);
    if (was_none) return false;
    follow_special(m, *unknown, {"__bool__", "__len__"});
    return value;
  }
  if (auto* instance = as<Instance>(value)) {
    const Machine::Step step(m);
    return truth_of_instance(m, *instance);
  }
  if (const auto* collection = as<Collection>(value)) {
    if (!collection->items().known.empty()) return true;
    if (is_complete(*collection)) return false;
    return m.heap.unknown(origin_of(value));
  }
  return as<const model::External>(value) ? m.heap.unknown() : Value(true);
}

Value negate(Machine& m, const Value& value) {
  const Value truth = truth_of(m, value);
  auto* unknown = as<Unknown>(truth);
  if (unknown == nullptr) return is_set(truth) ? Value(truth == Value(false)) : truth;
  Unknown* opposite = m.heap.unknown(unknown->origin.derived());
  opposite->truth = &truth_cell(m, *unknown);
  opposite->is_negated = !unknown->is_negated;
  return opposite;
}

Value compare(Machine& m, Op op, const Value& left, const Value& right) {
  if (!m.is_live()) return {};
  switch (op) {
    case Op::kEq:
      return is_equal(m, left, right);
    case Op::kNe:
      return negate(m, is_equal(m, left, right));
    case Op::kIs:
      return is_identical(m, left, right);
    case Op::kIsNot:
      return negate(m, is_identical(m, left, right));
    case Op::kIn:
      return contains(m, right, left);
    case Op::kNotIn:
      return negate(m, contains(m, right, left));
    default:
      return is_ordered(m, op, left, right);
  }
}

Split split(Machine& m, const Value& value) {
  const Value truth = truth_of(m, value);
  if (!m.is_live()) return {};
  Split paths;
  if (auto* unknown = as<Unknown>(truth)) {
    if (!unknown->asked_as.empty()) m.notes.tested.emplace_back(unknown->asked_as, unknown);
    const Path start = Junction(m).branch(unknown->origin.is_data());
    for (const bool holds : {true, false}) {
      m.resume(start);
      m.store.set(truth_cell(m, *unknown), holds != unknown->is_negated);
      (holds ? paths.yes : paths.no) = m.path();
    }
  } else {
    (truth == Value(true) ? paths.yes : paths.no) = m.path();
  }
  m.abandon();
  return paths;
}

Split split(Machine& m, const syntax::Expr& test) {
  if (!m.is_live()) return {};
  const Machine::Step step(m);
  if (const auto* logical = test.as<syntax::Logical>()) return split_logical(m, *logical);
  if (const auto* unary = test.as<syntax::Unary>(); unary != nullptr && unary->op == "not") {
    const Split inner = split(m, *unary->operand);
    return {inner.no, inner.yes};
  }
  const Value value = evaluate(m, test);
  m.frame->at = test.span;
  return split(m, value);
}

}  // namespace reprlint::flow
