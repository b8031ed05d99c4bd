// Each command's options, and the function that carries it out. Those return the exit code, and
// throw when they cannot run.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/probe/worker.h"
#include "analyzer/scan/session.h"
#include "common/platform/path.h"

namespace reprlint::cli {

inline constexpr int kExitClean = 0;
inline constexpr int kExitFindings = 1;
inline constexpr int kExitFailed = 2;

struct OutputOptions {
  std::string format = "text";
  std::optional<Path> list;
  bool full = false;
  bool exit_zero = false;
  std::optional<rules::Severity> fail_on;  // the configuration's when absent
};

struct BaselineOptions {
  std::optional<Path> file;
  bool updates = false;
};

struct ScanOptions {
  scan::Request analysis;
  OutputOptions output;
  bool check = false;
  bool is_quiet = false;
  BaselineOptions baseline;
  std::optional<Path> stdin_filename;
};
int scan_command(const ScanOptions& options);

struct FixOptions {
  scan::Request analysis;
  bool diff = false;
  bool cut_reprs = false;
  bool hide_secrets = false;
  bool runs_probe = false;
  std::string setup;
};
int fix_command(const FixOptions& options);

struct ProbeOptions {
  std::vector<std::string> packages;
  scan::Request analysis;  // without paths
  OutputOptions output;
  std::string setup;
  double timeout = probe::Settings().timeout.count();  // seconds
  std::size_t megabytes = probe::Settings().memory >> 20;
};
int probe_command(const ProbeOptions& options);

struct AuditOptions {
  std::vector<std::string> command;
  scan::Request analysis;  // without paths
  OutputOptions output;
  BaselineOptions baseline;
  std::optional<Path> report;
};
int audit_command(const AuditOptions& options);

struct ReportOptions {
  scan::Request analysis;  // with a log and no paths, nothing is scanned
  std::vector<Path> logs;
  std::string output;
};
int report_command(const ReportOptions& options);

struct ExplainOptions {
  std::string subject;      // a rule or a type; empty to list the rules
  std::vector<Path> lists;  // those in effect when empty
  std::optional<Path> python;
};
int explain_command(const ExplainOptions& options);

}  // namespace reprlint::cli
