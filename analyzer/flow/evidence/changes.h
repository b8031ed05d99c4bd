#pragma once

#include <optional>

#include "analyzer/flow/state/notes.h"

namespace reprlint::flow {

// The first change that outlasts the walk and that the program could notice. State that is put
// back does not count, and nor does a memo of fields that cannot change under it.
std::optional<Effect> find_lasting_change(const Notes& notes);

}  // namespace reprlint::flow
