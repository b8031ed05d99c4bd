// The standard streams, and what they are connected to.
#pragma once

#include <cstdint>
#include <string_view>

namespace reprlint::os {

enum class Stream : std::uint8_t { kOutput, kError };

// Whether a person is watching, on a terminal that can redraw a line.
bool is_interactive(Stream stream);

// On a terminal, or with FORCE_COLOR set. NO_COLOR wins over both.
bool wants_colour(Stream stream);

inline constexpr int kDefaultWidth = 80;

// In columns; kDefaultWidth when `stream` is no terminal.
int terminal_width(Stream stream);

// Writes at once. Throws Error if standard output cannot take it, as on a full disk.
void print(Stream stream, std::string_view text);

}  // namespace reprlint::os
