#include "analyzer/launch/summary.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "analyzer/launch/cache.h"
#include "analyzer/scan/cache/folder.h"
#include "common/support/hash.h"
#include "common/support/json.h"
#include "common/support/text.h"

namespace reprlint::launch {
namespace {

using Json = nlohmann::json;

std::optional<Path> last_run_file() {
  const Path here = os::current_folder();
  const std::optional<Path> folder = scan::cache_folder("runs");
  if (!folder) return std::nullopt;
  const Path project = project_folder({}, here).value_or(here);
  return *folder / (scan::cache_file_name(hash_text(project.string())) + ".jsonl");
}

void add_launch(const Json& record, Summary& summary) {
  for (const std::string list : record.at("lists")) {
    if (!is_one_of(Path(list), summary.lists)) summary.lists.emplace_back(list);
  }
  if (const std::string python = record.at("python"); !python.empty()) summary.python = python;
  if (summary.script.empty()) summary.script = record.at("script").get<std::string>();
}

}  // namespace

std::string describe_launch(std::span<const Path> lists, const Path& python,
                            std::span<const std::string> command) {
  const auto script =
      std::ranges::find_if(command, [](auto& word) { return word.ends_with(".py"); });
  const Json record = {{"lists", std::vector<std::string>(lists.begin(), lists.end())},
                       {"python", python.string()},
                       {"script", script != command.end() ? os::absolute(*script).string() : ""}};
  return json_line(record) + '\n';
}

Summary read_summary(std::string_view lines) {
  Summary summary;
  std::map<std::pair<std::string, std::string>, std::size_t> rows;
  // A process repeats its running totals, so only its last ones count.
  std::map<std::pair<std::int64_t, std::size_t>, std::pair<std::size_t, double>> totals;
  while (!lines.empty()) {
    try {
      const Json record = parse_json(take_until(lines, '\n'));
      if (record.contains("lists")) {
        add_launch(record, summary);
        continue;
      }
      Hidden hidden{.type = record.at("type"),
                    .reason = record.at("reason"),
                    .is_wanted = record.value("wanted", true),
                    .advice = record.value("advice", "")};
      if (const Json user = record.value("user", Json()); user.is_object()) {
        hidden.file = user.value("filename", "");
        hidden.line = user.value("line", 0);
      }
      const auto [row, is_new] = rows.try_emplace({hidden.type, hidden.reason}, rows.size());
      if (is_new) summary.hidden.emplace_back();
      Hidden& known = summary.hidden[row->second];
      if (is_new || (hidden.is_wanted && !known.is_wanted)) known = std::move(hidden);
      totals[{record.at("pid"), row->second}] = {record.at("count"), record.at("seconds")};
    } catch (const std::exception&) {
      continue;
    }
  }
  for (const auto& [key, total] : totals) {
    summary.hidden[key.second].count += total.first;
    summary.hidden[key.second].seconds += total.second;
  }
  return summary;
}

void keep_as_last_run(const std::string& lines) {
  try {
    if (const std::optional<Path> file = last_run_file()) store(*file, lines);
  } catch (const os::FileError&) {
    // Only `explain` misses it, and the command's own result matters more.
  }
}

Summary last_run() {
  const std::optional<Path> file = last_run_file();
  return file && os::is_file(*file) ? read_summary(os::read_file(*file)) : Summary();
}

}  // namespace reprlint::launch
