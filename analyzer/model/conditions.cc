#include "analyzer/model/conditions.h"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

#include "analyzer/model/names.h"
#include "analyzer/model/program.h"

namespace reprlint::model {
namespace {

using Numbers = std::vector<std::int64_t>;

// The numbers in `3` or `(3, 9)`; empty for anything else.
Numbers numbers_in(const syntax::Expr& expr) {
  const syntax::Expr* const alone = &expr;
  const auto* tuple = expr.as<syntax::Display>();
  Numbers numbers;
  for (const syntax::Expr* element :
       tuple != nullptr ? tuple->elements : syntax::Exprs(&alone, 1)) {
    const auto* number = element->as<syntax::Literal>();
    if (number == nullptr || number->type != syntax::Literal::Type::kInt) return {};
    numbers.push_back(number->number);
  }
  return numbers;
}

// The value of `sys.version_info`, or of its `[0]`, `.major` or `[:2]`.
Numbers version_in(const syntax::Expr& expr, workspace::PythonVersion version) {
  if (last_name(expr) == "version_info") return {version.major, version.minor, 0, 0};
  if (const auto* part = expr.as<syntax::Attribute>()) {
    if (last_name(*part->object) == "version_info" && part->name == "major") return {version.major};
  }
  const auto* part = expr.as<syntax::Subscript>();
  if (part == nullptr || last_name(*part->object) != "version_info") return {};
  if (numbers_in(*part->index) == Numbers{0}) return {version.major};
  const auto* slice = part->index->as<syntax::Slice>();
  if (slice != nullptr && slice->upper != nullptr && numbers_in(*slice->upper) == Numbers{2}) {
    return {version.major, version.minor};
  }
  return {};
}

std::optional<bool> compare_versions(const syntax::Compare& test,
                                     workspace::PythonVersion version) {
  if (test.ops.size() != 1) return std::nullopt;
  const Numbers left = version_in(*test.operands[0], version);
  const Numbers right = numbers_in(*test.operands[1]);
  if (left.empty() || right.empty()) return std::nullopt;
  return holds(test.ops[0], left <=> right);
}

std::optional<bool> decide(Site site, const syntax::Expr& test, int constants_left);

// Only a constant assigned once, unconditionally: one set under `try` records what happened.
std::optional<bool> decide_constant(Site site, std::string_view name, int constants_left) {
  const outline::Module& source = *site.module->source();
  const auto statements = source.scope().binding(name);
  if (constants_left == 0 || statements.size() != 1 || statements[0]->branch != nullptr ||
      !statements[0]->name.empty()) {
    return std::nullopt;
  }
  if (const auto* import = source.parse(*statements[0]).as<syntax::Import>()) {
    const auto alias = std::ranges::find(import->aliases, name, &syntax::Import::Alias::as_name);
    if (alias != import->aliases.end() && alias->name == "TYPE_CHECKING") return false;
  }
  const auto* assign = source.parse(*statements[0]).as<syntax::Assign>();
  if (assign == nullptr || assign->value == nullptr || assign->value->as<syntax::Literal>()) {
    return std::nullopt;
  }
  return decide(site, *assign->value, constants_left - 1);
}

std::optional<bool> decide(Site site, const syntax::Expr& test, int constants_left) {
  if (last_name(test) == "TYPE_CHECKING" || last_name(test) == "MYPY") return false;
  if (const auto* name = test.as<syntax::Name>()) {
    return decide_constant(site, name->id, constants_left);
  }
  if (const auto* literal = test.as<syntax::Literal>()) {
    if (literal->type == syntax::Literal::Type::kBool) return literal->number != 0;
  } else if (const auto* negation = test.as<syntax::Unary>(); negation && negation->op == "not") {
    if (const auto inner = decide(site, *negation->operand, constants_left)) return !*inner;
  } else if (const auto* logical = test.as<syntax::Logical>()) {
    const auto left = decide(site, *logical->left, constants_left);
    const auto right = decide(site, *logical->right, constants_left);
    if (left == !logical->is_and || right == !logical->is_and) return !logical->is_and;
    if (left && right) return logical->is_and;
  } else if (const auto* comparison = test.as<syntax::Compare>()) {
    return compare_versions(*comparison, site.module->program().python_version());
  }
  return std::nullopt;
}

}  // namespace

std::optional<bool> decide(Site site, const syntax::Expr& test) { return decide(site, test, 1); }

std::optional<bool> holds(syntax::Compare::Op op, std::strong_ordering order) {
  using enum syntax::Compare::Op;
  switch (op) {
    case kEq:
      return std::is_eq(order);
    case kNe:
      return std::is_neq(order);
    case kLt:
      return std::is_lt(order);
    case kLe:
      return std::is_lteq(order);
    case kGt:
      return std::is_gt(order);
    case kGe:
      return std::is_gteq(order);
    default:
      return std::nullopt;
  }
}

}  // namespace reprlint::model
