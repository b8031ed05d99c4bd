// Turns a file's bytes into the text that Python would compile.
#pragma once

#include <string>
#include <string_view>

#include "analyzer/workspace/source_text.h"

namespace reprlint::workspace {

// Honours a byte-order mark and an encoding declaration, as CPython does.
Source decode_module(std::string bytes);

// The code cells of a Jupyter notebook, one after another, with IPython's own syntax blanked out.
// Empty for a notebook in another language.
Source decode_notebook(std::string_view bytes);

}  // namespace reprlint::workspace
