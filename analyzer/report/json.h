// What the two JSON formats share.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace reprlint::report {

using Json = nlohmann::ordered_json;

// Indented, in ASCII alone. Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string serialise(const Json& document);

}  // namespace reprlint::report
