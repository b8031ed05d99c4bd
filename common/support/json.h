// JSON to and from text. The library's parser and printer are slow to compile, so only one file
// does.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "common/support/error.h"

namespace reprlint {

// A document passes a bound. The message continues a sentence that starts with the file's name.
class JsonTooLarge : public Error {
 public:
  using Error::Error;
};

// Reads what Python's `json` writes: NaN and Infinity are 0, and what is not Unicode gets a
// stand-in of the same width. The value of an `unwanted` key is null and is not looked at, and so
// is one that is nested 1,000 deep. Throws JsonTooLarge, or one of the library's exceptions.
nlohmann::json parse_json(std::string_view text, std::span<const std::string_view> unwanted = {});

// Gives a value that `is_discarded` where that would throw.
nlohmann::json try_to_parse_json(std::string_view text);

// One line of ASCII. Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string json_line(const nlohmann::json& value);

}  // namespace reprlint
