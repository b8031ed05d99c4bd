#include "runtime/native/journal/journal.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "common/list/format.h"
#include "common/list/name.h"
#include "common/platform/file.h"
#include "common/platform/self.h"
#include "runtime/native/journal/json.h"
#include "runtime/native/journal/lessons.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native::journal {
namespace {

constexpr size_t kMostTallies = 10'000;  // a program can make up class names without end
constexpr std::ptrdiff_t kFrameworkFrames = 25;

using Key = std::pair<std::string, Reason>;

struct Tally {
  std::uint64_t count = 0;
  std::uint64_t count_written = 0;
  bool was_wanted = false;  // one was met somewhere other than in a trace of a library's function
  std::int64_t runs = 0;    // these two are the type's, as of the last placeholder
  os::Duration time{};
  Why why;            // of the first
  std::string entry;  // the list's line that hides the type, or that would
  std::string advice;
  std::optional<StackFrame> blamed;
};

struct State {
  Options options;
  std::map<Key, Tally> tallies;
  std::set<std::string> interned;
};

constinit bool says_location = false;
constinit bool notes_placeholders = false;

void append(std::string& path, const std::string& lines) {
  if (path.empty() || lines.empty()) return;
  try {
    os::append_to_file(path, lines);
  } catch (const os::FileError& error) {
    path.clear();
    say(error.what());
  }
}

// A hash (FNV-1a, cut to what any JSON reader holds exactly), so that the processes sharing a log
// agree on every id.
std::int64_t id_of(std::string_view filename) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : filename) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return static_cast<std::int64_t>(hash >> 16U);
}

JsonObject frame_json(const StackFrame& frame, std::string_view filename) {
  return JsonObject()
      .json("filename", filename)
      .number("line", frame.line)
      .text("name", frame.function)
      .text("loc", source_of(frame));
}

// Adds a `str` record to `lines` for each file name that is new.
std::string stack_json(const std::vector<StackFrame>& stack, std::string& lines) {
  std::string frames;
  for (const StackFrame& frame : stack) {
    const std::string id = std::to_string(id_of(frame.filename));
    if (immortal<State>().interned.insert(frame.filename).second) {
      lines += "{\"str\": [" + json_string(frame.filename) + ", " + id + "]}\n";
    }
    frames += (frames.empty() ? "" : ", ") + frame_json(frame, id).str();
  }
  return "[" + frames + "]";
}

JsonObject key_json(const Key& key) {
  return JsonObject()
      .text("type", key.first)
      .text("reason", word_for(key.second))
      .number("pid", os::process_id());
}

void log_placeholder(const Key& key) {
  std::vector<StackFrame> framework = current_stack();
  std::erase_if(framework, [](const auto& frame) { return frame.origin == Origin::kMachinery; });
  std::vector<StackFrame> user = framework;
  std::erase_if(user, [](const auto& frame) { return frame.origin != Origin::kUser; });
  if (std::ssize(framework) > kFrameworkFrames) {
    framework.erase(framework.begin(), framework.end() - kFrameworkFrames);
  }
  std::string lines;
  JsonObject record = key_json(key);
  record.json("user_stack", stack_json(user, lines));
  record.json("framework_stack", stack_json(framework, lines));
  lines += JsonObject().json("placeholder", record.str()).str() + "\n";
  append(immortal<State>().options.log_path, lines);
}

std::string seconds_json(os::Duration time) {
  return std::to_string(std::chrono::duration_cast<std::chrono::microseconds>(time).count()) +
         "e-6";
}

std::string total_line(const Key& key, const Tally& tally) {
  JsonObject total = key_json(key);
  const auto add_if_any = [&total](std::string_view name, std::string_view text) {
    if (!text.empty()) total.text(name, text);
  };
  // These details are measures or names taken from one value.
  const bool has_one_detail = key.second != Reason::kLarge && key.second != Reason::kImport;
  add_if_any("detail", has_one_detail ? tally.why.detail : "");
  total.json("count", std::to_string(tally.count)).number("runs", tally.runs);
  total.json("seconds", seconds_json(tally.time));
  add_if_any("prevented", key.second == Reason::kBarrier ? tally.why.cause : "");
  add_if_any("entry", tally.entry);
  add_if_any("setting", setting_for(tally.why));
  return JsonObject().json("total", total.str()).str() + "\n";
}

