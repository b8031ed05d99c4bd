// Forking and merging paths.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Gathers the paths that leave the point where it was made, and merges them into one.
class Junction {
 public:
  explicit Junction(Machine& machine)
      : m_(&machine), start_(machine.path()), first_exit_(machine.exits.size()) {}

  [[nodiscard]] std::size_t first_exit() const { return first_exit_; }

  // The starting point, with one more unsettled test behind it.
  [[nodiscard]] Path branch(bool is_data) const;

  // Parks the current path, if it is live, with the value it computed.
  void arrive(const Value& value = {});

  // Runs `body` on the path, if there is one, and parks what comes out.
  template <typename Body>
  void run(const std::optional<Path>& path, Body body) {
    if (!path) return;
    m_->resume(*path);
    arrive(body());
  }

  // Takes in the exits of this kind since the start.
  void receive(Exit::Kind kind);

  // Resumes the merged path and gives the joined value. With no arrivals the machine is not live.
  Value merge();

  // The same, but the result is left parked. It keeps its doubt, as other paths are still out.
  std::optional<Path> merge_aside();

 private:
  struct Arrival {
    Path path;
    Value value;
  };

  void add(const Arrival& arrival);
  Value merge_arrivals();

  Machine* m_;
  Path start_;
  std::size_t first_exit_;
  std::optional<Arrival> first_;  // apart, so that the usual junction allocates nothing
  std::vector<Arrival> others_;
};

// Runs `body` as one possibility, beside that of giving `otherwise`.
template <typename Body>
Value perhaps(Machine& m, const Value& otherwise, bool is_data, Body body) {
  Junction junction(m);
  junction.run(junction.branch(is_data), body);
  junction.run(junction.branch(is_data), [&] { return otherwise; });
  return junction.merge();
}

// `try: return body()`, `except EXCEPTION: return handler()`.
template <typename Body, typename Handler>
Value try_except(Machine& m, Text exception, Body body, Handler handler) {
  if (!m.is_live()) return {};
  Junction done(m);
  Junction caught(m);
  done.arrive(body());
  const auto is_caught = [&](const Exit& exit) { return m.raises(exit, exception); };
  for (const Exit& exit : m.take_exits(done.first_exit(), is_caught)) {
    caught.run(exit.path, [] { return Value(); });
  }
  done.run(caught.merge_aside(), handler);
  return done.merge();
}

}  // namespace reprlint::flow
