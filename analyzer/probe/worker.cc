#include "analyzer/probe/worker.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string_view>

#include "analyzer/probe/process.h"
#include "analyzer/probe/understudy.h"
#include "common/platform/file.h"

namespace reprlint::probe {
namespace {

using Strings = std::vector<std::string>;

constexpr auto kTrialNames = std::to_array<std::pair<Trial, const char*>>(
    {{Trial::kRepr, "repr"}, {Trial::kLookup, "lookup"}, {Trial::kSize, "size"}});

// A recursion is reported early. Filling the rest of the stack takes a few times as long again, so
// one that takes far longer is being caught and restarted.
constexpr Seconds kUnwindingTime{1};
constexpr int kUnwindingFactor = 50;

rules::Step step_from(const Json& json) {
  rules::Place place{.file = json.at("file"),
                     .short_path = json.at("short_path"),
                     .line = json.at("line"),
                     .source = json.at("source")};
  if (Path(place.file).is_absolute()) place.file = os::for_display(place.file).string();
  const std::size_t indent = std::min(place.source.find_first_not_of(" \t"), place.source.size());
  place.column = place.end_column = static_cast<int>(indent) + 1;
  return {.place = std::move(place), .function = json.at("function")};
}

void take_trail(Observation& seen, const Json& event) {
  seen.trail.clear();
  for (const Json& step : event.at("trail")) seen.trail.push_back(step_from(step));
  seen.missing = event.value("missing", Strings());
}

void take_sizes(Observation& seen, const Json& event) {
  seen.outcome = event.at("grows") ? Outcome::kGrows : Outcome::kBounded;
  seen.recipe = event.at("recipe");
  seen.sized_field = event.at("field");
  for (const Json& cost : event.at("costs")) seen.costs.push_back({cost[0], cost[1], cost[2]});
}

void take_exception(Observation& seen, const Json& event) {
  const std::string error = event.at("error");
  if (seen.recursed) {
    seen.detail = error;
    return;
  }
  Outcome outcome = Outcome::kRaises;
  if (error == "RecursionError") outcome = Outcome::kRecursion;
  if (error == "MemoryError") outcome = Outcome::kMemory;
  if (error == "SystemExit") outcome = Outcome::kCrash;
  if (outcome < seen.outcome) return;  // an effect was refused, and this is the refusal
  seen.outcome = outcome;
  seen.recursed = outcome == Outcome::kRecursion;
  seen.detail = error;
  take_trail(seen, event);
}

// Adds what one event says to the observation of the trial under way.
void take_event(Observation& seen, const Json& event) {
  const auto& kind = event.at("event").get_ref<const std::string&>();
  if (kind == "built") {
    seen.outcome = Outcome::kFine;
    seen.recipe = event.at("recipe");
  } else if (kind == "busy" && seen.outcome == Outcome::kFine) {
    take_trail(seen, event);
  } else if (kind == "effect") {
    seen.outcome = Outcome::kEffect;
    seen.detail = event.at("action");
    seen.audit_event = event.at("audit_event");
    take_trail(seen, event);
  } else if (kind == "recursing") {
    seen.outcome = Outcome::kRecursion;
    seen.recursed = true;
    seen.detail.clear();
    take_trail(seen, event);
  } else if (event.contains("error")) {
    take_exception(seen, event);
  } else if (event.contains("grows")) {
    take_sizes(seen, event);
  }
}

// Records how a trial's fork died. That says nothing of the class unless an instance had been made.
void take_death(Observation& seen, Outcome outcome, std::string detail) {
  seen.fatal = true;
  if (seen.outcome == Outcome::kEffect && outcome == Outcome::kHang) return;  // it retries for ever
  if (seen.outcome != Outcome::kUntried) seen.outcome = outcome;
  seen.detail = std::move(detail);
  seen.audit_event.clear();
}

}  // namespace

Worker::Worker(const Settings& settings)
    : process_(std::make_unique<Process>(settings)), understudy_(std::make_unique<Understudy>()) {
  const Strings before(settings.search_paths.begin(), settings.search_paths.end());
  try {
    const Json reply = ask_and_note({{"request", "start"},
                                     {"before", before},
                                     {"after", Strings{os::current_folder()}},
                                     {"setup", settings.setup}});
    if (reply.at("forks")) understudy_.reset();
  } catch (const Failure& failure) {
    throw Error(alive() ? fmt::format("the code given to --setup failed: {}", failure.what())
                        : fmt::format("cannot probe with {}: {}", settings.python.string(),
                                      failure.what()));
  }
}

Worker::~Worker() = default;

bool Worker::alive() const { return process_->alive(); }

Json Worker::ask_and_note(const Json& request) {
  try {
    Json reply = process_->ask(request);
    if (understudy_) understudy_->note(request, /*succeeded=*/true);
    return reply;
  } catch (const Failure&) {
    if (understudy_) understudy_->note(request, /*succeeded=*/false);
    throw;
  }
}

Package Worker::find(const std::string& package) {
  const Json reply = ask_and_note({{"request", "find"}, {"package", package}});
  const Strings sources = reply.at("sources");
  return {
      .name = package, .modules = reply.at("modules"), .sources = {sources.begin(), sources.end()}};
}

void Worker::load(const std::string& module) {
  ask_and_note({{"request", "load"}, {"module", module}});
}

std::vector<Subject> Worker::census(const std::string& package) {
  const Json reply = ask_and_note({{"request", "census"}, {"package", package}});
  std::vector<Subject> subjects;
  for (const Json& each : reply.at("subjects")) {
    Subject subject{.id = each.at("id"),
                    .name = each.at("name"),
                    .is_class = each.at("class"),
                    .bases = each.at("bases")};
    for (const auto& [trial, name] : kTrialNames) {
      if (each.at(name)) subject.trials.push_back(trial);
    }
    subjects.push_back(std::move(subject));
  }
  return subjects;
}

Description Worker::describe(const Subject& subject, std::span<const std::string> imported_since) {
  const Json reply =
      process_->ask({{"request", "describe"},
                     {"subject", subject.id},
                     {"imported_since", Strings(imported_since.begin(), imported_since.end())}});
  Description description{.type = reply.at("type"),
                          .imports = reply.at("imports"),
                          .expression = reply.at("expression")};
  if (!reply.at("place").is_null()) description.place = step_from(reply.at("place")).place;
  for (const auto& [trial, name] : kTrialNames) {
    if (!reply.value(name, Json()).is_null())
      description.entries[trial] = step_from(reply.at(name));
  }
  return description;
}

std::vector<Observation> Worker::attempt(Trials trials) {
  if (!understudy_) return attempt_in(*process_, trials);
  while (true) {
    std::vector<Observation> seen = attempt_in(understudy_->catch_up(process_->settings()), trials);
    if (understudy_->is_fresh() || !seen.front().fatal) return seen;
  }
}

std::vector<Observation> Worker::attempt_in(Process& process, Trials trials) {
  Json request = {{"request", "attempt"}, {"in_fork", !understudy_}};
  for (const auto& [subject, trial] : trials) {
    request["trials"].push_back(
        {subject->id, kTrialNames.at(static_cast<std::size_t>(trial)).second});
  }
  process.send(request);

  const Seconds timeout = process.settings().timeout;
  std::vector<Observation> finished;
  Observation seen;
  std::optional<int> fork;  // or the understudy, once it has begun
  const auto end_with = [&](os::ExitStatus status) {
    if (!seen.fatal) take_death(seen, Outcome::kCrash, status.describe());
    if (finished.size() < trials.size()) finished.push_back(std::move(seen));
    return std::move(finished);
  };
  while (true) {
    std::optional<Json> event;
    try {
      event = process.next_event();
    } catch (const Failure&) {
      if (!understudy_ || !fork) throw;
      return end_with(process.stop());
    }
    if (event && event->at("event") == "done") {
      if (event->contains("failure")) throw Failure(event->at("failure").get<std::string>());
      const int code = event->at("exit");
      return end_with({.code = std::max(code, 0), .signal = std::max(-code, 0)});
    }
    if (!event && (seen.fatal || !fork)) process.give_up("the interpreter stopped answering");
    if (seen.fatal) continue;  // what a killed fork had still to say

    if (!event) {
      if (process.limit_passed() == Process::Limit::kOutput) {
        take_death(seen, Outcome::kEffect,
                   fmt::format("print more than {} MB", Process::kFloodMegabytes));
      } else {
        take_death(seen, Outcome::kHang, fmt::format("{:g} s", timeout.count()));
      }
      if (understudy_) return end_with(process.stop());
      process.kill_fork(*fork);
      process.begin_step(timeout + kUnwindingTime);
      continue;
    }
    take_event(seen, *event);
    if (event->at("event") == "recursing") {
      process.begin_step(std::min(timeout, kUnwindingTime + process.time_used() * kUnwindingFactor),
                         fork);
    } else if (event->at("event") == "began" || event->at("event") == "tried") {
      if (fork) finished.push_back(std::exchange(seen, {}));
      if (!fork) fork = event->at("pid").get<int>();
      process.begin_step(timeout, fork);
    }
  }
}

}  // namespace reprlint::probe
