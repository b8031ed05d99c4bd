// A worker's process: starts it, passes messages, and says when it has overstepped a limit.
#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "analyzer/probe/worker.h"
#include "common/platform/child.h"
#include "common/platform/process.h"

namespace reprlint::probe {

using Json = nlohmann::json;
using Seconds = std::chrono::duration<double>;

class Worker::Process {
 public:
  static constexpr std::size_t kFloodMegabytes = 16;

  enum class Limit { kNone, kTime, kOutput };

  explicit Process(const Settings& settings);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] bool alive() const { return alive_; }

  // Sends a request and returns its "done". Passing a limit ends the worker.
  Json ask(const Json& request);

  void send(const Json& request);

  // Starts the allowances of time and output afresh, for the worker or for a fork of it.
  void begin_step(Seconds allowance, std::optional<int> fork = std::nullopt);
  Seconds time_used() { return stopwatch_.elapsed(); }

  // The next event, or nothing if a limit is passed first. Throws Failure if the worker has ended.
  std::optional<Json> next_event();
  Limit limit_passed();

  void kill_fork(int pid) const { child_.kill_fork(pid); }

  // Ends the worker, if it still runs, and says how it ended.
  os::ExitStatus stop();

  // Ends the worker, and throws Failure.
  [[noreturn]] void give_up(const std::string& reason);

 private:
  Settings settings_;
  os::TemporaryDirectory folder_;  // outlives the child that works in it
  os::Child child_;
  bool alive_ = true;
  int pid_;  // of the interpreter, which on Windows the child may only have started

  os::Stopwatch stopwatch_;
  Seconds allowance_{};
  Seconds last_progress_{};
  std::size_t printed_before_ = 0;
};

}  // namespace reprlint::probe
