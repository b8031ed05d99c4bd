#include "common/platform/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "common/platform/process.h"
#include "common/support/error.h"

namespace reprlint::os {
namespace {

std::FILE* file_of(Stream stream) { return stream == Stream::kOutput ? stdout : stderr; }

}  // namespace

bool is_interactive(Stream stream) {
  return isatty(fileno(file_of(stream))) != 0 && environment_variable("TERM") != "dumb";
}

int terminal_width(Stream stream) {
  winsize size{};
  const bool known = ioctl(fileno(file_of(stream)), TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return known ? size.ws_col : kDefaultWidth;
}

void print(Stream stream, std::string_view text) {
  std::FILE* file = file_of(stream);
  const bool written =
      std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
  if (!written && stream == Stream::kOutput) {
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

}  // namespace reprlint::os
