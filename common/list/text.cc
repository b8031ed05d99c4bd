#include "common/list/text.h"

#include "common/support/utf8.h"

namespace reprlint::list {
namespace {

bool is_printable(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) {
    return code >= first && code <= last;
  };
  return code >= ' ' && !within(0x7F, 0x9F) && code != 0xFEFF && !within(0x2028, 0x202E) &&
         !within(0x2066, 0x2069);
}

}  // namespace

size_t printable_length(std::string_view text) {
  const Character first = first_character(text);
  return is_printable(first.code) ? first.size : 0;
}

std::string one_line(std::string_view text) {
  std::string line;
  bool in_run = false;
  while (!text.empty()) {
    const size_t length = printable_length(text);
    if (length == 0 && !in_run) line += ' ';
    in_run = length == 0;
    line += text.substr(0, length);
    text.remove_prefix(in_run ? 1 : length);
  }
  return line;
}

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

}  // namespace reprlint::list
