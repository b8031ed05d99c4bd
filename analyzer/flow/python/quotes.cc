#include "analyzer/flow/python/quotes.h"

#include <string>
#include <vector>

#include "analyzer/fields/credentials.h"
#include "analyzer/flow/python/fields.h"

namespace reprlint::flow {

void quote_if_credential(Machine& m, Unknown& value, const model::Class& cls, Text name,
                         Text path) {
  if (!m.is_subject_built() || path.empty() || !fields::names_credential(cls, name)) return;
  value.quotes = {m.heap.make(Quote{m.heap.keep(path), value.type}), 1};
}

Unknown* quote_item(Machine& m, Unknown* item, const Origin& holder, const Value& key) {
  const auto name = exactly<Text>(key);
  if (!name || holder.relation != Origin::Relation::kIs || !m.is_subject_built()) return item;
  const std::string path = std::string(holder.path) + "[\"" + std::string(*name) + "\"]";
  quote_if_credential(m, *item, *m.subject->cls, *name, path);
  return item;
}

Quotes quotes_in_text(Machine& m, const Value& value, int depth_left) {
  if (const auto* collection = as<Collection>(value)) {
    if (depth_left == 0 || !m.is_subject_built()) return {};
    const Items& items = items_to_visit(m, *collection);
    Quotes all = quotes_in_text(m, items.rest, 0);
    for (const Item& item : items.known)
      all = m.heap.join(all, quotes_in_text(m, item.value, depth_left - 1));
    return all;
  }
  if (quotes_of(value).empty() || is_known_empty(*as<Unknown>(value)) == true) return {};
  std::vector<Quote> quotes;
  for (const Quote& quote : quotes_of(value)) {
    if (quote.frame != nullptr) {
      quotes.push_back(quote);
    } else if (m.doubt().guesses == 0) {  // a test that was lost may be `if not is_secret(key):`
      quotes.push_back({quote.path, quote.type, m.frame, m.frame->at});
    }
  }
  return m.heap.copy<Quote>(quotes);
}

Unknown* with_same_text(Machine& m, Unknown* result, const Value& receiver) {
  std::vector<Quote> quotes(quotes_of(receiver).begin(), quotes_of(receiver).end());
  for (Quote& quote : quotes) quote.type = nullptr;  // it is text now, even if it was a `SecretStr`
  result->quotes = m.heap.copy<Quote>(quotes);
  return result;
}

}  // namespace reprlint::flow
