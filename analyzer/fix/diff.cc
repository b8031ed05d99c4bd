#include "analyzer/fix/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "common/list/text.h"

namespace reprlint::fix {
namespace {

constexpr std::size_t kContext = 3;

// Each with its ending.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

struct Row {
  char sign;
  std::string line;
};

// Every line of the file, and those that the edits add.
std::vector<Row> rows_of(std::string_view bytes, std::span<const Edit> edits) {
  std::vector<Row> rows;
  std::size_t start = 0;
  for (const std::string_view line : lines_of(bytes)) {
    std::vector<Edit> own;
    const std::size_t end = start + line.size() + (line.ends_with('\n') ? 0 : 1);
    for (; !edits.empty() && edits[0].begin < end; edits = edits.subspan(1)) {
      own.push_back({edits[0].begin - start, edits[0].end - start, edits[0].text});
    }
    start += line.size();
    const std::string now = edited(line, own);
    std::vector<std::string_view> added = lines_of(now);
    const bool stays_last = added.back() == line;
    const bool stays_first = !stays_last && added.front() == line;
    if (stays_last) added.pop_back();
    if (stays_first) added.erase(added.begin());
    if (!stays_last) rows.push_back({stays_first ? ' ' : '-', std::string(line)});
    for (const std::string_view each : added) rows.push_back({'+', std::string(each)});
    if (stays_last) rows.push_back({' ', std::string(line)});
  }
  return rows;
}

// As git writes it, and `patch` reads it. Letters beyond ASCII stay, as with `core.quotePath` off.
std::string quoted_name(std::string_view name) {
  constexpr std::string_view kEscaped = "\a\b\t\n\v\f\r\"\\";
  constexpr std::string_view kLetters = "abtnvfr\"\\";
  std::string text;
  for (std::string_view rest = name; !rest.empty();) {
    // `##[` starts a command in some CI logs.
    const std::size_t length = rest.starts_with("##") ? 0 : list::printable_length(rest);
    if (const std::size_t at = kEscaped.find(rest.front()); at != std::string_view::npos) {
      text += {'\\', kLetters[at]};
    } else if (length == 0) {
      text += fmt::format("\\{:03o}", static_cast<unsigned char>(rest.front()));
    } else {
      text += rest.substr(0, length);
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text == name ? text : '"' + text + '"';
}

}  // namespace

std::string unified_diff(std::string_view name, std::string_view bytes,
                         std::span<const Edit> edits) {
  const std::vector<Row> rows = rows_of(bytes, edits);
  const auto is_shown = [&](std::size_t at) {
    const auto near = std::span(rows)
                          .first(std::min(rows.size(), at + kContext + 1))
                          .subspan(at - std::min(at, kContext));
    return std::ranges::any_of(near, [](const Row& row) { return row.sign != ' '; });
  };
  // The tab tells `patch` where a name with spaces ends.
  std::string diff = fmt::format("--- {0}\t\n+++ {0}\t\n", quoted_name(name));
  std::size_t old_line = 1;
  std::size_t new_line = 1;
  for (std::size_t at = 0; at < rows.size();) {
    std::string hunk;
    std::size_t old_count = 0;
    std::size_t new_count = 0;
    for (; at < rows.size() && is_shown(at); ++at) {
      hunk += rows[at].sign + rows[at].line;
      if (!hunk.ends_with('\n')) hunk += "\n\\ No newline at end of file\n";
      old_count += rows[at].sign != '+' ? 1 : 0;
      new_count += rows[at].sign != '-' ? 1 : 0;
    }
    if (hunk.empty()) {
      old_count = new_count = 1;
      ++at;
    } else {
      diff +=
          fmt::format("@@ -{},{} +{},{} @@\n{}", old_line, old_count, new_line, new_count, hunk);
    }
    old_line += old_count;
    new_line += new_count;
  }
  return diff;
}

}  // namespace reprlint::fix
