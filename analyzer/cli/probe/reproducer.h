#pragma once

#include <string>

#include "analyzer/cli/probe/observation.h"
#include "analyzer/cli/probe/worker.h"

namespace reprlint::cli::probe {

// A short Python program that shows what the trial showed, and needs only the probed package.
std::string write_reproducer(const Description& description, Trial trial, const Observation& seen,
                             const Settings& settings);

}  // namespace reprlint::cli::probe
