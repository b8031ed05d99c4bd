#include "common/platform/child.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "common/platform/windows/spawn.h"
#include "common/support/error.h"

namespace reprlint::os {
namespace {

constexpr DWORD kBufferSize = 65536;

// A pipe in both directions, whose near end can be waited for. Only a named one can.
class Pipe {
 public:
  Pipe() {
    std::random_device random;
    const std::wstring name =
        wide(fmt::format(R"(\\.\pipe\reprlint-{:08x}{:08x})", random(), random()));
    near_end_ = Handle(::CreateNamedPipeW(
        name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, kBufferSize, kBufferSize, 0, nullptr));
    if (near_end_) {
      far_end = Handle(::CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                     OPEN_EXISTING, 0, nullptr));
    }
    if (!far_end) throw Error("cannot make a pipe: " + last_error_text());
    start_reading();
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    if (!is_reading_) return;
    ::CancelIoEx(near_end_.get(), &reading_);
    DWORD count = 0;
    ::GetOverlappedResult(near_end_.get(), &reading_, &count, TRUE);
  }

  // Set while take() has something to give.
  [[nodiscard]] HANDLE arrival() const { return arrival_.get(); }

  // Nothing if no read has finished.
  std::optional<std::string> take() {
    if (::WaitForSingleObject(arrival(), 0) != WAIT_OBJECT_0) return std::nullopt;
    DWORD count = 0;
    is_reading_ = ::GetOverlappedResult(near_end_.get(), &reading_, &count, FALSE) != FALSE;
    std::string bytes(buffer_.data(), count);
    ::ResetEvent(arrival());
    if (is_reading_) start_reading();
    return bytes;
  }

  void write(std::string_view bytes) {
    const Handle done(::CreateEventW(nullptr, TRUE, FALSE, nullptr));
    OVERLAPPED writing{.hEvent = done.get()};
    const auto size = static_cast<DWORD>(bytes.size());
    if (::WriteFile(near_end_.get(), bytes.data(), size, nullptr, &writing) == FALSE &&
        ::GetLastError() == ERROR_IO_PENDING) {
      DWORD count = 0;
      ::GetOverlappedResult(near_end_.get(), &writing, &count, TRUE);
    }
  }

  Handle far_end;

 private:
  void start_reading() {
    reading_ = {.hEvent = arrival()};
    is_reading_ =
        ::ReadFile(near_end_.get(), buffer_.data(), kBufferSize, nullptr, &reading_) != FALSE ||
        ::GetLastError() == ERROR_IO_PENDING;
  }

  Handle near_end_;
  Handle arrival_{::CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  OVERLAPPED reading_{};
  bool is_reading_ = false;
  std::vector<char> buffer_ = std::vector<char>(kBufferSize);
};

// The time that the process has run, and that any core has stood idle. Had it wanted a core during
// the latter, it would have had one.
std::chrono::nanoseconds time_not_queued(int pid) {
  const Handle process(::OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid));
  FILETIME unused{};
  FILETIME kernel{};
  FILETIME user{};
  FILETIME idle{};
  ::GetProcessTimes(process.get(), &unused, &unused, &kernel, &user);
  ::GetSystemTimes(&idle, &unused, &unused);
  return duration_of(kernel) + duration_of(user) + duration_of(idle);
}

}  // namespace

struct Child::State {
  explicit State(std::size_t memory)
      : job(JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, memory) {
  }

  Job job;
  Pipe channel;
  Pipe output;
  Handle process;
};

Child::Child(const Command& command, std::size_t memory) : state_(std::make_unique<State>(memory)) {
  const Handle channel = std::move(state_->channel.far_end);
  const Handle output = std::move(state_->output.far_end);
  // With a hidden console of its own, it gets no Ctrl-C, and nothing it starts opens a window.
  state_->process =
      spawn(command, {channel.get(), output.get(), output.get()}, state_->job, CREATE_NO_WINDOW);
}

Child::~Child() { stop(); }

void Child::send(std::string_view line) { state_->channel.write(fmt::format("{}\n", line)); }

void Child::read_ready(std::chrono::milliseconds patience) {
  const std::array events = {state_->channel.arrival(), state_->output.arrival(),
                             state_->process.get()};
  // It gives the first that is set, so the process's end comes after all that it sent.
  const DWORD first =
      ::WaitForMultipleObjects(events.size(), events.data(), FALSE, milliseconds_in(patience));
  if (const auto bytes = state_->channel.take()) unread_ += *bytes;
  if (const auto bytes = state_->output.take()) note_printed(*bytes);
  silent_and_gone_ = first == WAIT_OBJECT_0 + events.size() - 1;
}

int Child::pid() const { return static_cast<int>(::GetProcessId(state_->process.get())); }

// Nothing forks here.
void Child::kill_fork(int /*pid*/) const {}

ExitStatus Child::stop() {
  state_->job.kill();
  return wait_for(state_->process);
}

Stopwatch::Stopwatch(int pid)
    : pid_(pid),
      started_(std::chrono::steady_clock::now()),
      total_before_(time_not_queued(pid)),
      total_(total_before_) {}

// Windows does not tell a process that is blocked from one that is queued. So while every core is
// busy the clock only slows down.
std::chrono::nanoseconds Stopwatch::elapsed() {
  constexpr int kSlowest = 8;
  total_ = std::max(total_, time_not_queued(pid_));
  const std::chrono::nanoseconds real = std::chrono::steady_clock::now() - started_;
  return std::clamp(total_ - total_before_, real / kSlowest, real);
}

}  // namespace reprlint::os
