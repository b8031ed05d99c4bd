#include "runtime/native/journal/lessons.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <set>
#include <utility>

#include "common/list/text.h"
#include "common/list/update.h"
#include "common/platform/file.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/settings.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native::journal {
namespace {

constexpr size_t kMostWarnings = 10;
constexpr size_t kMostLessons = 10'000;

struct State {
  std::string list_path;
  std::set<std::string> warned;  // by name, since a factory may make the same class again and again
  std::set<std::string> saved;
  bool mentioned_libraries = false;
};

// An attribute's name may come from the program's data; only a plain one is written down.
bool is_plain_name(std::string_view name) {
  return !name.empty() &&
         std::ranges::all_of(name, [](char c) { return c == '_' || Py_ISALNUM(c) != 0; });
}

// The narrowest entry that would have hidden this instance.
list::Entry entry_for(const TypeRecord& record, const Lesson& lesson) {
  list::Entry entry{.pattern = type_names(record.type).front()};
  if (lesson.reason == Reason::kRecursion) {
    if (is_plain_name(lesson.missing_attribute)) {
      entry.unless_set.emplace_back(lesson.missing_attribute);
    }
  } else if (lesson.reason != Reason::kBarrier) {
    Profile profile = profile_of(lesson.object);
    const bool nameable = profile.longest_field.empty() || is_plain_name(profile.longest_field);
    if (profile.items > settings.large_len && nameable)
      entry.over = std::move(profile.longest_field);
  }
  return entry;
}

std::string fault_of(const TypeRecord& record, const Lesson& lesson) {
  switch (lesson.reason) {
    case Reason::kRecursion:
      return "recursed too deeply";
    case Reason::kBudget:
      return "made too many calls";
    case Reason::kBarrier:
      return "called " + std::string(lesson.barrier);
    default:
      const auto spent = std::chrono::ceil<std::chrono::milliseconds>(record.history.spent());
      return "is slow (" + std::to_string(spent.count()) + " ms so far)";
  }
}

void warn(const TypeRecord& record, const list::Entry& entry, const std::string& fault,
          const std::optional<StackFrame>& blamed) {
  auto& warned = immortal<State>().warned;
  if (warned.size() > kMostWarnings || !warned.insert(entry.pattern).second) return;
  if (warned.size() > kMostWarnings) {
    say("more types are backing off; set REPRLINT_LOG or REPRLINT_LEARN to record them all");
    return;
  }
  std::string text =
      "the repr of " + list::one_line(record.name + " " + fault) + ", so its values may be hidden";
  if (const std::string file = definition_of(record.type); !file.empty()) {
    text += "\n  defined in: " + list::one_line(file);
  }
  if (blamed) text += "\n  reached from: " + step_of(*blamed);
  say(text +
      "\n  to skip it from the start, add to the exclude list: " + list::format_entry(entry));
}

// Backing off inside libraries is routine, and nothing that a list should make permanent.
void mention_libraries(const TypeRecord& first) {
  if (std::exchange(immortal<State>().mentioned_libraries, true)) return;
  say("to keep tracing fast, costly reprs are skipped at times inside library code (the first: " +
      list::one_line(first.name) + ")");
}

void save(list::Entry entry, const std::string& fault, std::optional<StackFrame> blamed) {
  auto& state = immortal<State>();
  if (state.list_path.empty() || state.saved.size() >= kMostLessons ||
      !state.saved.insert(list::format_entry(entry)).second) {
    return;
  }
  const list::Entry bare = entry;
  entry.comment = fault;
  if (blamed) {
    // The list is shared between machines, so its paths are kept short.
    const std::string folder = state.list_path.substr(0, state.list_path.rfind('/') + 1);
    const std::string source = source_of(*blamed);
    if (blamed->filename.starts_with(folder)) blamed->filename.erase(0, folder.size());
    entry.comment += ": " + source + "  # " + place_of(*blamed);
  }
  const auto is_same = [&bare](list::Entry old) {
    old.comment.clear();
    return old == bare;
  };
  try {
    list::write(state.list_path, {list::Author::kLearn, {std::move(entry)}, is_same});
  } catch (const std::exception& error) {
    state.list_path.clear();
    say(error.what());
  }
}

}  // namespace

void say(std::string_view message) {
  os::write_to_stderr("reprlint: " + std::string(message) + "\n");
}

void learn_into(std::string path) { immortal<State>().list_path = std::move(path); }

void learn(TypeRecord& record, const Lesson& lesson) {
  if (lesson.reason == Reason::kSlow && record.history.spent() < settings.total_time) {
    return mention_libraries(record);
  }
  const std::uint32_t bit = 1U << static_cast<unsigned>(lesson.reason);
  if ((std::exchange(record.reasons_told, record.reasons_told | bit) & bit) != 0) return;
  list::Entry entry = entry_for(record, lesson);
  const std::string fault = fault_of(record, lesson);
  std::optional<StackFrame> blamed = blamed_frame();
  // A barrier costs nothing and harms nothing, so there is nothing for the user to do about it.
  if (lesson.reason != Reason::kBarrier) warn(record, entry, fault, blamed);
  save(std::move(entry), fault, std::move(blamed));
}

}  // namespace reprlint::native::journal
