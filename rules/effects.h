// What RL401, RL402 and RL403 each find in a walk. RL404 and RL405 ask the same of other walks.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "rules/check.h"

namespace reprlint::rules {

struct Effect {
  std::string does;  // "runs a query", "changes `self.count`"
  flow::Mark mark;
  bool consumes = false;    // an iterator or a stream
  bool is_loading = false;  // an import, a lazy value, or the lock that is taken for one
  bool is_minor = false;    // it is slight, usual, or only suspected
};

// Keeps the first effect that it is offered, unless that is minor and a later one is not.
inline void keep_worst(std::optional<Effect>& kept, std::optional<Effect> offered) {
  if (offered && (!kept || (kept->is_minor && !offered->is_minor))) kept = std::move(offered);
}

// Each gives the worst that no exemption covers.
using FindEffect = std::optional<Effect>(const Subject& subject, const flow::Walk& walk);
FindEffect find_io, find_wait, find_change;

// Whether the path has polled, as by `if future.done():`, and so has nothing to wait for or force.
bool is_ready(const Subject& subject, const flow::Call& call);

}  // namespace reprlint::rules
