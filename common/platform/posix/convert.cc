#include <iconv.h>

#include <cstdint>

#include "common/platform/encoding.h"

namespace reprlint::os {

std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to) {
  constexpr std::size_t kLongestCharacter = 4;
  std::string text((bytes.size() + 1) * kLongestCharacter, '\0');
  iconv_t converter = ::iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;

  char* in = const_cast<char*>(bytes.data());  // iconv only reads it
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  ::iconv(converter, &in, &in_left, &out, &out_left);
  ::iconv(converter, nullptr, nullptr, &out, &out_left);  // some encodings hold a character back
  ::iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  text.resize(text.size() - out_left);
  text.shrink_to_fit();
  return text;
}

}  // namespace reprlint::os
