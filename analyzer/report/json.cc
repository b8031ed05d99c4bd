#include "analyzer/report/json.h"

#include <nlohmann/json.hpp>
#include <span>

#include "analyzer/report/report.h"
#include "analyzer/report/wording.h"
#include "common/support/text.h"

namespace reprlint::report {
namespace {

constexpr int kVersion = 1;

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json or_null(int number) { return number == 0 ? Json() : Json(number); }

Json to_json(const Fix& fix) {
  Json edits = Json::array();
  for (const auto& [place, text] : fix.edits) {
    edits.push_back({{"file", place.file},
                     {"line", place.line},
                     {"column", place.column},
                     {"end_column", place.end_column},
                     {"text", text}});
  }
  return {
      {"title", fix.title}, {"changes_output", fix.changes_output()}, {"edits", std::move(edits)}};
}

Json to_json(const rules::Step& step) {
  Json object = {{"file", step.place.file},
                 {"line", step.place.line},
                 {"function", step.function},
                 {"source", trimmed(step.place.source)}};
  if (step.place.cell > 0) object["cell"] = step.place.cell;
  return object;
}

Json to_json(const Diagnostic& finding) {
  Json trail = Json::array();
  for (const rules::Step& step : finding.trail) trail.push_back(to_json(step));
  Json object = {{"code", finding.rule->code},
                 {"rule", finding.rule->name},
                 {"kind", finding.rule->kind},
                 {"type", finding.type},
                 {"file", or_null(finding.place.file)},
                 {"line", or_null(finding.place.line)},
                 {"column", or_null(finding.place.column)},
                 {"message", finding.message},
                 {"trail", std::move(trail)},
                 {"suggestion", finding.suggestion},
                 {"at_fault", finding.at_fault},
                 {"severity", rules::name_of(finding.severity())},
                 {"external", finding.is_external}};
  if (finding.place.cell > 0) object["cell"] = finding.place.cell;
  if (finding.fix) object["fix"] = to_json(*finding.fix);
  if (finding.evidence) {
    object["status"] = name_of(finding.evidence->status);
    object["outcome"] = finding.evidence->outcome;
    object["missing"] = finding.evidence->missing;
    object["reproducer"] = or_null(finding.evidence->reproducer);
    if (finding.evidence->made) object["made"] = to_json(*finding.evidence->made);
    if (!finding.evidence->test.empty()) object["test"] = finding.evidence->test;
  }
  return object;
}

Json to_json(std::span<const Diagnostic> findings) {
  Json array = Json::array();
  for (const Diagnostic& finding : findings) array.push_back(to_json(finding));
  return array;
}

}  // namespace

std::string serialise(const Json& document) {
  const std::string text =
      document.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
  return defuse_log_commands(text, "\\u0023") + "\n";
}

std::string render_json(const Report& report) {
  Json document = {{"version", kVersion}, {"findings", to_json(report.findings)}};
  if (report.not_reproduced) document["not_reproduced"] = to_json(*report.not_reproduced);
  for (const auto& [key, types] : report.types) document[key] = types;
  Json& skipped = document["skipped"] = Json::array();
  for (const workspace::Warning& warning : report.warnings) {
    skipped.push_back(
        {{"file", warning.file}, {"line", or_null(warning.line)}, {"reason", warning.reason}});
    if (warning.cell > 0) skipped.back()["cell"] = warning.cell;
  }
  Json& summary = document["summary"] = Json::object();
  for (const Count& count : report.counts) summary[count.key] = count.value;
  return serialise(document);
}

}  // namespace reprlint::report
