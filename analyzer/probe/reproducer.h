#pragma once

#include <string>

#include "analyzer/probe/observation.h"
#include "analyzer/probe/worker.h"

namespace reprlint::probe {

// A short Python program that shows what the trial showed, and needs only the probed package.
std::string write_reproducer(const Description& description, Trial trial, const Observation& seen,
                             const Settings& settings);

}  // namespace reprlint::probe
