#include "common/platform/self.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "common/platform/file.h"

namespace reprlint::os {

std::vector<std::string> start_program(int argc, char** argv) {
  // Past `ulimit -f` a write then fails, as on a full disk. A child does not inherit a handler.
  if (std::signal(SIGXFSZ, [](int) {}) == SIG_IGN) std::signal(SIGXFSZ, SIG_IGN);
  return {argv + 1, argv + argc};
}

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::optional<Path> home_folder() {
  const std::optional<std::string> home = environment_variable("HOME");
  return home ? std::optional(absolute(*home)) : std::nullopt;
}

std::optional<Path> cache_folder() {
  if (const auto cache = environment_variable("XDG_CACHE_HOME")) return absolute(*cache);
  const std::optional<Path> home = home_folder();
  return home ? std::optional(*home / ".cache") : std::nullopt;
}

int process_id() { return ::getpid(); }

bool catches_signal(int number) {
  struct sigaction action{};
  return ::sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_DFL &&
         action.sa_handler != SIG_IGN;
}

void park_thread() {
  for (;;) ::pause();
}

}  // namespace reprlint::os
