#include "common/platform/self.h"

#include <corecrt_startup.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "common/platform/file.h"
#include "common/platform/windows/win32.h"

namespace reprlint::os {
namespace {

std::optional<Path> folder_in(const char* variable) {
  const std::optional<std::string> folder = environment_variable(variable);
  return folder ? std::optional(absolute(*folder)) : std::nullopt;
}

}  // namespace

// `argv` has lost whatever the machine's code page lacks. The streams are used by their handles,
// which translate nothing.
std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
  ::_configure_wide_argv(_crt_argv_unexpanded_arguments);
  std::vector<std::string> words;
  for (int i = 1; i < __argc; ++i) words.push_back(narrow(__wargv[i]));
  return words;
}

std::optional<std::string> environment_variable(const char* name) {
  const std::wstring value = text_from([key = wide(name)](wchar_t* buffer, DWORD size) {
    return ::GetEnvironmentVariableW(key.c_str(), buffer, size);
  });
  return value.empty() ? std::nullopt : std::optional(narrow(value));
}

std::optional<Path> home_folder() { return folder_in("USERPROFILE"); }

std::optional<Path> cache_folder() {
  const std::optional<Path> chosen = folder_in("XDG_CACHE_HOME");
  return chosen ? chosen : folder_in("LOCALAPPDATA");
}

Path own_executable() {
  const std::wstring name = text_from(
      [](wchar_t* buffer, DWORD size) { return ::GetModuleFileNameW(nullptr, buffer, size); });
  return real_path(narrow(name)).value_or(Path());
}

int process_id() { return static_cast<int>(::GetCurrentProcessId()); }

bool catches_signal(int number) {
  // The C library ends the process over any other number.
  constexpr std::array kSignals = {SIGABRT, SIGBREAK, SIGFPE, SIGILL, SIGINT, SIGSEGV, SIGTERM};
  if (std::ranges::find(kSignals, number) == kSignals.end()) return false;
  const auto handler = std::signal(number, SIG_GET);
  return handler != SIG_DFL && handler != SIG_IGN && handler != SIG_ERR;
}

void park_thread() {
  for (;;) ::Sleep(INFINITE);
}

}  // namespace reprlint::os
