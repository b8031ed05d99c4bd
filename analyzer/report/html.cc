#include "analyzer/report/html.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "analyzer/report/fold.h"
#include "analyzer/report/preview.h"
#include "common/list/format.h"
#include "common/support/json.h"
#include "common/support/text.h"

namespace reprlint::report {
namespace {

using nlohmann::json;

constexpr int kContextLines = 2;           // on each side of a step
constexpr std::size_t kLongestLine = 400;  // bytes

struct Asset {
  std::string_view name;
  std::string_view text;
};

constexpr auto kAssets = std::to_array<Asset>({
#include "page.inc"
});

std::string_view asset(std::string_view name) {
  return std::ranges::find(kAssets, name, &Asset::name)->text;
}

std::string shortened(std::string_view line) {
  if (line.size() <= kLongestLine) return std::string(line);
  return std::string(line.substr(0, kLongestLine)) + " ...";
}

// The files that findings point into, each with only the lines that the page shows.
class Sources {
 public:
  explicit Sources(const ReadSource& read_source) : read_source_(read_source) {}

  json place_json(const rules::Place& place) {
    File& file = file_of(place);
    int first = place.line;
    int last = place.line;
    // A notebook numbers lines by cell, and any file may have changed since the scan.
    const int count = static_cast<int>(file.lines.size());
    if (place.line >= 1 && place.line <= count && file.lines[place.line - 1] == place.source) {
      first = std::max(place.line - kContextLines, 1);
      last = std::min(place.line + kContextLines, count);
      json& shown = files_[file.index]["lines"];
      for (int number = first; number <= last; ++number) {
        if (number != place.line) shown[std::to_string(number)] = shortened(file.lines[number - 1]);
      }
    }
    return {{"file", file.index},
            {"cell", place.cell},
            {"line", place.line},
            {"column", place.column},
            {"end_column", place.end_column},
            {"first", first},
            {"last", last},
            {"source", shortened(place.source)}};
  }

  json take_files() { return std::move(files_); }

 private:
  struct File {
    std::size_t index = 0;
    std::string text;
    std::vector<std::string_view> lines;  // of `text`
  };

  File& file_of(const rules::Place& place) {
    const auto [found, is_new] = by_path_.try_emplace(place.file);
    File& file = found->second;
    if (!is_new) return file;
    file.index = files_.size();
    files_.push_back({{"path", place.file}, {"short", place.short_path}});
    file.text = read_source_(place.file);
    for (std::string_view rest = file.text; !rest.empty();)
      file.lines.push_back(take_until(rest, '\n'));
    return file;
  }

