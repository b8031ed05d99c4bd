#include "common/platform/process.h"

#include <fmt/format.h>

#include <atomic>
#include <filesystem>
#include <random>
#include <string_view>
#include <system_error>
#include <utility>

#include "common/platform/file.h"
#include "common/platform/windows/spawn.h"
#include "common/support/error.h"
#include "common/support/text.h"

namespace reprlint::os {
namespace {

constexpr std::pair<DWORD, std::string_view> kCrashNames[] = {
    {0xC0000005, "STATUS_ACCESS_VIOLATION"},       {0xC000001D, "STATUS_ILLEGAL_INSTRUCTION"},
    {0xC0000094, "STATUS_INTEGER_DIVIDE_BY_ZERO"}, {0xC00000FD, "STATUS_STACK_OVERFLOW"},
    {0xC0000135, "STATUS_DLL_NOT_FOUND"},          {0xC000013A, "STATUS_CONTROL_C_EXIT"},
    {0xC0000374, "STATUS_HEAP_CORRUPTION"},        {0xC0000409, "STATUS_STACK_BUFFER_OVERRUN"},
};

// Those that the system starts by itself. Others in PATHEXT need a shell.
constexpr std::string_view kProgramEndings[] = {".com", ".exe", ".bat", ".cmd"};

std::atomic<bool> is_interrupted = false;

BOOL WINAPI note_interrupt(DWORD /*event*/) {
  is_interrupted = true;
  return TRUE;
}

std::optional<Path> with_ending(const Path& program) {
  const std::string name = comparable(program.name());
  for (const std::string_view ending : kProgramEndings) {
    Path file = name.ends_with(ending) ? program : Path(program.string() + std::string(ending));
    if (is_file(file)) return file;
  }
  return std::nullopt;
}

}  // namespace

std::string ExitStatus::describe() const {
  const auto status = static_cast<DWORD>(code);
  for (const auto& [number, name] : kCrashNames) {
    if (number == status) return std::string(name);
  }
  return code < 0 ? fmt::format("exit code {:#X}", status) : fmt::format("exit code {}", code);
}

// Unlike cmd, it does not look in the current folder, which may be the tree being scanned.
std::optional<Path> find_program(const std::string& name) {
  if (name.find_first_of("/\\:") != std::string::npos) return with_ending(name);
  for (const Path& entry : paths_in_variable("PATH")) {
    std::string folder = entry;
    std::erase(folder, '"');
    if (auto program = with_ending(Path(folder) / name)) return program;
  }
  return std::nullopt;
}

std::string output_of(const Command& command) {
  constexpr std::size_t kReadSize = 4096;
  Streams streams = own_streams();
  HANDLE near_end = nullptr;
  if (::CreatePipe(&near_end, &streams[1], nullptr, 0) == FALSE) {
    throw Error("cannot make a pipe: " + last_error_text());
  }
  const Handle read_end(near_end);
  Handle write_end(streams[1]);
  const Job job(JOB_OBJECT_LIMIT_BREAKAWAY_OK);
  const Handle process = spawn(command, streams, job);
  write_end.close();
  std::string output;
  for (std::size_t size = 0; read_more(near_end, kReadSize, output) && output.size() > size;) {
    size = output.size();
  }
  if (const ExitStatus status = wait_for(process); status.code != 0) {
    throw Error(fmt::format("{} ended with {}", command.arguments.front(), status.describe()));
  }
  job.release();
  return output;
}

void exit_as(ExitStatus status) { ::ExitProcess(static_cast<UINT>(status.code)); }

DeferredInterrupts::DeferredInterrupts() { ::SetConsoleCtrlHandler(note_interrupt, TRUE); }

DeferredInterrupts::~DeferredInterrupts() {
  ::SetConsoleCtrlHandler(note_interrupt, FALSE);
  if (pending()) ::ExitProcess(STATUS_CONTROL_C_EXIT);
}

bool DeferredInterrupts::pending() { return is_interrupted; }

// The user's temporary folder is private already.
TemporaryDirectory::TemporaryDirectory() {
  const std::wstring usual =
      text_from([](wchar_t* buffer, DWORD size) { return ::GetTempPathW(size, buffer); });
  const Path parent = absolute(environment_variable("TMPDIR").value_or(narrow(usual)));
  std::random_device random;
  while (true) {
    path_ = parent / fmt::format("reprlint-{:08x}", random());
    if (::CreateDirectoryW(native(path_).c_str(), nullptr) != FALSE) return;
    if (::GetLastError() == ERROR_ALREADY_EXISTS) continue;
    throw Error(fmt::format("cannot make a temporary folder in {}: {}", parent.string(),
                            last_error_text()));
  }
}

TemporaryDirectory::~TemporaryDirectory() {
  // A process that has just been killed holds its files for a moment longer.
  constexpr int kAttempts = 50;
  constexpr DWORD kPauseMilliseconds = 20;
  for (int attempt = 0; attempt < kAttempts; ++attempt, ::Sleep(kPauseMilliseconds)) {
    std::error_code error;
    std::filesystem::remove_all(native(path_), error);
    if (file_type(path_) == FileType::kMissing) return;
  }
}

}  // namespace reprlint::os
