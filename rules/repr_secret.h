// What RL701 finds in a generated repr, for `fix` to hide.
#pragma once

#include <vector>

#include "analyzer/model/class.h"

namespace reprlint::rules {

// The credentials among the fields that the class's generated repr shows, bases' first.
std::vector<const model::RecordField*> shown_credentials(const model::Class& cls);

}  // namespace reprlint::rules
