#include "analyzer/workspace/source_text.h"

#include <algorithm>

#include "common/platform/encoding.h"
#include "common/support/bytes.h"
#include "common/support/utf8.h"

namespace reprlint::workspace {

int SourceText::line_number(std::size_t offset) const {
  constexpr std::size_t kStep = 1024;
  std::call_once(is_indexed_, [this] {
    int line = 1;
    for (std::size_t start = 0; start <= text_.size(); start += kStep) {
      first_lines_.push_back(line);
      line += static_cast<int>(count_line_ends(text().substr(start, kStep)));
    }
  });
  const std::size_t within = offset % kStep;
  return first_lines_[offset / kStep] +
         static_cast<int>(count_line_ends(text().substr(offset - within, within)));
}

Position SourceText::position(std::size_t offset) const {
  const std::size_t start = start_of_line(text_, offset);
  Position position{line_number(offset),
                    count_characters(text().substr(start, offset - start)) + 1};
  const auto next = std::ranges::upper_bound(origin_.cells, offset, {}, &Cell::offset);
  if (next != origin_.cells.begin()) {
    position.cell = next[-1].number;
    position.line -= line_number(next[-1].offset) - 1;
  }
  return position;
}

std::string_view SourceText::line_at(std::size_t offset) const {
  const std::size_t start = start_of_line(text_, offset);
  return text().substr(start, find_any<'\n'>(text_, offset) - start);
}

std::optional<std::size_t> SourceText::file_offset(std::size_t offset) const {
  if (!origin_.cells.empty()) return std::nullopt;
  const auto returns = static_cast<std::size_t>(
      std::ranges::lower_bound(origin_.crlf_ends, offset) - origin_.crlf_ends.begin());
  if (origin_.encoding.empty()) {
    return offset + returns + (origin_.has_mark ? kByteOrderMark.size() : 0);
  }
  const auto before = os::convert(text().substr(0, offset), "UTF-8", origin_.encoding);
  return before ? std::optional(before->size() + returns) : std::nullopt;
}

}  // namespace reprlint::workspace
