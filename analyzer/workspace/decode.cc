#include "analyzer/workspace/decode.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analyzer/workspace/codecs.h"
#include "common/platform/encoding.h"
#include "common/support/bytes.h"
#include "common/support/text.h"
#include "common/support/utf8.h"

namespace reprlint::workspace {
namespace {

// The name after `coding:` or `coding=`, in lower case and with hyphens for underscores.
std::string encoding_in(std::string_view comment) {
  constexpr std::string_view kKey = "coding";
  std::string name;
  for (std::size_t at = 0; name.empty() && (at = find_text(comment, kKey, 0)) < comment.size();) {
    comment.remove_prefix(at + kKey.size());
    if (!take_prefix(comment, ":") && !take_prefix(comment, "=")) continue;
    take_while(comment, is_blank);
    name = take_while(comment, [](char c) {
      return c == '-' || c == '.' || (is_word_byte(c) && !bytes::is_in<kNonAscii>(c));
    });
  }
  for (char& c : name) c = c == '_' ? '-' : ascii_lower(c);
  return name;
}

// The name in a comment on the first line, or on the second if the first holds no code (PEP 263).
std::string declared_encoding(std::string_view bytes) {
  std::string name;
  for (int line = 1; line <= 2 && name.empty(); ++line) {
    take_while(bytes, is_blank);
    const std::size_t end = bytes.starts_with('#') ? find_any<'\r', '\n'>(bytes, 0) : 0;
    name = encoding_in(bytes.substr(0, end));
    bytes.remove_prefix(end);
    take_prefix(bytes, "\r");
    take_prefix(bytes, "\n");
  }
  return name;
}

std::size_t find_invalid(std::string_view text) {
  std::size_t at = 0;
  while ((at = find_any<kNonAscii>(text, at)) < text.size()) {
    const std::size_t size = first_character(text.substr(at)).size;
    if (size == 0) break;
    at += size;
  }
  return at;
}

std::vector<std::uint32_t> find_crlf_ends(std::string_view text) {
  std::vector<std::uint32_t> ends;
  for (std::size_t at = 0; (at = text.find("\r\n", at)) != std::string_view::npos; at += 2) {
    ends.push_back(static_cast<std::uint32_t>(at - ends.size()));
  }
  return ends;
}

}  // namespace

Source decode_module(std::string bytes) {
  const bool is_plain = find_any<'\0', '\r', kNonAscii>(bytes, 0) == bytes.size();
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return {.problem = "saved as UTF-16, which Python cannot run; save it as UTF-8"};
  }
  if (!is_plain && bytes.find('\0') != std::string::npos) {
    return {.problem = "a binary file: it holds a NUL byte"};
  }

  SourceText::Origin origin{.has_mark = bytes.starts_with(kByteOrderMark)};
  if (origin.has_mark) bytes.erase(0, kByteOrderMark.size());
  const std::string name = declared_encoding(bytes);
  if (!name.empty() && name != "utf-8" && !name.starts_with("utf-8-")) {
    if (origin.has_mark) {
      return {.problem = fmt::format("declares {:.40} after a UTF-8 byte-order mark", name)};
    }
    origin.encoding = system_encoding(name);
    std::optional<std::string> text = os::convert(bytes, origin.encoding, "UTF-8");
    if (!text) {
      const bool is_known = os::convert("", origin.encoding, "UTF-8").has_value();
      return {.problem = fmt::format("{} {:.40}",
                                     is_known ? "cannot be decoded as" : "unknown encoding", name)};
    }
    bytes = std::move(*text);
  }

  if (!is_plain || !origin.encoding.empty()) {
    origin.crlf_ends = find_crlf_ends(bytes);
    normalise_line_ends(bytes);
  }
  if (const std::size_t fault = is_plain ? bytes.size() : find_invalid(bytes);
      fault < bytes.size()) {
    return {
        .problem = "not valid UTF-8, and no other encoding is declared",
        .line = 1 + static_cast<int>(count_line_ends(std::string_view(bytes).substr(0, fault)))};
  }
  return {std::make_shared<const SourceText>(std::move(bytes), std::move(origin))};
}

}  // namespace reprlint::workspace
