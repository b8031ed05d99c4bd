// Each command's options, and the function that carries it out. Those return the exit code, and
// throw when they cannot run.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace reprlint::cli {

inline constexpr int kExitClean = 0;
inline constexpr int kExitFindings = 1;
inline constexpr int kExitFailed = 2;

// Rule codes, prefixes or names, from the flags or from a configuration file.
struct RuleChoice {
  std::optional<std::vector<std::string>> select;
  std::vector<std::string> extend_select;
  std::vector<std::string> ignore;
};

// What to analyse, and how.
struct AnalysisOptions {
  std::vector<std::filesystem::path> paths;
  std::optional<std::filesystem::path> python;
  std::optional<std::filesystem::path> config;  // found upward when absent
  RuleChoice rules;
  bool force_exclude = false;  // the configuration's `exclude` applies to `paths` themselves
  unsigned threads = 0;        // 0: one per core
};

struct OutputOptions {
  std::string format = "text";
  std::optional<std::filesystem::path> list;
  bool full = false;
  bool exit_zero = false;
};

struct ScanOptions {
  AnalysisOptions analysis;
  OutputOptions output;
  bool check = false;
};
int scan_command(const ScanOptions& options);

struct ProbeOptions {
  std::vector<std::string> packages;
  AnalysisOptions analysis;  // without paths
  OutputOptions output;
  std::string setup;
  double timeout = 5;  // seconds
  std::size_t megabytes = 2048;
};
int probe_command(const ProbeOptions& options);

struct ReportOptions {
  AnalysisOptions analysis;  // with a log and no paths, nothing is scanned
  std::vector<std::filesystem::path> logs;
  std::string output;
};
int report_command(const ReportOptions& options);

struct ExplainOptions {
  std::string subject;                       // a rule or a type; empty to list the rules
  std::vector<std::filesystem::path> lists;  // those in effect when empty
  std::optional<std::filesystem::path> python;
};
int explain_command(const ExplainOptions& options);

}  // namespace reprlint::cli
