#include "analyzer/flow/value.h"

#include <algorithm>

namespace reprlint::flow {
namespace {

bool same(const Value& a, const Value& b, int depth_left) {
  if (a == b) return true;
  const auto* left = as<Collection>(a);
  const auto* right = as<Collection>(b);
  if (left == nullptr || right == nullptr || depth_left == 0) return false;
  if (left->container != Container::kTuple || right->container != Container::kTuple) return false;
  return left->items().is_complete() && right->items().is_complete() &&
         std::ranges::equal(left->items().known, right->items().known, [&](auto& x, auto& y) {
           return same(x.value, y.value, depth_left - 1);
         });
}

}  // namespace

Value Arguments::keyword(Text name) const {
  const auto found = std::ranges::find(keywords, name, &Keyword::name);
  return found != keywords.end() ? found->value : Value();
}

Arguments Arguments::drop_first() const {
  return {positional.empty() ? positional : positional.subspan(1), keywords, more};
}

bool same(const Value& a, const Value& b) { return same(a, b, 2); }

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
