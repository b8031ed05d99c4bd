#include "analyzer/flow/state/heap.h"

#include <algorithm>

namespace reprlint::flow {
namespace {

constexpr std::size_t kMaxText = 256;
constexpr int kMaxJoinDepth = 2;
constexpr std::size_t kMaxQuotes = 8;

Trait trait_of(const Value& value) {
  if (exactly<Text>(value)) return Trait::kText;
  if (exactly<Int>(value)) return Trait::kNumber;
  const auto* unknown = as<Unknown>(value);
  return unknown != nullptr ? unknown->trait : Trait::kNone;
}

// The part of a value whose methods are worth following once it is no longer certain.
Value worth_following(const Value& value) {
  if (const auto* unknown = as<Unknown>(value)) {
    return unknown->instances.size() == 1 ? unknown->instances.front() : unknown->likely;
  }
  const auto* collection = as<Collection>(value);
  const bool is_worth_it = as<Instance>(value) || as<Closure>(value) || as<Bound>(value) ||
                           (collection != nullptr && collection->items().grows_with.is_data());
  return is_worth_it ? value : Value();
}

}  // namespace

Text Heap::keep(Text text) {
  const std::span<const char> kept = copy(std::span(text));
  return {kept.data(), kept.size()};
}

Value Heap::text(Text text) {
  if (text.size() > kMaxText) return unknown({}, Trait::kText);
  return keep(text);
}

Collection* Heap::collection(Container container, Items* contents) {
  return make(Collection{container, {contents != nullptr ? contents : items()}});
}

Collection* Heap::tuple(std::span<const Value> values) {
  const std::span<Item> known = array<Item>(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) known[i].value = values[i];
  return collection(Container::kTuple, make(Items{known}));
}

Value Heap::join(const Value& a, const Value& b, bool is_data) {
  if (!is_set(a)) return b;
  if (!is_set(b) || same(a, b)) return a;
  if (as<Items>(a) && as<Items>(b)) return join(*as<Items>(a), *as<Items>(b), is_data);
  const auto* left = as<Collection>(a);
  const auto* right = as<Collection>(b);
  if (left && right && left->container == right->container && join_depth_ < kMaxJoinDepth) {
    ++join_depth_;
    Items* contents = join(left->items(), right->items(), is_data);
    --join_depth_;
    return collection(left->container, contents);
  }
  return join_as_unknown(a, b, is_data);
}

Quotes Heap::join(Quotes a, Quotes b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  std::vector<Quote> both(a.begin(), a.end());
  for (const Quote& quote : b) {
    if (both.size() < kMaxQuotes && std::ranges::count(a, quote.path, &Quote::path) == 0)
      both.push_back(quote);
  }
  return copy<Quote>(both);
}

Value Heap::for_junction(const Value& value) {
  if (quotes_of(value).empty() || is_known_empty(*as<Unknown>(value)) != false) return value;
  Unknown* untested = make(*as<Unknown>(value));
  untested->truth = nullptr;
  untested->is_negated = false;
  untested->questions = nullptr;
  return untested;
}

// After `if password: password = "***"`, the path that kept the value is the one where it is empty.
// After `if is_secret(key): value = "***"`, a test that was lost may be what picks it out.
Quotes Heap::quotes_past_join(const Value& value, bool is_data) {
  const Quotes quotes = quotes_of(value);
  if (quotes.empty()) return quotes;
  const Unknown& unknown = *as<Unknown>(value);
  bool was_tested = unknown.truth != nullptr;
  for (const Question* asked = unknown.questions; asked != nullptr; asked = asked->next)
    was_tested |= asked->about == "is" && is_none(asked->operand);
  return was_tested || (!is_data && quotes.front().frame == nullptr) ? Quotes() : quotes;
}

Value Heap::join_as_unknown(const Value& a, const Value& b, bool is_data) {
  const auto is_lost = [](const Value& v) { return as<Unknown>(v) && !origin_of(v).is_data(); };
  const auto origin = [](const Value& v) { return as<Unknown>(v) ? origin_of(v) : Origin{}; };
  const bool a_tells_more = origin(a).relation >= origin(b).relation;
  Unknown* joined = unknown(origin(a_tells_more ? a : b));
  if (!joined->origin.is_data() && is_data && !is_lost(a) && !is_lost(b)) {
    joined->origin.relation = Origin::Relation::kDerived;
  }
  const bool keeps_trait = trait_of(a) == trait_of(b) || joined->origin.field != nullptr;
  if (keeps_trait) joined->trait = trait_of(a_tells_more ? a : b);
  joined->quotes = join(quotes_past_join(a, is_data), quotes_past_join(b, is_data));
  const auto* first = as<Unknown>(a);
  const bool has_class =
      first != nullptr && first->type != nullptr && !first->type->classes.empty();
  joined->likely =
      is_set(worth_following(a)) || has_class ? worth_following(a) : worth_following(b);
  for (const Unknown* side : {as<Unknown>(b), as<Unknown>(a)}) {
    if (side == nullptr) continue;
    if (side->annotation != nullptr) joined->annotation = side->annotation;
    if (side->type != nullptr && side->type->is_known()) joined->type = side->type;
    if (!side->library_type.empty()) joined->library_type = side->library_type;
  }
  return joined;
}

Items* Heap::join(const Items& a, const Items& b, bool is_data) {
  std::vector<Item> known;
  known.reserve(a.known.size() + b.known.size());
  Value rest = join(a.rest, b.rest, is_data);
  const Items& longer = a.known.size() >= b.known.size() ? a : b;
  const Items& shorter = &longer == &a ? b : a;
  if (!longer.known.empty() && is_set(longer.known.front().key)) {
    // A key that either path has is taken to be there.
    known.assign(longer.known.begin(), longer.known.end());
    for (const Item& item : shorter.known) {
      // The two usually agree up to the last few keys.
      const auto has_key = [&](const Item& other) { return same(other.key, item.key); };
      auto match = known.begin() + (&item - shorter.known.data());
      if (!has_key(*match)) match = std::ranges::find_if(known, has_key);
      if (match == known.end()) {
        known.push_back(item);
      } else {
        match->value = join(match->value, item.value, is_data);
      }
    }
  } else {
    for (std::size_t i = 0; i < longer.known.size(); ++i) {
      if (i < shorter.known.size()) {
        known.push_back({{}, join(longer.known[i].value, shorter.known[i].value, is_data)});
      } else {
        rest = join(rest, longer.known[i].value, is_data);
      }
    }
  }
  return items(known, rest, a.grows_with.is_data() ? a.grows_with : b.grows_with);
}

}  // namespace reprlint::flow