  const ReadSource& read_source_;
  std::map<std::string, File> by_path_;
  json files_ = json::array();
};

json rule_json(const rules::Rule& rule) {
  return {{"code", rule.code},
          {"name", rule.name},
          {"summary", rule.summary},
          {"rank", severity_rank(rule)},
          {"number", &rule - rules::all_rules().data()},
          {"hangs", can_hang(rule)}};
}

// The lines that a scan would write for it.
std::string list_lines(const rules::Finding& finding) {
  if (!finding.entry) return {};
  list::Entry entry = *finding.entry;
  std::string lines = list::format_entry(entry);
  for (const std::string& size : finding.other_sizes) {
    entry.over = size;
    lines += "\n" + list::format_entry(entry);
  }
  return lines;
}

json fix_json(const Fix& fix) {
  json lines = json::array();
  for (const ChangedLine& line : changed_lines(fix))
    lines.push_back({{"sign", std::string(1, line.sign)},
                     {"text", shortened(line.text)},
                     {"place", line.place}});
  return {{"title", fix.title}, {"command", command_for(fix)}, {"lines", std::move(lines)}};
}

json evidence_json(const Evidence& evidence) {
  return {{"is_confirmed", evidence.status == Status::kConfirmed},
          {"made", evidence.made ? describe(*evidence.made) : ""},
          {"test", evidence.test}};
}

json cause_json(const Group& group, std::size_t rule, Sources& sources) {
  const Diagnostic& finding = *group.head;
  json subclasses = json::array();
  for (const Diagnostic* each : group.inheritors) subclasses.push_back(each->type);
  json also = json::array();
  for (const rules::Rule* each : group.also) also.push_back(each->code);
  json trail = json::array();
  for (const rules::Step& step : finding.trail) {
    trail.push_back(sources.place_json(step.place));
    trail.back()["function"] = step.function;
  }
  return {{"rule", rule},
          {"type", finding.type},
          {"at_fault", finding.at_fault},
          {"subclasses", std::move(subclasses)},
          {"also", std::move(also)},
          {"severity", rules::name_of(finding.severity())},
          {"external", finding.is_external},
          {"fix", finding.fix ? fix_json(*finding.fix) : json()},
          {"evidence", finding.evidence ? evidence_json(*finding.evidence) : json()},
          {"place", sources.place_json(finding.place)},
          {"message", finding.message},
          {"suggestion", finding.suggestion},
          {"trail", std::move(trail)},
          {"entry", list_lines(finding)}};
}

json scan_json(const Report& report, const ReadSource& read_source) {
  // The terminal leaves external findings out before it folds the rest, and the totals must agree.
  std::array<std::vector<Diagnostic>, 2> own_and_external;
  for (const Diagnostic& finding : report.findings)
    own_and_external[finding.is_external ? 1 : 0].push_back(finding);

  Sources sources(read_source);
  json rules = json::array();
  json findings = json::array();
  std::map<const rules::Rule*, std::size_t> numbers;
  for (const std::vector<Diagnostic>& part : own_and_external) {
    for (const Group& group : fold(part)) {
      const auto [number, is_new] = numbers.try_emplace(group.head->rule, rules.size());
      if (is_new) rules.push_back(rule_json(*group.head->rule));
      findings.push_back(cause_json(group, number->second, sources));
    }
  }
  json counts = json::object();
  for (const Count& count : report.counts) counts[count.key] = count.value;
  return {{"rules", std::move(rules)},
          {"findings", std::move(findings)},
          {"files", sources.take_files()},
          {"counts", std::move(counts)}};
}

json stack_json(const std::vector<LoggedFrame>& stack) {
  json frames = json::array();
  for (const LoggedFrame& frame : stack) {
    frames.push_back({{"file", frame.file},
                      {"line", frame.line},
                      {"function", frame.function},
                      {"source", shortened(frame.source)}});
  }
  return frames;
}

json run_json(const RunLog& run) {
  json rows = json::array();
  for (const HiddenType& hidden : run.hidden) {
    rows.push_back({{"type", hidden.type},
                    {"reason", hidden.reason},
                    {"detail", hidden.detail},
                    {"prevented", hidden.prevented},
                    {"entry", hidden.entry},
                    {"setting", hidden.setting},
                    {"processes", hidden.processes.size()},
                    {"user_stack", stack_json(hidden.user_stack)},
                    {"framework_stack", stack_json(hidden.framework_stack)}});
    if (const std::optional<Totals> sum = hidden.sum()) {
      rows.back()["totals"] = {
          {"count", sum->count}, {"runs", sum->runs}, {"seconds", sum->seconds}};
    }
  }
  return {{"logs", run.paths}, {"hidden", std::move(rows)}};
}

void add_warnings(json& all, const std::vector<workspace::Warning>& warnings) {
  for (const workspace::Warning& warning : warnings)
    all.push_back({{"file", warning.file}, {"line", warning.line}, {"reason", warning.reason}});
}

// With no `<` in it, JSON can neither end its script element nor open a comment.
std::string for_script(const json& data) {
  std::string text;
  for (const char byte : json_line(data)) {
    if (byte == '<') {
      text += "\\u003c";
    } else {
      text += byte;
    }
  }
  return text;
}

}  // namespace

std::string render_html(const Page& page, const ReadSource& read_source, std::string_view version) {
  json data = {{"version", version}, {"warnings", json::array()}};
  if (page.scan) {
    data["scan"] = scan_json(*page.scan, read_source);
    data["scan"]["paths"] = page.scanned_paths;
    add_warnings(data["warnings"], page.scan->warnings);
  }
  if (page.run) {
    data["run"] = run_json(*page.run);
    add_warnings(data["warnings"], page.run->warnings);
  }

  // One pass over the template, so that nothing put into it is taken for a `{{slot}}`.
  std::string html;
  std::string_view rest = asset("page.html");
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    const std::string_view slot = rest.substr(open + 2, close - open - 2);
    html += rest.substr(0, open);
    html += slot == "data" ? for_script(data) : std::string(asset(slot));
    rest.remove_prefix(close + 2);
  }
  return html += rest;
}

}  // namespace reprlint::report
