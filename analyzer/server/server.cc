// One thread handles every message in order, and scans only while none is waiting. A message stops
// that scan, so a burst of edits costs one scan, and no result is sent for text that has gone.
#include "analyzer/server/server.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "analyzer/report/uri.h"
#include "analyzer/scan/selection.h"
#include "analyzer/server/frames.h"
#include "analyzer/server/inbox.h"
#include "analyzer/server/protocol.h"
#include "common/platform/file.h"
#include "common/platform/terminal.h"
#include "common/support/json.h"
#include "common/support/text.h"

namespace reprlint::server {
namespace {

using namespace std::chrono_literals;

// An edit may change the findings of any open file. The others wait for this long a pause.
constexpr std::chrono::milliseconds kPause = 150ms;

constexpr std::string_view kCancel = "$/cancelRequest";

enum ErrorCode {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kNotInitialized = -32002,
  kRequestCancelled = -32800,
  kRequestFailed = -32803,
};

enum MessageType { kErrorMessage = 1, kWarningMessage = 2 };

class Refusal : public Error {
 public:
  Refusal(ErrorCode reason, const std::string& message) : Error(message), code(reason) {}

  ErrorCode code;
};

// Null if there is none. A message may be nested too deeply to copy.
const Json& member(const Json& object, const char* key) {
  static const Json absent;
  return object.contains(key) ? object.at(key) : absent;
}

bool is_id(const Json& id) { return id.is_string() || id.is_number(); }

std::string serialise(Json message) {
  message["jsonrpc"] = "2.0";
  return framed(json_line(message));
}

void send(Json message) { os::print(os::Stream::kOutput, serialise(std::move(message))); }

void tell(const char* method, MessageType type, const std::string& text) {
  send({{"method", method}, {"params", {{"type", type}, {"message", "reprlint: " + text}}}});
}

void refuse(const Json& id, ErrorCode code, const std::string& text) {
  send({{"id", id}, {"error", {{"code", code}, {"message", text}}}});
}

// A kind includes those that it is a prefix of, and no list means quick fixes.
bool asks_for(const Json& only, std::string_view kind) {
  if (!only.is_array()) return kind == kQuickFix;
  return std::ranges::any_of(only, [&](const Json& each) {
    const auto& asked = each.get_ref<const std::string&>();
    return kind == asked || kind.starts_with(asked + ".");
  });
}

class Server {
 public:
  Server(scan::Request settings, std::string_view version)
      : settings_(std::move(settings)), version_(version) {}

  int run() {
    Inbox inbox;
    for (std::optional<std::chrono::milliseconds> patience;;) {
      const Inbox::Delivery delivery = inbox.take(patience);
      has_more_ = delivery.has_more;
      if (!handle_all(delivery.bodies) || delivery.is_last) return is_shut_down_ ? 0 : 1;
      if (!waiting_.empty()) continue;  // the message that stopped a request is there to be taken

      const auto due = next_due();
      patience = std::nullopt;
      if (due == documents_.end()) continue;
      const bool is_urgent = due->first == last_edited_;
      const auto paused = std::chrono::steady_clock::now() - last_change_;
      if (is_urgent || paused >= kPause) {
        refresh(*due, delivery.has_more);
        patience = 0ms;
      } else {
        patience = std::chrono::ceil<std::chrono::milliseconds>(kPause - paused);
      }
    }
  }

 private:
  using Open = Documents::value_type;

  // False once the client has said `exit`.
  bool handle_all(const std::vector<std::string>& bodies) {
    for (const std::string& body : bodies) waiting_.push_back(try_to_parse_json(body));
    std::set<Json> cancelled;
    for (const Json& message : waiting_) {
      const Json& id = member(member(message, "params"), "id");
      if (member(message, "method") == kCancel && is_id(id)) cancelled.insert(id);
    }
    try {
      for (; !waiting_.empty(); waiting_.pop_front()) {
        if (!route(waiting_.front(), cancelled)) return false;
      }
    } catch (const scan::Cancelled&) {
      return true;  // The new message may cancel this request. If not, the work starts again.
    }
    return true;
  }

