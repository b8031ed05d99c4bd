#include "analyzer/server/frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "common/support/text.h"

namespace reprlint::server {
namespace {

constexpr std::string_view kLengthField = "content-length:";
constexpr std::size_t kLongestHeader = 1024;
constexpr std::size_t kLongestBody = std::size_t{64} << 20;

// Nothing unless that is all of the text.
std::optional<std::size_t> number_in(std::string_view text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

}  // namespace

std::string framed(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

bool FrameReader::read_header() {
  while (!length_) {
    const auto field = std::ranges::search(buffer_, kLengthField, {}, ascii_lower);
    if (field.empty()) {
      buffer_.erase(0, buffer_.size() - std::min(buffer_.size(), kLengthField.size()));
      return false;
    }
    buffer_.erase(buffer_.begin(), field.begin());
    const std::string_view header = std::string_view(buffer_).substr(0, kLongestHeader);
    const std::size_t last_line = std::min(header.find("\n\r\n"), header.find("\n\n"));
    const bool is_whole = last_line != std::string_view::npos;
    if (!is_whole && header.size() < kLongestHeader) return false;

    std::string_view rest = header.substr(kLengthField.size());
    const auto length = number_in(trimmed(take_until(rest, '\n')));
    if (is_whole && length && *length <= kLongestBody) length_ = length;
    buffer_.erase(0, length_ ? header.find('\n', last_line + 1) + 1 : kLengthField.size());
  }
  return true;
}

std::optional<std::string> FrameReader::next() {
  if (!read_header() || buffer_.size() < *length_) return std::nullopt;
  std::string body = buffer_.substr(0, *std::exchange(length_, std::nullopt));
  buffer_.erase(0, body.size());
  return body;
}

}  // namespace reprlint::server
