// Turns drafts about single classes into findings, which know about the classes around them.
#pragma once

#include <span>
#include <vector>

#include "analyzer/scan/examined.h"

namespace reprlint::scan {

// Takes the drafts out of `files`. The findings are by file, line and code.
std::vector<rules::Finding> make_findings(std::span<ExaminedFile> files);

}  // namespace reprlint::scan