  // False for `exit`.
  bool route(const Json& message, const std::set<Json>& cancelled) {
    const Json& method = member(message, "method");
    const Json& id = member(message, "id");
    if (message.is_discarded()) {
      refuse(nullptr, kParseError, "the message is not JSON, or passes a limit");
    } else if (!method.is_string() || !(id.is_null() || is_id(id))) {
      const bool is_reply = message.contains("result") || message.contains("error");
      if (!is_reply) refuse(is_id(id) ? id : Json(), kInvalidRequest, "the message is no request");
    } else if (method == "exit") {
      return false;
    } else if (cancelled.contains(id)) {
      refuse(id, kRequestCancelled, "cancelled");
    } else {
      handle(method, id, member(message, "params"));
    }
    return true;
  }

  void handle(const std::string& method, const Json& id, const Json& parameters) {
    const auto fail = [&](ErrorCode code, const char* reason) {
      if (!id.is_null()) return refuse(id, code, reason);
      tell("window/logMessage", kErrorMessage, fmt::format("{}: {}", method, reason));
    };
    try {
      if (!id.is_null()) {
        send({{"id", id}, {"result", answer(method, parameters)}});
      } else if (protocol_ && !is_shut_down_) {
        take_note(method, parameters);
      }
    } catch (const scan::Cancelled&) {
      throw;
    } catch (const Refusal& refusal) {
      fail(refusal.code, refusal.what());
    } catch (const Json::exception& error) {
      fail(kInvalidParams, error.what());
    } catch (const std::exception& error) {
      fail(kRequestFailed, error.what());
    }
  }

  Json answer(const std::string& method, const Json& parameters) {
    if (is_shut_down_) throw Refusal(kInvalidRequest, "the server has been shut down");
    if (method == "initialize") {
      if (protocol_) throw Refusal(kInvalidRequest, "the server is initialized already");
      return {{"capabilities", protocol_.emplace(parameters, documents_).capabilities()},
              {"serverInfo", {{"name", "reprlint"}, {"version", version_}}}};
    }
    if (!protocol_) throw Refusal(kNotInitialized, "`initialize` must come first");
    if (method == "textDocument/hover") return hover(parameters);
    if (method == "textDocument/codeAction") return actions(parameters);
    if (method != "shutdown") throw Refusal(kMethodNotFound, "unknown method " + method);
    is_shut_down_ = true;
    documents_.clear();
    return nullptr;
  }

  void take_note(const std::string& method, const Json& parameters) {
    constexpr std::string_view kChangesOnDisk[] = {"textDocument/didSave",
                                                   "workspace/didChangeConfiguration",
                                                   "workspace/didChangeWatchedFiles"};
    if (method == "initialized") return watch_files();
    if (method == "textDocument/didOpen") {
      open(parameters.at("textDocument"));
    } else if (method == "textDocument/didChange") {
      change(parameters);
    } else if (method == "textDocument/didClose") {
      close(parameters);
    } else if (!is_one_of(method, kChangesOnDisk)) {
      return;
    }
    last_change_ = std::chrono::steady_clock::now();
    for (auto& [uri, document] : documents_) document.is_stale = document.is_python;
  }

  void watch_files() const {
    if (!protocol_->can_watch_files()) return;
    constexpr const char* kMethod = "workspace/didChangeWatchedFiles";
    Json registration = {{"id", kMethod}, {"method", kMethod}};
    for (const char* pattern : {"**/*.py", "**/pyproject.toml", "**/reprlint.toml"}) {
      registration["registerOptions"]["watchers"].push_back({{"globPattern", pattern}});
    }
    send({{"id", kMethod},
          {"method", "client/registerCapability"},
          {"params", {{"registrations", Json::array({std::move(registration)})}}}});
  }

