#include "analyzer/server/protocol.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analyzer/report/uri.h"
#include "analyzer/report/wording.h"
#include "common/platform/file.h"
#include "common/support/text.h"

namespace reprlint::server {
namespace {

constexpr int kFullText = 1;  // TextDocumentSyncKind
constexpr int kInformation = 3;

// Null if the client does not say.
const Json& capability(const Json& parameters, const std::string& path) {
  static const Json absent;
  const Json::json_pointer pointer("/capabilities/" + path);
  return parameters.contains(pointer) ? parameters.at(pointer) : absent;
}

bool lists(const Json& array, const char* word) {
  return array.is_array() && std::ranges::any_of(array, [&](auto& each) { return each == word; });
}

Json to_json(const Range& range) {
  const auto position = [](const Position& at) {
    return Json{{"line", at.line}, {"character", at.character}};
  };
  return {{"start", position(range.start)}, {"end", position(range.end)}};
}

int severity_of(rules::Severity severity) {
  using enum rules::Severity;
  return severity == kError ? 1 : severity == kWarning ? 2 : kInformation;
}

}  // namespace

Position position_from(const Json& position) {
  return {position.at("line"), position.at("character")};
}

Protocol::Protocol(const Json& parameters, const Documents& documents)
    : documents_(&documents),
      can_watch_files_(
          capability(parameters, "workspace/didChangeWatchedFiles/dynamicRegistration") == true),
      takes_actions_(
          capability(parameters, "textDocument/codeAction/codeActionLiteralSupport").is_object()),
      takes_versioned_edits_(capability(parameters, "workspace/workspaceEdit/documentChanges") ==
                             true),
      takes_markdown_(
          lists(capability(parameters, "textDocument/hover/contentFormat"), "markdown")) {
  // The client lists them in its order of preference.
  for (const Json& offered : capability(parameters, "general/positionEncodings")) {
    if (offered != "utf-8" && offered != "utf-16" && offered != "utf-32") continue;
    encoding_ = offered.get<std::string>();
    break;
  }
}

Json Protocol::capabilities() const {
  // With the whole text in each change, a message that is lost does no lasting harm.
  return {{"positionEncoding", encoding_},
          {"textDocumentSync", {{"openClose", true}, {"change", kFullText}, {"save", true}}},
          {"hoverProvider", true},
          {"codeActionProvider", {{"codeActionKinds", Json::array({kQuickFix, kFixAll})}}}};
}

const Documents::value_type* Protocol::find_open(const Path& file) const {
  auto found = std::ranges::find(*documents_, file, [](auto& each) { return each.second.path; });
  if (found == documents_->end()) {
    found = std::ranges::find(*documents_, os::resolved(file),
                              [](auto& each) { return each.second.real_path; });
  }
  return found != documents_->end() ? &*found : nullptr;
}

std::string Protocol::uri(const Path& file) const {
  const auto* open = find_open(file);
  return open != nullptr ? open->first : report::uri_of(os::absolute(file));
}

// Of the text's first characters.
std::int64_t Protocol::width(std::string_view text, int characters) const {
  std::size_t units = 0;
  for (; characters > 0 && !text.empty(); --characters) {
    const std::size_t size = std::max<std::size_t>(first_character(text).size, 1);
    units += encoding_ == "utf-8" ? size : encoding_ == "utf-16" && size == 4 ? 2 : 1;
    text.remove_prefix(size);
  }
  return static_cast<std::int64_t>(units);
}

Range Protocol::range(const rules::Place& place) const {
  // Some editors leave a byte-order mark in the text, where a scan does not count it.
  const auto* open = place.line == 1 ? find_open(place.file) : nullptr;
  const bool has_mark = open != nullptr && open->second.text.starts_with(kByteOrderMark);
  const auto at = [&](int column) {
    return Position{std::max(place.line - 1, 0),
                    width(kByteOrderMark, has_mark ? 1 : 0) + width(place.source, column - 1)};
  };
  return {at(place.column), at(std::max(place.column, place.end_column))};
}

Json Protocol::diagnostic(const report::Diagnostic& finding) const {
  Json trail = Json::array();
  for (const auto& [place, function] : finding.trail) {
    Json step = {{"location", {{"uri", uri(place.file)}, {"range", to_json(range(place))}}},
                 {"message", fmt::format("in {}: {}", function, report::excerpt_of(place).text)}};
    // A line that calls itself is said once.
    if (trail.empty() || trail.back() != step) trail.push_back(std::move(step));
  }
  std::string message = finding.message;
  if (finding.at_fault != finding.type) message += " (inherited from " + finding.at_fault + ")";
  if (!finding.suggestion.empty()) message += "\nhelp: " + finding.suggestion;
  return {{"range", to_json(range(finding.place))},
          {"severity", severity_of(finding.severity())},
          {"code", finding.rule->code},
          {"source", "reprlint"},
          {"message", std::move(message)},
          {"relatedInformation", std::move(trail)}};
}

Json Protocol::diagnostic(const Notice& notice) const {
  return {{"range", to_json(range(notice.place))},
          {"severity", kInformation},
          {"source", "reprlint"},
          {"message", notice.reason}};
}

Json Protocol::action(const report::Fix& fix, std::string_view kind) const {
  Json changes = Json::object();
  for (const auto& [place, text] : fix.edits) {
    changes[uri(place.file)].push_back({{"range", to_json(range(place))}, {"newText", text}});
  }
  Json action = {{"title", fix.title}, {"kind", kind}};
  if (!takes_versioned_edits_) {
    action["edit"]["changes"] = std::move(changes);
    return action;
  }
  for (const auto& [file, edits] : changes.items()) {
    const auto open = documents_->find(file);
    const Json version = open != documents_->end() ? Json(open->second.version) : Json();
    action["edit"]["documentChanges"].push_back(
        {{"textDocument", {{"uri", file}, {"version", version}}}, {"edits", edits}});
  }
  return action;
}

Json Protocol::hover(const std::string& markdown, const Range& range) const {
  return {{"contents", {{"kind", takes_markdown_ ? "markdown" : "plaintext"}, {"value", markdown}}},
          {"range", to_json(range)}};
}

}  // namespace reprlint::server
