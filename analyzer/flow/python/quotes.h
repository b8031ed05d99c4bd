// Follows a credential from the field that holds it into text. Anything that is not followed here,
// such as `len()`, `[-4:]` or a call of unknown code, is taken to hide it.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Has the value quote itself, if `name` in an instance of `cls` is a credential's.
void quote_if_credential(Machine& m, Unknown& value, const model::Class& cls, Text name, Text path);

// The same for `holder["password"]` and `holder.get("password")`. Gives `item`.
Unknown* quote_item(Machine& m, Unknown* item, const Origin& holder, const Value& key);

// What making text of the value here would quote.
Quotes quotes_in_text(Machine& m, const Value& value, int depth_left = 3);

// Gives `result`, which `receiver.strip()` or the like made, all that the receiver quotes.
Unknown* with_same_text(Machine& m, Unknown* result, const Value& receiver);

}  // namespace reprlint::flow
