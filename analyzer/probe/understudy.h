// Where there is no fork, trials run in a second process, which repeats the worker's imports. It
// lasts until a trial ends it, so they are repeated once, and once more for each fatal trial.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "analyzer/probe/process.h"

namespace reprlint::probe {

class Worker::Understudy {
 public:
  // A request that the worker has lived through.
  void note(const Json& request, bool succeeded) { history_.push_back({request, succeeded}); }

  // The process, with all that the worker has imported. Throws Failure if a new one cannot follow.
  Process& catch_up(const Settings& settings);

  // Whether the process that catch_up() gave has run no trial.
  [[nodiscard]] bool is_fresh() const { return is_fresh_; }

 private:
  struct Step {
    Json request;
    bool succeeded;
  };

  std::vector<Step> history_;
  std::optional<Process> process_;
  std::size_t followed_ = 0;
  bool is_fresh_ = true;
};

}  // namespace reprlint::probe
