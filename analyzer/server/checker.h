// Scans one open file among the others, and works out what can be done about its findings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/report/report.h"
#include "analyzer/scan/comments.h"
#include "analyzer/scan/session.h"
#include "common/support/stop.h"

namespace reprlint::server {

// Lays an editor's text over a file. That is in UTF-8, whatever encoding it declares.
void lay_over(workspace::Workspace& workspace, const Path& file, std::string text);

// A warning about the file, such as a syntax error.
struct Notice {
  rules::Place place;
  std::string reason;
};

// What a scan says of one file. Nothing, if the file is installed or excluded.
struct Checked {
  std::vector<report::Diagnostic> findings;  // but for those that only installed code causes
  std::vector<Notice> notices;
  std::vector<std::string> remarks;  // on the environment and on other files
  std::vector<scan::Directive> directives;
};

// Adds a comment that silences the finding. Nothing if its line cannot take one.
std::optional<report::Fix> ignoring(const rules::Finding& finding);

// Every member throws as a scan does.
class Checker {
 public:
  // `settings` has no paths.
  Checker(workspace::Workspace workspace, scan::Request settings, const Path& file);

  [[nodiscard]] Checked check(const Stop& stop) const;

  // A fix may edit any file of the project that is on the finding's trail.
  void attach_fixes(std::vector<report::Diagnostic>& findings, const Stop& stop) const;

  // Every fix within this file that changes no output; nothing if there is none.
  [[nodiscard]] std::optional<report::Fix> fix_all(const Stop& stop) const;

 private:
  scan::Session session_;
  scan::Request request_;
};

}  // namespace reprlint::server
