#include "common/platform/posix/spawn.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string_view>
#include <system_error>

#include "common/platform/posix/system.h"
#include "common/support/error.h"

namespace reprlint::os {
namespace {

constexpr int kCannotExecute = 127;

std::vector<std::string> environment_for(const Command& command) {
  std::vector<std::string> variables;
  for (char* const* entry = environment_entries(); *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (!command.environment.contains(std::string(text.substr(0, text.find('='))))) {
      variables.emplace_back(text);
    }
  }
  for (const auto& [name, value] : command.environment) {
    variables.push_back(fmt::format("{}={}", name, value));
  }
  return variables;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void cannot_run(const std::string& program, int error) {
  throw Error(fmt::format("cannot run {}: {}", program, std::generic_category().message(error)));
}

}  // namespace

void OwnedFd::close() {
  if (fd_ >= 0) ::close(std::exchange(fd_, -1));
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (!open_pipe(ends)) {
    throw Error("cannot make a pipe: " + std::generic_category().message(errno));
  }
  read_end = OwnedFd(ends[0]);
  write_end = OwnedFd(ends[1]);
}

pid_t spawn(const Command& command, const std::function<void()>& prepare) {
  const std::string& name = command.arguments.at(0);
  const std::optional<Path> program =
      name.find('/') == std::string::npos ? find_program(name) : Path(name);
  if (!program) throw Error(fmt::format("cannot run {}: command not found", name));

  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> variables = environment_for(command);
  const std::vector<char*> argv = null_terminated(arguments);
  const std::vector<char*> envp = null_terminated(variables);

  Pipe failure;  // closed unwritten by a successful exec
  const pid_t pid = fork_process();
  if (pid < 0) cannot_run(name, errno);
  if (pid == 0) {
    prepare();
    execve(program->c_str(), argv.data(), envp.data());
    const int error = errno;
    [[maybe_unused]] const ssize_t sent = write(failure.write_end.get(), &error, sizeof error);
    _exit(kCannotExecute);
  }
  failure.write_end.close();
  int error = 0;
  while (read(failure.read_end.get(), &error, sizeof error) < 0 && errno == EINTR) {
  }
  if (error != 0) {
    wait_for(pid);
    cannot_run(name, error);
  }
  return pid;
}

bool has_ended(pid_t pid) {
  siginfo_t info{};
  if (waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return true;
  // macOS also reports a child that has only been stopped.
  return info.si_pid == pid && info.si_code != CLD_STOPPED && info.si_code != CLD_CONTINUED;
}

ExitStatus wait_for(pid_t pid) {
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status)};
  return {.code = WEXITSTATUS(status)};
}

}  // namespace reprlint::os
