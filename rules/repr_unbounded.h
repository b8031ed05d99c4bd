// What RL301 finds, for `fix` to cut.
#pragma once

#include <string>
#include <vector>

#include "rules/check.h"

namespace reprlint::rules {

// A visit to every item of some data.
struct Growth {
  bool is_measured;  // by the length of the attribute at `path`, or else no length is known to do
  std::string path;  // empty for the instance itself
  flow::Mark mark;
  bool is_nested;  // its items are collections too, so that a few of them may be large
};

// The first visit of the repr to each piece of data that no assumption bounds.
std::vector<Growth> find_growth(const Subject& subject);

}  // namespace reprlint::rules
