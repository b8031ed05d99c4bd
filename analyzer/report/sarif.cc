// SARIF 2.1.0, with the fields that GitHub code scanning requires.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>

#include "analyzer/report/json.h"
#include "analyzer/report/report.h"
#include "analyzer/report/uri.h"
#include "analyzer/report/wording.h"
#include "common/platform/file.h"

namespace reprlint::report {
namespace {

constexpr std::string_view kSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

Json text_of(std::string_view text) { return {{"text", text}}; }

// In a message, `[text](target)` is a link and `{0}` a placeholder.
Json message_of(std::string_view text) {
  std::string escaped;
  const bool has_link = text.find("](") != std::string_view::npos;
  for (const char c : printable(text)) {
    if (has_link && (c == '[' || c == ']' || c == '\\')) escaped += '\\';
    if (c == '{' || c == '}') escaped += c;
    escaped += c;
  }
  return text_of(escaped);
}

Json artifact_of(const std::string& file, const Path& repository) {
  return {{"uri", uri_of(os::resolved(file).relative_to(repository))}};
}

Json region_of(const rules::Place& place) {
  const int column = std::max(place.column, 1);
  return {{"startLine", place.line},
          {"startColumn", column},
          {"endLine", place.line},
          {"endColumn", std::max(place.end_column, column)}};
}

Json location_of(const rules::Place& place, const Path& repository) {
  Json physical = {{"artifactLocation", artifact_of(place.file, repository)}};
  // A line of a cell is no line of the file.
  if (place.line > 0 && place.cell == 0) physical["region"] = region_of(place);
  return {{"physicalLocation", std::move(physical)}};
}

Json fix_of(const Fix& fix, const Path& repository) {
  Json changes = Json::array();
  std::string_view file;
  for (const auto& [place, text] : fix.edits) {
    if (std::exchange(file, place.file) != place.file) {
      changes.push_back({{"artifactLocation", artifact_of(place.file, repository)}});
    }
    changes.back()["replacements"].push_back(
        {{"deletedRegion", region_of(place)}, {"insertedContent", text_of(text)}});
  }
  return {{"description", message_of(fix.title)},
          {"artifactChanges", std::move(changes)},
          {"properties", {{"changesOutput", fix.changes_output()}}}};
}

// FNV-1a of the rule and the type, which edits that move the class leave as it is. GitHub works
// out a fingerprint of its own, `primaryLocationLineHash`.
std::string fingerprint_of(const Diagnostic& finding) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char c : fmt::format("{} {}", finding.rule->code, finding.type)) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
  }
  return fmt::format("{:016x}", hash);
}

Json describe_rule(const rules::Rule& rule) {
  return {{"id", rule.code},
          {"name", rule.name},
          {"shortDescription", text_of(rule.summary)},
          {"fullDescription", text_of(rule.summary)},
          {"help", {{"text", rule.explanation}, {"markdown", rule.explanation}}},
          {"defaultConfiguration", {{"level", rules::name_of(rule.severity)}}}};
}

Json result_of(const Diagnostic& finding, const Path& repository) {
  std::string message = fmt::format("{}: {}", finding.type, finding.message);
  if (finding.place.cell > 0) message = position(finding.place) + ": " + message;
  if (!finding.suggestion.empty()) message += fmt::format(" (help: {})", finding.suggestion);
  Json result = {{"ruleId", finding.rule->code},
                 {"level", rules::name_of(finding.severity())},
                 {"message", message_of(message)},
                 {"locations", Json::array({location_of(finding.place, repository)})},
                 {"partialFingerprints", {{"ruleAndType/v1", fingerprint_of(finding)}}}};
  if (finding.is_external) result["properties"]["external"] = true;
  if (finding.fix) result["fixes"].push_back(fix_of(*finding.fix, repository));
  if (finding.trail.empty()) return result;

  Json& steps = result["codeFlows"][0]["threadFlows"][0]["locations"];
  for (const rules::Step& step : finding.trail) {
    Json location = location_of(step.place, repository);
    location["message"] = message_of(describe(step));
    steps.push_back({{"location", std::move(location)}});
  }
  return result;
}

}  // namespace

std::string render_sarif(const Report& report, const Path& repository, std::string_view version) {
  Json run;
  Json& driver = run["tool"]["driver"] = {{"name", "reprlint"}, {"version", version}};
  for (const rules::Rule& rule : rules::all_rules()) driver["rules"].push_back(describe_rule(rule));
  run["columnKind"] = "unicodeCodePoints";

  Json notifications = Json::array();
  for (const workspace::Warning& warning : report.warnings) {
    const rules::Place place{.file = warning.file, .line = warning.line, .cell = warning.cell};
    notifications.push_back({{"level", "warning"},
                             {"message", message_of(warning.reason)},
                             {"locations", Json::array({location_of(place, repository)})}});
  }
  run["invocations"][0] = {{"executionSuccessful", true},
                           {"toolExecutionNotifications", std::move(notifications)}};

  Json& results = run["results"] = Json::array();
  for (const Diagnostic& finding : report.findings) {
    results.push_back(result_of(finding, repository));
  }
  return serialise(
      {{"$schema", kSchema}, {"version", "2.1.0"}, {"runs", Json::array({std::move(run)})}});
}

}  // namespace reprlint::report
