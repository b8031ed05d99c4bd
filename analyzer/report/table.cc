// The text format's closing table.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <vector>

#include "analyzer/report/text.h"
#include "analyzer/report/wording.h"

namespace reprlint::report {
namespace {

constexpr std::size_t kListedPackages = 15;

struct Row {
  std::string name;
  std::map<std::string_view, std::size_t> by_code;
  std::size_t total = 0;

  void add(const Row& other) {
    for (const auto& [code, count] : other.by_code) by_code[code] += count;
    total += other.total;
  }
};

Row sum(std::string name, std::span<const Row> rows) {
  Row all{.name = std::move(name)};
  for (const Row& row : rows) all.add(row);
  return all;
}

// Those with most findings first.
std::vector<Row> count_by_package(std::span<const Group> groups) {
  std::map<std::string, Row> packages;
  for (const Group& group : groups) {
    const Diagnostic& finding = *group.head;
    Row& row = packages[finding.type.substr(0, finding.type.find('.'))];
    ++row.by_code[finding.rule->code];
    ++row.total;
  }
  std::vector<Row> rows;
  for (auto& [name, row] : packages) {
    row.name = printable(name);
    rows.push_back(std::move(row));
  }
  std::ranges::stable_sort(rows, std::greater(), &Row::total);
  return rows;
}

}  // namespace

std::string render_table(std::span<const Group> groups, const TextOptions& options) {
  if (groups.empty()) return {};
  std::vector<Row> rows = count_by_package(groups);
  const Row all = sum("total", rows);
  if (!options.full && rows.size() > kListedPackages + 1) {
    const auto rest = std::span(rows).subspan(kListedPackages);
    Row others = sum(counted(rest.size(), "other"), rest);
    rows.resize(kListedPackages);
    rows.push_back(std::move(others));
  }
  if (rows.size() > 1) rows.push_back(all);

  constexpr std::string_view kHeading = "package";
  std::size_t width = kHeading.size();
  for (const Row& row : rows) width = std::max(width, display_width(row.name));

  std::string heading = fmt::format("{:{}}", kHeading, width);
  for (const auto& column : all.by_code) heading += fmt::format("{:>7}", column.first);
  std::string text = options.style.strong(heading + "  total") + "\n";
  for (const Row& row : rows) {
    text += row.name + std::string(width - display_width(row.name), ' ');
    for (const auto& column : all.by_code) {
      const auto cell = row.by_code.find(column.first);
      text += fmt::format("{:>7}", cell == row.by_code.end() ? "-" : std::to_string(cell->second));
    }
    text += fmt::format("{:>7}\n", row.total);
  }
  return text + "\n";
}

}  // namespace reprlint::report
