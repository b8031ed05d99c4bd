// JSON to and from text. The library's parser and printer are slow to compile, so only one file
// does.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

namespace reprlint {

// Members with one of the `unwanted` keys are left out. Throws the library's `parse_error`.
nlohmann::json parse_json(std::string_view text, std::span<const std::string_view> unwanted = {});

// Gives a value that `is_discarded` if the text is not JSON.
nlohmann::json try_to_parse_json(std::string_view text);

// One line of ASCII. Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string json_line(const nlohmann::json& value);

}  // namespace reprlint
