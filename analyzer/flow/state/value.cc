#include "analyzer/flow/state/value.h"

#include <algorithm>

namespace reprlint::flow {

Value Arguments::keyword(Text name) const {
  const auto found = std::ranges::find(keywords, name, &Keyword::name);
  return found != keywords.end() ? found->value : Value();
}

Arguments Arguments::drop_first() const {
  return {positional.empty() ? positional : positional.subspan(1), keywords, more};
}

bool are_equal_tuples(const Collection& a, const Collection& b, int depth_left) {
  if (a.container != Container::kTuple || b.container != Container::kTuple) return false;
  const auto are_equal = [depth_left](const Item& x, const Item& y) {
    const auto* left = as<Collection>(x.value);
    const auto* right = as<Collection>(y.value);
    return x.value == y.value ||
           (left && right && depth_left > 1 && are_equal_tuples(*left, *right, depth_left - 1));
  };
  return a.items().is_complete() && b.items().is_complete() &&
         std::ranges::equal(a.items().known, b.items().known, are_equal);
}

std::optional<bool> is_known_empty(const Unknown& unknown) {
  if (const auto belief = unknown.believed()) return !*belief;
  for (const Question* asked = unknown.questions; asked != nullptr; asked = asked->next) {
    if (asked->about == "is" && is_none(asked->operand)) return exactly<bool>(asked->answer.value);
  }
  return std::nullopt;
}

Origin origin_of(const Value& value) {
  if (const auto* unknown = as<Unknown>(value)) return unknown->origin;
  if (const auto* instance = as<Instance>(value)) return instance->origin;
  const auto* collection = as<Collection>(value);
  if (collection == nullptr) return {};
  if (collection->owner != nullptr) return collection->owner->origin.derived();
  const auto* rest = as<Unknown>(collection->items().rest);
  return rest != nullptr ? rest->origin.derived() : Origin{};
}

}  // namespace reprlint::flow
