// VizTracer's configuration file, which Python's configparser reads.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace reprlint::cli {

// Whether its settings are all in sections, and one of those is `[default]`.
bool is_rcfile(std::string_view text);

// `text` with `paths`, which hold no white space, in its `exclude_files`. They replace those of an
// earlier export; every other line stays. Throws Error if it sets `include_files`, which VizTracer
// refuses beside `exclude_files`.
std::string with_excluded_files(std::string_view text, std::span<const std::string> paths);

}  // namespace reprlint::cli