std::string summary_line(const Key& key, Tally& tally) {
  if (std::exchange(tally.count_written, tally.count) == tally.count) return {};
  const auto& user = tally.blamed;
  return key_json(key)
             .json("count", std::to_string(tally.count))
             .json("seconds", seconds_json(tally.time))
             .json("wanted", tally.was_wanted ? "true" : "false")
             .text("advice", tally.advice)
             .json("user", user ? frame_json(*user, json_string(user->filename)).str() : "null")
             .str() +
         "\n";
}

bool is_debugged(const TypeRecord& record, std::string_view pattern) {
  std::vector<std::string> known = type_names(record.type);
  known.push_back(qualified_name(record.type));
  return std::ranges::any_of(known, [&](const auto& name) { return list::matches(pattern, name); });
}

[[gnu::noinline]] void say_location(const TypeRecord& record) {
  const std::optional<StackFrame> frame = blamed_frame();
  os::write_to_stderr(list::one_line(record.name) + " at " +
                      (frame ? place_of(*frame) : "<unknown>:0 in <unknown>") + "\n");
}

void say_stack(const Key& key) {
  std::string text = list::one_line(key.first) + " hidden (" + std::string(word_for(key.second)) +
                     "), most recent call last:";
  for (const StackFrame& frame : current_stack()) text += "\n  " + step_of(frame);
  say(text);
}

}  // namespace

void start(Options options) {
  says_location = options.current_location;
  notes_placeholders =
      !options.log_path.empty() || !options.summary_path.empty() || !options.debug_type.empty();
  immortal<State>().options = std::move(options);
}

void about_to_run(const TypeRecord& record) {
  if (says_location) say_location(record);
}

bool is_tallying() { return notes_placeholders; }

void hid(const TypeRecord& record, const Why& why) {
  if (!notes_placeholders) return;
  auto& state = immortal<State>();
  const Key key(record.name, why.reason);
  if (!state.options.debug_type.empty() && is_debugged(record, state.options.debug_type)) {
    say_stack(key);
  }
  if (state.tallies.size() >= kMostTallies && !state.tallies.contains(key)) return;
  Tally& tally = state.tallies[key];
  tally.runs = record.history.runs;
  tally.time = record.history.spent;
  if (++tally.count == 1) {
    tally.why = why;
    const bool is_listed = why.reason <= Reason::kNested && !why.cause.empty();
    if (is_listed) {
      tally.entry = why.cause;
    } else if (why.reason == Reason::kBarrier || is_overrun(why.reason)) {
      tally.entry = list::format_entry(
          {.pattern = type_names(record.type).front(), .has_literal_stars = true});
    }
    if (!state.options.log_path.empty()) log_placeholder(key);
  }
  const bool is_first_wanted = !tally.was_wanted && !is_tracing_library(PyThreadState_Get());
  if (is_first_wanted || tally.count == 1) {
    tally.was_wanted = is_first_wanted;
    tally.advice = way_to_show(record, why);
    tally.blamed = blamed_frame();
  }
  // A process may be killed, or leave through `os._exit`, before `flush`.
  if ((is_first_wanted || std::has_single_bit(tally.count)) &&
      !state.options.summary_path.empty()) {
    append(state.options.summary_path, summary_line(key, tally));
  }
}

void flush() {
  auto& state = immortal<State>();
  std::string summary;
  std::string totals;
  for (auto& [key, tally] : state.tallies) {
    summary += summary_line(key, tally);
    totals += total_line(key, tally);
  }
  append(state.options.summary_path, summary);
  append(state.options.log_path, totals);
}

void reset_after_fork() {
  immortal<State>().tallies.clear();
  immortal<State>().interned.clear();
}

}  // namespace reprlint::native::journal
