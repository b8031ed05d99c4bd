#include "analyzer/report/preview.h"

#include <algorithm>
#include <span>

#include "analyzer/report/wording.h"
#include "common/support/text.h"

namespace reprlint::report {
namespace {

std::size_t offset_of(std::string_view line, int column) {
  std::size_t offset = 0;
  for (; column > 1 && offset < line.size(); --column)
    offset += std::max<std::size_t>(first_character(line.substr(offset)).size, 1);
  return offset;
}

// The edits are those of one line. If it stays as it is, only the lines around it are added.
void add_line(std::span<const Replacement> edits, std::vector<ChangedLine>& lines) {
  const std::string_view old = edits.front().place.source;
  std::string now;
  std::size_t copied = 0;
  for (const auto& [place, text] : edits) {
    const std::size_t begin = std::max(offset_of(old, place.column), copied);
    now.append(old.substr(copied, begin - copied)).append(text);
    copied = std::max(offset_of(old, place.end_column), begin);
  }
  normalise_line_ends(now.append(old.substr(copied)));

  const auto first = std::ssize(lines);
  bool stays = false;
  for (std::string_view rest = now; !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    if (line == old && !std::exchange(stays, true)) continue;
    if (!trimmed(line).empty()) lines.push_back({'+', std::string(line)});
  }
  if (!stays && !trimmed(old).empty()) lines.insert(lines.begin() + first, {'-', std::string(old)});
}

}  // namespace

std::vector<ChangedLine> changed_lines(const Fix& fix) {
  std::vector<ChangedLine> lines;
  for (std::span<const Replacement> rest = fix.edits; !rest.empty();) {
    const rules::Place& start = rest.front().place;
    const std::size_t first = lines.size();
    for (int number = start.line;; ++number) {
      const auto is_here = [&](const Replacement& edit) {
        return edit.place.line == number && edit.place.file == start.file;
      };
      const std::span<const Replacement> here(rest.begin(),
                                              std::ranges::find_if_not(rest, is_here));
      if (here.empty()) break;
      add_line(here, lines);
      rest = rest.subspan(here.size());
    }
    const std::span<ChangedLine> run = std::span(lines).subspan(first);
    std::size_t indent = std::string::npos;
    for (const ChangedLine& line : run)
      indent = std::min(indent, line.text.find_first_not_of(" \t"));
    for (ChangedLine& line : run) line.text = printable(line.text.substr(indent));
    if (!run.empty()) run.front().place = printable(start.short_path) + line_of(start);
  }
  return lines;
}

std::string command_for(const Fix& fix) {
  return fix.flag.empty() ? "reprlint fix" : "reprlint fix " + std::string(fix.flag);
}

}  // namespace reprlint::report
