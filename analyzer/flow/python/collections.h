// Lists, tuples, sets and dicts, and the operators that any value may answer as one.
#pragma once

#include <memory_resource>
#include <vector>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Whether it holds nothing but its known items.
bool is_complete(const Collection& collection);

const Item* find_key(const Items& items, const Value& key);

class ItemsBuilder {
 public:
  ItemsBuilder(Machine& m, Container container, const Items& start = {});

  void add(const Value& value) { add(is_keyed() ? value : Value(), value); }
  void add(const Value& key, const Value& value);
  void add_all(const Items& items);
  void add_pairs(const Value& mapping);

  Items* items() { return m_->heap.items(known_, rest_, grows_with_); }
  Collection* finish() { return m_->heap.collection(container_, items()); }

 private:
  [[nodiscard]] bool is_keyed() const {
    return container_ == Container::kDict || container_ == Container::kSet;
  }

  Machine* m_;
  Container container_;
  std::vector<Item> known_;
  Value rest_;
  Origin grows_with_;
};

Collection* copy_of(Machine& m, const Collection& collection);

// Replaces the contents on the current path.
void update(Machine& m, Collection& collection, Items* contents);

// `key` is Unset except for a dict. An Unset value removes the key.
void insert(Machine& m, Collection& collection, const Value& key, const Value& value);
void extend(Machine& m, Collection& collection, const Items& items);

Value length(Machine& m, const Value& value);
Value contains(Machine& m, const Value& container, const Value& element);
Value get_item(Machine& m, const Value& object, const Value& index);

// `dict.__getitem__(instance, index)`, for an instance that has `contents`.
Value get_native_item(Machine& m, Instance& instance, const Value& index);

// An Unset value deletes.
void set_item(Machine& m, const Value& object, const Value& key, const Value& value);

}  // namespace reprlint::flow
