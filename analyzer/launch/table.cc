#include "analyzer/launch/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>
#include <vector>

#include "analyzer/report/wording.h"
#include "common/platform/file.h"
#include "common/support/text.h"

namespace reprlint::launch {
namespace {

constexpr std::size_t kShownRows = 10;

struct Row {
  std::string type;
  std::string reason;
  std::size_t count = 0;
  double seconds = 0;
  std::string where;  // the user's line, in the format of a trail
};

std::string user_line(const nlohmann::json& frame) {
  if (!frame.is_object()) return "-";
  const rules::Place place{.short_path = os::for_display(frame.value("filename", "")).string(),
                           .line = frame.value("line", 0),
                           .source = frame.value("loc", "")};
  return report::describe({.place = place, .function = frame.value("name", "")});
}

// One row for each type and reason, in the order they were first met.
std::vector<Row> read_rows(std::string_view records) {
  // A process repeats its running totals, so only its last record counts.
  std::map<std::tuple<std::int64_t, std::string, std::string>, std::pair<std::size_t, double>> last;
  std::map<std::pair<std::string, std::string>, std::size_t> index;
  std::vector<Row> rows;
  while (!records.empty()) {
    try {
      const nlohmann::json record = nlohmann::json::parse(take_until(records, '\n'));
      Row row{.type = record.at("type"), .reason = record.at("reason")};
      row.where = user_line(record.value("user", nlohmann::json()));
      last[{record.at("pid"), row.type, row.reason}] = {record.at("count"), record.at("seconds")};
      if (index.try_emplace({row.type, row.reason}, rows.size()).second) rows.push_back(row);
    } catch (const nlohmann::json::exception&) {
      continue;
    }
  }
  for (const auto& [key, totals] : last) {
    Row& row = rows[index.at({std::get<1>(key), std::get<2>(key)})];
    row.count += totals.first;
    row.seconds += totals.second;
  }
  return rows;
}

std::string duration(double seconds) {
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1000) : fmt::format("{:.2f} s", seconds);
}

using Cells = std::array<std::string, 5>;

std::string align(const std::vector<Cells>& table) {
  std::array<std::size_t, 4> widths{};
  for (const Cells& cells : table) {
    for (std::size_t i = 0; i < widths.size(); ++i) {
      widths[i] = std::max(widths[i], report::display_width(cells[i]));
    }
  }
  std::string text;
  for (const Cells& cells : table) {
    for (std::size_t i = 0; i < widths.size(); ++i) {
      const std::string padding(widths[i] - report::display_width(cells[i]), ' ');
      const bool is_number = i >= 2;
      text += "  " + (is_number ? padding + cells[i] : cells[i] + padding);
    }
    text += fmt::format("  {}\n", cells.back());
  }
  return text;
}

}  // namespace

std::string closing_table(std::string_view records) {
  std::vector<Row> rows = read_rows(records);
  if (rows.empty()) return {};

  // What cost time comes first: that is what a line in the list would save. A plain exception comes
  // last, as most reprs raise one on a half-built object.
  std::ranges::stable_sort(rows, std::ranges::greater(), [](const Row& row) {
    constexpr double kNoticeable = 0.01;
    return std::tuple(row.reason != "error", row.seconds < kNoticeable ? 0 : row.seconds,
                      row.count);
  });
  std::size_t total = 0;
  std::vector<Cells> table = {{"type", "reason", "count", "time", "first met at"}};
  for (const Row& row : rows) {
    total += row.count;
    if (table.size() > kShownRows) continue;
    table.push_back({report::printable(row.type), report::printable(row.reason),
                     std::to_string(row.count), duration(row.seconds), row.where});
  }
  std::string text =
      fmt::format("reprlint hid {}:\n{}", report::counted(total, "value"), align(table));
  if (rows.size() > kShownRows) {
    text += fmt::format("  and {}, which --log FILE records\n",
                        report::counted(rows.size() - kShownRows, "more row"));
  }
  return text;
}

}  // namespace reprlint::launch
