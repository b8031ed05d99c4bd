// The fields of a built instance, whose values are known only from fields::Field.
#pragma once

#include <vector>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// The value that the field had before the walk. Each call gives the same Unknown.
Unknown* assumed_field(Machine& m, Instance& instance, Text name);

// Whether the field is in the instance's `__dict__`: true, or unsettled.
Value is_field_set(Machine& m, Instance& instance, Text name);

// Whether that was asked of an assumed field, and so the walk has gone both ways.
bool was_tested_for(const Unknown& field);

// A dict's items. If it is the subject's `__dict__`, they include each field that may lead back
// or holds a credential.
const Items& items_to_visit(Machine& m, const Collection& dict);

// One of the items of the collection with that origin. `type` may be null.
Unknown* element_of(Machine& m, const Origin& collection, const fields::Type* type);

// The object that a value with this origin is, if the class that holds it gives it one way back.
Value sole_partner(Machine& m, const Origin& origin);

// A field that is declared to lead to an object which leads back; or Unset.
Value declared_link(Machine& m, Instance& instance);

// What a value with this origin may be that leads back to the subject.
std::vector<Value> linked_values(Machine& m, const Origin& origin);

// Where `holder.name` comes from.
Origin attribute_origin(Machine& m, const Origin& holder, Text name);

void note_read(Machine& m, const Instance& instance, Text name, bool is_missing = false);
void note_field_write(Machine& m, const Instance& instance, const Value& key, const Value& value);

}  // namespace reprlint::flow
