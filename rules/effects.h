// What RL401, RL402 and RL403 each find in a walk. RL404 and RL405 ask the same of other walks.
#pragma once

#include <optional>
#include <string>

#include "rules/check.h"

namespace reprlint::rules {

struct Effect {
  std::string does;  // "runs a query", "changes `self.count`"
  flow::Mark mark;
  bool consumes = false;  // an iterator or a stream
  bool is_minor = false;  // only a label loads a related row
};

// Each gives the first that no exemption covers.
using FindEffect = std::optional<Effect>(const Subject& subject, const flow::Walk& walk);
FindEffect find_io, find_wait, find_change;

// Whether the path has polled, as by `if future.done():`, and so has nothing to wait for or force.
bool is_ready(const Subject& subject, const flow::Call& call);

}  // namespace reprlint::rules