  void open(const Json& item) {
    const std::string uri = item.at("uri");
    const std::optional<Path> named = report::path_of(uri);
    if (!named || workspace::is_notebook(named->name())) return;
    const Path path = os::absolute(*named);
    // A stub has no bodies to judge.
    const bool is_python =
        path.name().ends_with(".py") ||
        (member(item, "languageId") == "python" && !path.name().ends_with(".pyi"));
    Document document{.path = path,
                      .real_path = os::resolved(path),
                      .is_python = is_python,
                      .version = item.at("version"),
                      .text = item.at("text")};
    documents_.insert_or_assign(uri, std::move(document));
    last_edited_ = uri;
  }

  void change(const Json& parameters) {
    Open* open = find(parameters);
    if (open == nullptr) return;
    const std::int64_t version = parameters.at("textDocument").at("version");
    for (const Json& change : parameters.at("contentChanges")) {
      if (!member(change, "range").is_null()) throw Error("a change must hold the whole text");
      open->second.text = change.at("text").get<std::string>();
    }
    open->second.version = version;
    last_edited_ = open->first;
  }

  void close(const Json& parameters) {
    Open* open = find(parameters);
    if (open == nullptr) return;
    open->second.checked = {};
    if (open->second.is_python) publish(*open);
    documents_.erase(documents_.find(open->first));
  }

  // Null if it is not open.
  Open* find(const Json& parameters) {
    const auto found = documents_.find(parameters.at("textDocument").at("uri").get<std::string>());
    return found != documents_.end() ? &*found : nullptr;
  }

  Documents::iterator next_due() {
    const auto edited = documents_.find(last_edited_);
    if (edited != documents_.end() && edited->second.is_stale) return edited;
    return std::ranges::find_if(documents_, [](const Open& each) { return each.second.is_stale; });
  }

  [[nodiscard]] Checker checker_for(const Document& document) const {
    workspace::Workspace workspace;
    for (const auto& [uri, other] : documents_) {
      if (other.real_path != document.real_path) lay_over(workspace, other.path, other.text);
    }
    lay_over(workspace, document.path, document.text);
    return {std::move(workspace), settings_, document.path};
  }

  // Scans it if need be, and publishes the result, unless it is stopped.
  void refresh(Open& open, const Stop& stop = {}) {
    Document& document = open.second;
    if (!document.is_stale) return;
    Checked checked;
    std::string failure;
    try {
      checked = checker_for(document).check(stop);
    } catch (const std::exception& error) {
      failure = error.what();
    }
    if (stop.is_requested()) return;

    const auto has_failed_so = [&](const Open& each) { return each.second.failure == failure; };
    if (!failure.empty() && std::ranges::none_of(documents_, has_failed_so)) {
      tell("window/showMessage", kErrorMessage, failure);
    }
    for (const std::string& remark : checked.remarks) {
      if (!is_one_of(remark, document.checked.remarks)) {
        tell("window/logMessage", kWarningMessage, remark);
      }
    }
    document.checked = std::move(checked);
    document.failure = std::move(failure);
    document.is_stale = document.has_fixes = false;
    publish(open);
  }

  void publish(Open& open) const {
    auto& [uri, document] = open;
    Json all = Json::array();
    for (const auto& each : document.checked.findings) all.push_back(protocol_->diagnostic(each));
    for (const auto& each : document.checked.notices) all.push_back(protocol_->diagnostic(each));
    std::string message = serialise(
        {{"method", "textDocument/publishDiagnostics"},
         {"params",
          {{"uri", uri}, {"version", document.version}, {"diagnostics", std::move(all)}}}});
    if (message == document.published) return;
    os::print(os::Stream::kOutput, message);
    document.published = std::move(message);
  }

