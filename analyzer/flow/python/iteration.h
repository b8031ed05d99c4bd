#pragma once

#include <functional>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// What iterating over the value would yield. Nothing counts as visited yet.
const Items& iterate(Machine& m, const Value& value);

// The same, for code that goes through every item.
const Items& visit_all(Machine& m, const Value& value);

// Runs `body` for each known item, and perhaps once more for the rest.
void for_each(Machine& m, const Items& items, const std::function<void(const Value&)>& body);

// An iterator over the results of `transform`, which grows as `items` does.
Value map_items(Machine& m, const Items& items,
                const std::function<Value(const Value&)>& transform);

// An iterator over a bounded number of the items.
Value first_items(Machine& m, const Items& items);

// Notes that an item is taken from the value, if it is an iterator that the subject holds.
void note_consumption(Machine& m, const Origin& iterator);

}  // namespace reprlint::flow
