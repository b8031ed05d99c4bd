#include "analyzer/launch/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <utility>

#include "analyzer/report/wording.h"
#include "common/support/spelling.h"

namespace reprlint::launch {
namespace {

constexpr std::size_t kShownRows = 5;
constexpr std::size_t kWidth = 80;
constexpr std::size_t kWidestPlace = 24;

// Its end, which says the most of a dotted name or a place.
std::string shortened(std::string_view name, std::size_t width) {
  std::string text = report::printable(name);
  if (report::display_width(text) <= width) return text;
  constexpr std::string_view kGap = "...";
  text.erase(0, text.size() - std::min(text.size(), 4 * width));
  while (report::display_width(text) + kGap.size() > width || (text[0] & 0xC0) == 0x80) {
    text.erase(0, 1);
  }
  return std::string(kGap) + text;
}

std::string padding(const std::string& text, std::size_t width) {
  return std::string(width - report::display_width(text), ' ');  // NOLINT(*-braced-init-list)
}

std::string rows(std::span<const Hidden> shown) {
  const auto widest = [&](const auto& cell) {
    std::size_t width = 0;
    for (const Hidden& row : shown) width = std::max(width, report::display_width(cell(row)));
    return width;
  };
  const auto count = [](const Hidden& row) { return report::grouped(row.count); };
  const auto reason = [](const Hidden& row) { return shortened(row.reason, 10); };
  const auto place = [](const Hidden& row) {
    return row.file.empty()
               ? "-"
               : shortened(fmt::format("{}:{}", row.file.name(), row.line), kWidestPlace);
  };
  constexpr std::size_t kGaps = 8;
  const std::size_t room = kWidth - kGaps - widest(count) - widest(reason) - widest(place);
  const auto type = [&](const Hidden& row) { return shortened(row.type, room); };

  std::string text;
  std::string_view advice;
  for (const Hidden& row : shown) {
    text += fmt::format("  {}{}  {}{}  {}{}  {}\n", padding(count(row), widest(count)), count(row),
                        type(row), padding(type(row), widest(type)), reason(row),
                        padding(reason(row), widest(reason)), place(row));
    // It may hold a line to copy, so it is never shortened.
    if (std::exchange(advice, row.advice) != row.advice && !row.advice.empty()) {
      text += fmt::format("  {}  {}\n", padding("", widest(count)), report::printable(row.advice));
    }
  }
  return text;
}

// Takes the rows that `test` picks out of `hidden`, and counts their values.
template <typename Test>
std::size_t take(std::vector<Hidden>& hidden, Test test) {
  std::size_t count = 0;
  for (const Hidden& row : hidden) count += test(row) ? row.count : 0;
  std::erase_if(hidden, test);
  return count;
}

std::string line_about(std::size_t count, std::string_view verb, std::string_view place = "") {
  return count > 0
             ? fmt::format("reprlint {} {}{}.\n", verb, report::counted(count, "value"), place)
             : "";
}

}  // namespace

std::string closing_table(std::vector<Hidden> hidden) {
  // An object that is not built yet has nothing to show, and a summary says what a reader needs.
  take(hidden, [](const Hidden& row) { return row.reason == "unbuilt"; });
  std::string routine = line_about(
      take(hidden, [](const Hidden& row) { return row.reason == "summary"; }), "summarised");
  routine += line_about(take(hidden, [](const Hidden& row) { return !row.is_wanted; }), "hid",
                        " inside libraries");
  if (hidden.empty()) return routine;

  // What cost time comes first: that is what a line in the list would save.
  std::ranges::stable_sort(hidden, std::ranges::greater(), [](const Hidden& row) {
    constexpr double kNoticeable = 0.01;
    return std::tuple(row.seconds < kNoticeable ? 0 : row.seconds, row.count);
  });
  std::size_t total = 0;
  for (const Hidden& row : hidden) total += row.count;
  const std::size_t shown = std::min(hidden.size(), kShownRows);
  std::string text = fmt::format("reprlint hid {}:\n{}", report::counted(total, "value"),
                                 rows(std::span(hidden).first(shown)));
  if (shown < hidden.size()) {
    text += fmt::format("  and {}, which --log FILE records\n",
                        report::counted(hidden.size() - shown, "more row"));
  }
  const std::string advice = "To see why: reprlint explain ";
  const std::string example = report::printable(shell_quoted(hidden.front().type));
  return routine + text + advice + (advice.size() + example.size() <= kWidth ? example : "TYPE") +
         '\n';
}

}  // namespace reprlint::launch
