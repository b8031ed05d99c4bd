#include "common/platform/windows/spawn.h"

#include <fmt/format.h>

#include <map>
#include <memory>
#include <vector>

#include "common/support/error.h"

namespace reprlint::os {
namespace {

bool set_limits(HANDLE job, DWORD limits, std::size_t memory) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION all{.BasicLimitInformation = {.LimitFlags = limits},
                                           .ProcessMemoryLimit = memory};
  return ::SetInformationJobObject(job, JobObjectExtendedLimitInformation, &all, sizeof all) !=
         FALSE;
}

// A program splits its own command line. Backslashes are special only before a quote.
std::string quoted(std::string_view word, std::string_view special) {
  if (!word.empty() && word.find_first_of(special) == std::string_view::npos) {
    return std::string(word);
  }
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') text.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text.append(backslashes, '\\') + '"';
}

std::wstring command_line(const std::wstring& program, const Command& command) {
  const std::string name = comparable(narrow(program));
  const bool is_for_cmd = name.ends_with(".bat") || name.ends_with(".cmd");
  const std::string_view special = is_for_cmd ? " \t\n\"&|<>^(),;=" : " \t\n\"";
  std::string line = quoted(narrow(program), special);
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    line += ' ' + quoted(command.arguments[i], special);
  }
  return wide(line);
}

// Sorted by name, in which case means nothing.
std::wstring environment_for(const Command& command) {
  std::map<std::wstring, std::wstring> variables;
  const auto add = [&](const std::wstring& entry) {
    // The name of a drive's current folder starts with "=".
    std::wstring name = entry.substr(0, entry.find(L'=', 1));
    for (wchar_t& c : name) c = c >= L'a' && c <= L'z' ? c - (L'a' - L'A') : c;
    variables[name] = entry;
  };
  const std::unique_ptr<wchar_t, decltype(&::FreeEnvironmentStringsW)> own(
      ::GetEnvironmentStringsW(), ::FreeEnvironmentStringsW);
  for (const wchar_t* entry = own.get(); *entry != L'\0'; entry += std::wcslen(entry) + 1) {
    add(entry);
  }
  for (const auto& [name, value] : command.environment)
    add(wide(fmt::format("{}={}", name, value)));
  std::wstring block;
  for (const auto& [name, entry] : variables) block.append(entry) += L'\0';
  return block;
}

// Gives a new process its streams alone. Another thread may be starting one too, and a pipe that
// reached the wrong process would never close.
class Startup {
 public:
  explicit Startup(const Streams& streams) {
    Streams passed{};
    for (std::size_t i = 0; i < streams.size(); ++i) {
      HANDLE self = ::GetCurrentProcess();
      if (streams[i] == INVALID_HANDLE_VALUE ||
          ::DuplicateHandle(self, streams[i], self, &passed[i], 0, TRUE, DUPLICATE_SAME_ACCESS) ==
              FALSE) {
        continue;
      }
      copies_[i] = Handle(passed[i]);
      inherited_.push_back(passed[i]);
    }
    SIZE_T size = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    attributes_.resize(size);
    info = {.StartupInfo = {.cb = sizeof info,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = passed[0],
                            .hStdOutput = passed[1],
                            .hStdError = passed[2]},
            .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes_.data())};
    ::InitializeProcThreadAttributeList(info.lpAttributeList, 1, 0, &size);
    if (!has_streams()) return;
    ::UpdateProcThreadAttribute(info.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                static_cast<void*>(inherited_.data()),
                                inherited_.size() * sizeof(HANDLE), nullptr, nullptr);
  }
  Startup(const Startup&) = delete;
  Startup& operator=(const Startup&) = delete;
  ~Startup() { ::DeleteProcThreadAttributeList(info.lpAttributeList); }

  [[nodiscard]] bool has_streams() const { return !inherited_.empty(); }

  STARTUPINFOEXW info{};

 private:
  std::array<Handle, 3> copies_;
  std::vector<HANDLE> inherited_;
  std::vector<char> attributes_;
};

}  // namespace

Job::Job(DWORD limits, std::size_t memory) : handle_(::CreateJobObjectW(nullptr, nullptr)) {
  if (!handle_ || !set_limits(get(), limits | JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, memory)) {
    throw Error("cannot make a job object: " + last_error_text());
  }
}

void Job::kill() const {
  constexpr int kMostPauses = 1000;
  ::TerminateJobObject(get(), 1);
  for (int pause = 0; pause < kMostPauses; ++pause, ::Sleep(1)) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count{};
    ::QueryInformationJobObject(get(), JobObjectBasicAccountingInformation, &count, sizeof count,
                                nullptr);
    if (count.ActiveProcesses == 0) return;
  }
}

void Job::release() const { set_limits(get(), JOB_OBJECT_LIMIT_BREAKAWAY_OK, 0); }

Streams own_streams() {
  return {::GetStdHandle(STD_INPUT_HANDLE), ::GetStdHandle(STD_OUTPUT_HANDLE),
          ::GetStdHandle(STD_ERROR_HANDLE)};
}

Handle spawn(const Command& command, const Streams& streams, const Job& job, DWORD flags) {
  const std::string& name = command.arguments.at(0);
  const std::optional<Path> found = find_program(name);
  if (!found) throw Error(fmt::format("cannot run {}: command not found", name));
  const std::wstring program = full_name(*found);
  std::wstring line = command_line(program, command);
  std::wstring variables = environment_for(command);
  Startup startup(streams);
  PROCESS_INFORMATION made{};
  // Suspended, so that it starts nothing before it is in the job.
  flags |= CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  if (::CreateProcessW(nullptr, line.data(), nullptr, nullptr, startup.has_streams() ? TRUE : FALSE,
                       flags, variables.data(), nullptr, &startup.info.StartupInfo,
                       &made) == FALSE) {
    throw Error(fmt::format("cannot run {}: {}", name, last_error_text()));
  }
  Handle process(made.hProcess);
  const Handle thread(made.hThread);
  if (::AssignProcessToJobObject(job.get(), process.get()) == FALSE) {
    const std::string reason = last_error_text();
    ::TerminateProcess(process.get(), 1);
    throw Error(fmt::format("cannot run {} in a job object: {}", name, reason));
  }
  ::ResumeThread(thread.get());
  return process;
}

ExitStatus wait_for(const Handle& process) {
  DWORD code = 0;
  ::WaitForSingleObject(process.get(), INFINITE);
  ::GetExitCodeProcess(process.get(), &code);
  return {.code = static_cast<int>(code)};
}

}  // namespace reprlint::os
