#include "analyzer/cli/export/rcfile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "common/support/error.h"
#include "common/support/text.h"

namespace reprlint::cli {
namespace {

using Lines = std::vector<std::string>;

// configparser skips a comment line inside a value.
constexpr std::string_view kBegin = "# begin reprlint export";
constexpr std::string_view kEnd = "# end reprlint export";

Lines lines_without_export(std::string_view text) {
  Lines lines;
  while (!text.empty()) lines.emplace_back(take_until(text, '\n'));
  const auto begin = std::ranges::find(lines, kBegin, trimmed);
  const auto end = std::ranges::find(begin, lines.end(), kEnd, trimmed);
  if (end != lines.end()) lines.erase(begin, end + 1);
  return lines;
}

bool is_blank_or_comment(std::string_view line) {
  return line.empty() || line.starts_with('#') || line.starts_with(';');
}

std::string key_of(std::string_view line) {
  std::string key(trimmed(line.substr(0, line.find_first_of("=:"))));
  for (char& c : key) c = ascii_lower(c);
  return key;
}

// Where the `[default]` section lies among the lines, and its `exclude_files` setting.
struct Layout {
  std::size_t section_end = 0;  // one past its last line; 0 if there is no such section
  std::size_t setting_end = 0;  // likewise
  std::size_t indent = 0;       // of that setting, or else of the section's last
};

Layout read_layout(const Lines& lines) {
  Layout layout;
  bool in_section = false;
  std::string key;  // of the setting that a deeper line would continue
  std::size_t key_indent = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trimmed(lines[i]);
    if (is_blank_or_comment(line)) continue;
    const std::size_t indent = lines[i].find_first_not_of(" \t");
    if (key.empty() || indent <= key_indent) {
      const bool is_header = line.starts_with('[');
      if (is_header) in_section = line.starts_with("[default]");
      key = is_header ? "" : key_of(line);
      key_indent = indent;
    }
    if (!in_section) continue;
    if (key == "include_files") {
      throw Error("it sets include_files, which VizTracer does not allow beside exclude_files");
    }
    layout.section_end = i + 1;
    if (key == "exclude_files") layout.setting_end = i + 1;
    if (key == "exclude_files" || layout.setting_end == 0) layout.indent = key_indent;
  }
  return layout;
}

std::string escaped(std::string_view path) {
  std::string text;
  for (const char c : path) text.append(c == '%' ? 2 : 1, c);
  return text;
}

}  // namespace

bool is_rcfile(std::string_view text) {
  const Lines lines = lines_without_export(text);
  const auto first = std::ranges::find_if_not(lines, is_blank_or_comment, trimmed);
  return read_layout(lines).section_end != 0 && trimmed(*first).starts_with('[');
}

std::string with_excluded_files(std::string_view text, std::span<const std::string> paths) {
  Lines lines = lines_without_export(text);
  Layout layout = read_layout(lines);
  if (layout.section_end == 0) {
    lines.emplace_back("[default]");
    layout = {.section_end = lines.size()};
  }

  Lines added;
  const std::string margin(layout.indent, ' ');
  if (layout.setting_end == 0) added.push_back(margin + "exclude_files =");
  added.push_back(fmt::format("{}    {}", margin, kBegin));
  for (const std::string& path : paths) added.push_back(margin + "    " + escaped(path));
  added.push_back(fmt::format("{}    {}", margin, kEnd));

  const std::size_t at = layout.setting_end != 0 ? layout.setting_end : layout.section_end;
  lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(at), added.begin(), added.end());
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

}  // namespace reprlint::cli
