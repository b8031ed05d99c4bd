// How the interpreter tells of what it meets.
#pragma once

#include <string>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// False on a path that is too doubtful to report, or that is not the subject's own doing. The next
// three functions ignore such a path.
bool is_reportable(const Machine& m);

// The event for a catalog's `Call` or `Method`.
Call effect_of(const auto& entry) {
  return {.effect = entry.effect, .does = entry.does, .is_minor = entry.is_minor};
}

void note_call(Machine& m, Call call);
void note_change(Machine& m, Change change);
void note_visit(Machine& m, const Origin& data, bool is_bytes = false);

// The items or keys of this data are names of the subject's attributes.
void note_names(Machine& m, const Origin& data);

// The data was asked for a key.
void note_search(Machine& m, const Origin& data);

// "`self.rows`" for "rows".
std::string quote_path(Text path);

}  // namespace reprlint::flow
