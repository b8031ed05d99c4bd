#include "common/platform/terminal.h"

#include "common/platform/self.h"
#include "common/platform/windows/win32.h"
#include "common/support/error.h"

namespace reprlint::os {
namespace {

HANDLE handle_of(Stream stream) {
  return ::GetStdHandle(stream == Stream::kOutput ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

}  // namespace

// A console shows escape sequences as text until it is asked to obey them.
bool is_interactive(Stream stream) {
  HANDLE console = handle_of(stream);
  DWORD mode = 0;
  return environment_variable("TERM") != "dumb" && ::GetConsoleMode(console, &mode) != FALSE &&
         ::SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

int terminal_width(Stream stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (::GetConsoleScreenBufferInfo(handle_of(stream), &screen) == FALSE) return kDefaultWidth;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void print(Stream stream, std::string_view text) {
  if (!write_text(handle_of(stream), text) && stream == Stream::kOutput) {
    throw Error("cannot write to standard output: " + last_error_text());
  }
}

}  // namespace reprlint::os
