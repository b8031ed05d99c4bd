// One Python process that imports modules and tries their classes, and the limits on it. The other
// side of the conversation is runtime/reprlint/_probe/worker.py.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "analyzer/probe/observation.h"
#include "common/platform/path.h"
#include "common/support/error.h"

namespace reprlint::probe {

struct Settings {
  Path python;
  std::vector<Path> search_paths;
  std::string setup;                             // Python to run before anything is imported
  std::chrono::duration<double> timeout{5};      // for one trial
  std::size_t memory = std::size_t{2048} << 20;  // bytes
};

struct Package {
  std::string name;
  std::vector<std::string> modules;  // sorted, so itself first; none if it is not installed
  std::vector<Path> sources;
};

// A request raised an exception in the worker, or cost the worker its life. The message says how.
class Failure : public Error {
 public:
  using Error::Error;
};

// Every request may throw Failure, and throws Error once the user has interrupted. A worker serves
// one thread.
class Worker {
 public:
  // Throws Error if the interpreter does not start or the setup code fails.
  explicit Worker(const Settings& settings);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  [[nodiscard]] bool alive() const;

  Package find(const std::string& package);

  void load(const std::string& module);

  // The subjects that have appeared since the last call, in the package that was last found.
  std::vector<Subject> census(const std::string& package);

  Description describe(const Subject& subject, std::span<const std::string> imported_since);

  using Trials = std::span<const std::pair<Subject*, Trial>>;

  // Runs trials in one copy of the worker. Returns an observation for each, up to the first that is
  // fatal. If that is the very first, the copy had run no trial before.
  std::vector<Observation> attempt(Trials trials);

 private:
  class Process;
  class Understudy;

  // For a request that changes what a copy would hold.
  nlohmann::json ask_and_note(const nlohmann::json& request);

  std::vector<Observation> attempt_in(Process& process, Trials trials);

  std::unique_ptr<Process> process_;
  std::unique_ptr<Understudy> understudy_;  // null if the worker forks
};

}  // namespace reprlint::probe
