// Files as SARIF and editors name them (RFC 8089).
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/platform/path.h"

namespace reprlint::report {

// A `file:` URI for an absolute path, and a relative reference for any other.
std::string uri_of(const Path& path);

// Nothing unless it is a `file:` URI with an absolute path.
std::optional<Path> path_of(std::string_view uri);

}  // namespace reprlint::report
