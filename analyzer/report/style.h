#pragma once

#include <string>
#include <string_view>

namespace reprlint::report {

// Colours text for a terminal, or leaves it as it is.
class Style {
 public:
  Style() = default;
  explicit Style(bool colour) : colour_(colour) {}

  std::string strong(std::string_view text) const { return paint("1", text); }
  std::string faint(std::string_view text) const { return paint("2", text); }
  std::string error(std::string_view text) const { return paint("1;31", text); }
  std::string good(std::string_view text) const { return paint("1;32", text); }
  std::string warning(std::string_view text) const { return paint("1;33", text); }
  std::string frame(std::string_view text) const { return paint("1;34", text); }
  std::string label(std::string_view text) const { return paint("1;36", text); }

 private:
  std::string paint(std::string_view code, std::string_view text) const {
    if (!colour_ || text.empty()) return std::string(text);
    return std::string("\x1b[").append(code).append("m").append(text).append("\x1b[0m");
  }

  bool colour_ = false;
};

}  // namespace reprlint::report
