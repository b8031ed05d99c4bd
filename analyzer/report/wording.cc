#include "analyzer/report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/list/text.h"
#include "common/support/utf8.h"

namespace reprlint::report {
namespace {

constexpr std::size_t kLongestExcerpt = 120;  // characters
constexpr std::size_t kContextBeforeMark = 30;

// The blocks of East Asian scripts and emoji, which terminals draw two columns wide.
constexpr auto kWideBlocks = std::to_array<std::pair<char32_t, char32_t>>({
    {0x1100, 0x115F},
    {0x2E80, 0xA4CF},
    {0xAC00, 0xD7A3},
    {0xF900, 0xFAFF},
    {0xFE30, 0xFE6F},
    {0xFF00, 0xFF60},
    {0x1F300, 0x1FAFF},
    {0x20000, 0x3FFFD},
});

// Where the character `count` characters after `start` begins, or the end of `text`.
std::size_t advance(std::string_view text, std::size_t start, std::size_t count) {
  for (; start < text.size() && count > 0; --count) {
    ++start;
    while (start < text.size() && is_continuation(text[start])) ++start;
  }
  return start;
}

std::size_t width_of_character(std::string_view bytes) {
  const char32_t code = first_character(bytes).code;
  const bool is_accent = code >= 0x300 && code <= 0x36F;
  if (is_accent) return 0;
  const auto holds = [&](const auto& block) { return code >= block.first && code <= block.second; };
  return std::ranges::any_of(kWideBlocks, holds) ? 2 : 1;
}

}  // namespace

std::string defuse_log_commands(std::string text, std::string_view escape) {
  for (const std::string_view command : {"##[", "##vso["}) {
    for (std::size_t at = text.find(command); at != std::string::npos;
         at = text.find(command, at)) {
      text.replace(at + 1, 1, escape);
    }
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = list::printable_length(text);
    if (text.front() == '\t') {
      shown += ' ';
    } else if (length == 0) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else {
      shown += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  // A workflow command is a line that starts with `::`, after any kind of space.
  const auto first = std::ranges::find_if(shown, [](char c) { return c > ' ' && c <= '~'; });
  const auto at = static_cast<std::size_t>(first - shown.begin());
  if (std::string_view(shown).substr(at).starts_with("::")) shown.replace(at, 1, "\\x3a");
  return defuse_log_commands(std::move(shown), "\\x23");
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const std::size_t length = advance(text, 0, 1);
    width += width_of_character(text.substr(0, length));
    text.remove_prefix(length);
  }
  return width;
}

Excerpt excerpt_of(const rules::Place& place) {
  constexpr std::string_view kSpace = " \t\f\r\n";
  std::string_view line = place.source;
  line = line.substr(0, line.find_last_not_of(kSpace) + 1);
  const auto before_mark = static_cast<std::size_t>(std::max(place.column - 1, 0));
  const auto marked = static_cast<std::size_t>(std::max(place.end_column - place.column, 0));

  std::size_t start = std::min(line.find_first_not_of(kSpace), line.size());
  const std::size_t mark_start = std::max(advance(line, 0, before_mark), start);
  std::string lead;
  if (mark_start >= advance(line, start, kLongestExcerpt) && mark_start < line.size()) {
    start = advance(line, 0, before_mark - kContextBeforeMark);
    lead = "...";
  }
  const std::size_t end = advance(line, start, kLongestExcerpt);
  const std::size_t mark_end = std::min(advance(line, mark_start, marked), end);

  const auto shown_up_to = [&](std::size_t offset) {
    return lead + printable(line.substr(start, offset - start));
  };
  const std::size_t offset = display_width(shown_up_to(mark_start));
  return {.text = shown_up_to(end) + (end < line.size() ? "..." : ""),
          .mark_start = offset,
          .mark_width = std::max(display_width(shown_up_to(mark_end)), offset) - offset};
}

std::string line_of(const rules::Place& place) {
  if (place.line == 0) return {};
  return fmt::format("{}:{}", place.cell == 0 ? "" : fmt::format(":cell {}", place.cell),
                     place.line);
}

std::string tags_of(const Diagnostic& finding) {
  return fmt::format(" [{}{}]", rules::name_of(finding.severity()),
                     finding.is_external ? ", external" : "");
}

std::string where(const rules::Step& step) {
  return printable(
      fmt::format("{}{} in {}", step.place.short_path, line_of(step.place), step.function));
}

std::string describe(const rules::Step& step) {
  return fmt::format("{}  # {}", excerpt_of(step.place).text, where(step));
}

std::string position(const rules::Place& place) {
  if (place.file.empty()) return "<native>";
  if (place.line == 0) return printable(place.file);
  return printable(fmt::format("{}{}:{}", place.file, line_of(place), place.column));
}

std::string_view name_of(Status status) {
  switch (status) {
    case Status::kConfirmed:
      return "confirmed";
    case Status::kFoundByRunning:
      return "found-by-running";
    case Status::kNotReproduced:
      break;
  }
  return "not-reproduced";
}

std::string grouped(std::size_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
  const std::string digits = grouped(count);
  if (count == 1) return fmt::format("1 {}", noun);
  if (noun.ends_with('y')) return fmt::format("{} {}ies", digits, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}{}", digits, noun, noun.ends_with('s') ? "es" : "s");
}

}  // namespace reprlint::report
