#include "analyzer/probe/process.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>

#include "common/platform/file.h"
#include "common/support/json.h"

namespace reprlint::probe {
namespace {

constexpr std::pair<std::string_view, std::string_view> kWorkerFiles[] = {
#include "probe_worker.inc"
};

// It takes the place of the current folder on the path, and then leaves no trace there.
constexpr const char* kBootstrap =
    "import sys; sys.path[:] = [sys.argv.pop(), *filter(None, sys.path)];"
    "from _reprlint_probe.worker import main; del sys.path[0]; main()";

constexpr std::chrono::milliseconds kPollInterval{25};
constexpr int kImportTimeouts = 4;   // a module's own body may take this many trials' time
constexpr int kMostExtensions = 30;  // loading new modules stretches an allowance this many times

// Unpacks the worker into `folder`, and returns the command that starts it.
os::Command install(const Settings& settings, const Path& folder) {
  const Path package = folder / "worker" / "_reprlint_probe";
  os::make_folders(package);
  os::make_folders(folder / "scratch");
  for (const auto& [name, text] : kWorkerFiles)
    os::append_to_file(package / Path(name).name(), text);
  return {.arguments = {settings.python.string(), "-B", "-c", kBootstrap,
                        (folder / "scratch").string(), package.parent().string()},
          // Pools of threads cost memory, and do not survive a fork.
          .environment = {{"OMP_NUM_THREADS", "1"}, {"PYTHONHASHSEED", "0"}}};
}

std::string_view last_line(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace

Worker::Process::Process(const Settings& settings)
    : settings_(settings),
      child_(install(settings, folder_.path()), settings.memory),
      pid_(child_.pid()),
      stopwatch_(pid_) {}

void Worker::Process::send(const Json& request) {
  child_.send(json_line(request));
  begin_step(settings_.timeout * kImportTimeouts);
}

Json Worker::Process::ask(const Json& request) {
  send(request);
  while (const std::optional<Json> event = next_event()) {
    if (event->at("event") != "done") continue;
    if (event->contains("failure")) throw Failure(event->at("failure").get<std::string>());
    pid_ = event->value("pid", pid_);
    return *event;
  }
  give_up(limit_passed() == Limit::kOutput
              ? fmt::format("it printed more than {} MB", kFloodMegabytes)
              : fmt::format("it did not finish in {:g} s", allowance_.count()));
}

void Worker::Process::begin_step(Seconds allowance, std::optional<int> fork) {
  stopwatch_ = os::Stopwatch(fork.value_or(pid_));
  allowance_ = allowance;
  last_progress_ = {};
  printed_before_ = child_.printed_bytes();
}

Worker::Process::Limit Worker::Process::limit_passed() {
  if ((child_.printed_bytes() - printed_before_) >> 20U >= kFloodMegabytes) return Limit::kOutput;
  const Seconds now = time_used();
  const bool late = now - last_progress_ > allowance_ || now > allowance_ * kMostExtensions;
  return late ? Limit::kTime : Limit::kNone;
}

std::optional<Json> Worker::Process::next_event() {
  while (true) {
    if (os::DeferredInterrupts::pending()) throw Error("interrupted");
    if (const std::optional<std::string> line = child_.receive(kPollInterval)) {
      Json event = try_to_parse_json(*line);
      if (!event.contains("event")) continue;  // blank, or cut short by a kill
      if (event["event"] != "progress") return event;
      last_progress_ = time_used();
      if (limit_passed() == Limit::kNone) continue;
    }
    if (child_.ended()) {
      const bool spoke = child_.printed_bytes() > printed_before_;
      give_up(fmt::format("the interpreter ended with {}{}{}", child_.stop().describe(),
                          spoke ? ": " : "", spoke ? last_line(child_.last_printed()) : ""));
    }
    if (limit_passed() != Limit::kNone) return std::nullopt;
  }
}

os::ExitStatus Worker::Process::stop() {
  alive_ = false;
  return child_.stop();
}

void Worker::Process::give_up(const std::string& reason) {
  stop();
  throw Failure(reason);
}

}  // namespace reprlint::probe