  // The pages of the rules that are reported there, or that a comment there silences.
  Json hover(const Json& parameters) {
    const Position at = position_from(parameters.at("position"));
    Open* open = find(parameters);
    if (open == nullptr) return nullptr;
    refresh(*open);
    std::vector<std::string_view> pages;
    Range range;
    const auto offer = [&](const rules::Rule& rule, const Range& where) {
      if (!where.meets({at, at}) || is_one_of(rule.explanation, pages)) return;
      pages.push_back(rule.explanation);
      range = where;
    };
    for (const rules::Finding& finding : open->second.checked.findings) {
      offer(*finding.rule, protocol_->range(finding.place));
    }
    for (const scan::Directive& directive : open->second.checked.directives) {
      for (const rules::Rule& rule : rules::all_rules()) {
        if (directive.selector == "ALL" || !scan::selects(directive.selector, rule)) continue;
        offer(rule, protocol_->range(directive.place));
      }
    }
    if (pages.empty()) return nullptr;
    return protocol_->hover(fmt::to_string(fmt::join(pages, "\n---\n\n")), range);
  }

  Json actions(const Json& parameters) {
    const Json& range = parameters.at("range");
    const Range asked{position_from(range.at("start")), position_from(range.at("end"))};
    const Json& only = member(member(parameters, "context"), "only");
    Open* open = find(parameters);
    if (open == nullptr || !protocol_->takes_actions()) return nullptr;
    refresh(*open);
    Document& document = open->second;
    Json offered = asks_for(only, kQuickFix) ? quick_fixes(document, asked) : Json::array();
    if (asks_for(only, kFixAll) && !document.checked.findings.empty()) {
      if (const auto fix = checker_for(document).fix_all(has_more_)) {
        offered.push_back(protocol_->action(*fix, kFixAll));
      }
    }
    return offered;
  }

  // For the findings whose class, or a step of whose trail, is on these lines: their fixes, each
  // once. Then the ways to ignore those whose class is.
  Json quick_fixes(Document& document, const Range& asked) const {
    std::vector<report::Diagnostic>& findings = document.checked.findings;
    const auto is_here = [&](const rules::Place& place) {
      return asked.start.line < place.line && place.line - 1 <= asked.end.line;
    };
    const auto is_asked = [&](const rules::Finding& finding) {
      return is_here(finding.place) || std::ranges::any_of(finding.trail, [&](const auto& step) {
               return step.place.file == finding.place.file && is_here(step.place);
             });
    };
    Json offered = Json::array();
    if (std::ranges::none_of(findings, is_asked)) return offered;
    if (!document.has_fixes) checker_for(document).attach_fixes(findings, has_more_);
    document.has_fixes = true;

    std::map<const report::Fix*, std::size_t> places;
    for (const report::Diagnostic& finding : findings) {
      if (!is_asked(finding) || !finding.fix) continue;
      const auto [place, is_new] = places.try_emplace(finding.fix.get(), offered.size());
      if (is_new) offered.push_back(protocol_->action(*finding.fix, kQuickFix));
      offered[place->second]["isPreferred"] = !finding.fix->changes_output();
      offered[place->second]["diagnostics"].push_back(protocol_->diagnostic(finding));
    }
    for (const report::Diagnostic& finding : findings) {
      const auto fix = is_here(finding.place) ? ignoring(finding) : std::nullopt;
      if (!fix) continue;
      offered.push_back(protocol_->action(*fix, kQuickFix));
      offered.back()["diagnostics"].push_back(protocol_->diagnostic(finding));
    }
    return offered;
  }

  scan::Request settings_;
  std::string version_;
  std::deque<Json> waiting_;  // messages that have come, and have not been dealt with
  Stop has_more_;             // as in the last delivery
  Documents documents_;
  std::optional<Protocol> protocol_;  // once initialized
  bool is_shut_down_ = false;
  std::string last_edited_;  // a URI
  std::chrono::steady_clock::time_point last_change_;
};

}  // namespace

int serve(const scan::Request& settings, std::string_view version) {
  scan::choose_rules(std::array{settings.rules});
  return Server(settings, version).run();
}

}  // namespace reprlint::server
