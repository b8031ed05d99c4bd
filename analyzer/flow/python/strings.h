#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// The methods of `str` with which hooks test and build attribute names. Others give an Unknown.
Value call_text_method(Machine& m, Text text, Text name, const Arguments& arguments);

}  // namespace reprlint::flow
