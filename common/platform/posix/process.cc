#include "common/platform/process.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include "common/platform/file.h"
#include "common/platform/posix/spawn.h"
#include "common/support/error.h"

namespace reprlint::os {
namespace {

constexpr std::array kInterrupts = {SIGHUP, SIGINT, SIGTERM};
constexpr int kShellSignalBase = 128;

constexpr auto kSignalNames = std::to_array<std::pair<int, std::string_view>>({
    {SIGABRT, "SIGABRT"},
    {SIGBUS, "SIGBUS"},
    {SIGFPE, "SIGFPE"},
    {SIGILL, "SIGILL"},
    {SIGINT, "SIGINT"},
    {SIGKILL, "SIGKILL"},
    {SIGSEGV, "SIGSEGV"},
    {SIGTERM, "SIGTERM"},
    {SIGTRAP, "SIGTRAP"},
});

std::atomic<int> noted_signal = 0;

void note_signal(int signal) { noted_signal = signal; }

// Leaves an ignored signal ignored, as `nohup` and background jobs expect.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) return;
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

bool is_executable(const Path& path) { return is_file(path) && access(path.c_str(), X_OK) == 0; }

}  // namespace

std::string ExitStatus::describe() const {
  if (signal == 0) return fmt::format("exit code {}", code);
  for (const auto& [number, name] : kSignalNames) {
    if (number == signal) return std::string(name);
  }
  return fmt::format("signal {}", signal);
}

std::optional<Path> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    return is_executable(name) ? std::optional<Path>(name) : std::nullopt;
  }
  const std::string folders = environment_variable("PATH").value_or("/usr/bin:/bin");
  for (std::size_t start = 0; start <= folders.size();) {
    const std::size_t end = std::min(folders.find(':', start), folders.size());
    const Path folder = end == start ? "." : folders.substr(start, end - start);
    if (is_executable(folder / name)) return folder / name;
    start = end + 1;
  }
  return std::nullopt;
}

std::string output_of(const Command& command) {
  Pipe pipe;
  const pid_t pid = spawn(command, [&] { dup2(pipe.write_end.get(), STDOUT_FILENO); });
  pipe.write_end.close();
  std::string output;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(pipe.read_end.get(), buffer.data(), buffer.size())) != 0;) {
    if (size < 0 && errno != EINTR) break;
    if (size > 0) output.append(buffer.data(), static_cast<std::size_t>(size));
  }
  pipe.read_end.close();
  if (const ExitStatus status = wait_for(pid); status.code != 0 || status.signal != 0) {
    throw Error(fmt::format("{} ended with {}", command.arguments.front(), status.describe()));
  }
  return output;
}

void exit_as(ExitStatus status) {
  std::fflush(nullptr);
  if (status.signal != 0) {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    std::signal(status.signal, SIG_DFL);
    std::raise(status.signal);
    status.code = kShellSignalBase + status.signal;
  }
  std::_Exit(status.code);
}

DeferredInterrupts::DeferredInterrupts() {
  for (const int signal : kInterrupts) handle(signal, note_signal);
}

DeferredInterrupts::~DeferredInterrupts() {
  for (const int signal : kInterrupts) handle(signal, SIG_DFL);
  if (pending()) exit_as({.signal = noted_signal});
}

bool DeferredInterrupts::pending() { return noted_signal != 0; }

TemporaryDirectory::TemporaryDirectory() {
  const Path parent = environment_variable("TMPDIR").value_or("/tmp");
  std::string name = absolute(parent) / "reprlint-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw Error(fmt::format("cannot make a temporary folder in {}: {}", parent.string(),
                            std::generic_category().message(errno)));
  }
  path_ = name;
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a path too long for a string would throw
TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_.string(), ignored);
}

}  // namespace reprlint::os
