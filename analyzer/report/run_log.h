// Reads the log that the runtime writes, as docs/logs.md describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/workspace/file.h"

namespace reprlint::report {

struct LoggedFrame {
  std::string file;
  std::int64_t line = 0;
  std::string function;
  std::string source;
};

struct Totals {
  std::uint64_t count = 0;  // values hidden
  std::uint64_t runs = 0;   // reprs that did run
  double seconds = 0;       // their cost
};

// One type and reason, over every process.
struct HiddenType {
  std::string type;
  std::string reason;
  std::string detail;
  std::string prevented;  // the barrier met
  std::string entry;      // the list line that hides it, or would
  std::string setting;    // the setting that changes it

  // Where it was first met, outermost frame first.
  std::vector<LoggedFrame> user_stack;
  std::vector<LoggedFrame> framework_stack;

  // One for each process that met it. A process that was killed, or ran an earlier release, has
  // written no totals.
  std::vector<std::optional<Totals>> processes;

  // Nothing if no process wrote any.
  [[nodiscard]] std::optional<Totals> sum() const;
};

struct RunLog {
  std::vector<std::string> paths;
  std::vector<HiddenType> hidden;  // in the order first met
  std::vector<workspace::Warning> warnings;

  // Adds the records in a file's bytes. A damaged line is a warning, and a record of a later
  // release is passed over. Throws Error if the file is no log at all.
  void read(const std::string& path, std::string_view bytes);

  [[nodiscard]] std::size_t count_types() const;
};

}  // namespace reprlint::report
