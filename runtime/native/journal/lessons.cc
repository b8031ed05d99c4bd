#include "runtime/native/journal/lessons.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <set>
#include <utility>
#include <vector>

#include "common/list/text.h"
#include "common/list/update.h"
#include "common/platform/file.h"
#include "runtime/native/python/fields.h"
#include "runtime/native/python/interrupt.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/settings.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native::journal {
namespace {

constexpr size_t kMostWarnings = 10;
constexpr size_t kMostLessons = 10'000;

// For the list's lock, which a process that has been suspended may hold for good.
constexpr std::chrono::seconds kLongestWait(10);
constexpr std::chrono::milliseconds kWaitingStep(2);

struct Learnt {
  std::string list_path;
  std::set<std::string> warned;  // by name, since a factory may make the same class again and again
  std::set<std::string> saved;
  std::vector<std::string> notices;
};

constinit bool has_notices = false;

// An attribute's name may come from the program's data; only a plain one is written down.
bool is_plain_name(std::string_view name) {
  return !name.empty() &&
         std::ranges::all_of(name, [](char c) { return c == '_' || Py_ISALNUM(c) != 0; });
}

// The narrowest entry that would have hidden this instance.
list::Entry entry_for(const TypeRecord& record, const Lesson& lesson) {
  list::Entry entry{.pattern = type_names(record.type).front(), .has_literal_stars = true};
  if (lesson.why.reason == Reason::kRecursion) {
    if (is_plain_name(lesson.missing_attribute)) {
      entry.unless_set.emplace_back(lesson.missing_attribute);
    }
  } else if (is_overrun(lesson.why.reason)) {
    // The longest builtin container that it is or holds.
    Py_ssize_t longest = std::max<Py_ssize_t>(builtin_length(lesson.object), settings.large_len);
    if (longest > settings.large_len) entry.over = "";
    for_each_field(lesson.object, [&](std::string_view name, PyObject* value) {
      if (builtin_length(value) > longest && is_plain_name(name)) {
        longest = builtin_length(value);
        entry.over = name;
      }
      return true;
    });
  }
  return entry;
}

std::string fault_of(const TypeRecord& record, const Lesson& lesson) {
  switch (lesson.why.reason) {
    case Reason::kRecursion:
      return "recursed too deeply";
    case Reason::kBudget:
      return "took too many steps";
    case Reason::kBarrier:
      return lesson.why.cause.empty() ? lesson.why.detail : "called " + lesson.why.cause;
    default:
      const auto spent = std::chrono::ceil<std::chrono::milliseconds>(record.history.spent);
      return "is slow (" + std::to_string(spent.count()) + " ms so far)";
  }
}

// "REPRLINT_MAX_CALLS"
std::string variable_for(std::string_view setting) {
  std::string variable = "REPRLINT_";
  for (const char c : setting) variable += static_cast<char>(Py_TOUPPER(c));
  return variable;
}

void warn(const TypeRecord& record, const Lesson& lesson, const list::Entry& entry,
          const std::string& fault, const std::optional<StackFrame>& blamed) {
  auto& warned = immortal<Learnt>().warned;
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
  say(text + "\n  to show more, raise " + variable_for(setting_for(lesson.why)) +
      "\n  to skip it from the start, add to the exclude list: " + list::format_entry(entry));
}

void save(list::Entry entry, const std::string& fault, std::optional<StackFrame> blamed) {
  auto& state = immortal<Learnt>();
  if (state.list_path.empty() || state.saved.size() >= kMostLessons ||
      !state.saved.insert(list::format_entry(entry)).second) {
    return;
  }
  const list::Entry bare = entry;
  entry.comment = fault;
  if (blamed) {
    // The list is shared between machines, so its paths are kept short.
    const std::string source = source_of(*blamed);
    blamed->filename = Path(blamed->filename).relative_to(Path(state.list_path).parent());
    entry.comment += ": " + source + "  # " + place_of(*blamed);
  }
  const auto is_same = [&bare](list::Entry old) {
    old.comment.clear();
    return old == bare;
  };
  const auto keep_waiting = [end = os::precise_time() + kLongestWait] {
    nap_without_gil(kWaitingStep);
    if (call_python(PyErr_CheckSignals) != 0) throw Interrupt{Ref(compat::take_error())};
    return os::precise_time() < end;
  };
  try {
    list::write(std::string(state.list_path),
                {list::Author::kLearn, {std::move(entry)}, is_same, keep_waiting});
  } catch (const std::exception& error) {
    state.list_path.clear();
    say(error.what());
  }
}

}  // namespace

[[gnu::noinline]] void say(std::string_view message) {
  os::write_to_stderr("reprlint: " + std::string(message) + "\n");
}

void say_at_first_use(std::string message) {
  immortal<Learnt>().notices.push_back(std::move(message));
  has_notices = true;
}

void say_notices() {
  if (!std::exchange(has_notices, false)) return;
  for (const std::string& message : std::exchange(immortal<Learnt>().notices, {})) say(message);
}

void learn_into(std::string path) { immortal<Learnt>().list_path = std::move(path); }

std::string_view setting_for(const Why& why) {
  switch (why.reason) {
    case Reason::kLarge:
      return "large_len";
    case Reason::kRecursion:
      return "max_depth";
    case Reason::kBudget:
      return "max_calls";
    case Reason::kSlow:
      return why.detail.empty() ? "max_time" : "total_time";
    case Reason::kSummary:
      return why.cause.empty() ? "library_calls" : why.cause == "large_len" ? "large_len" : "";
    default:
      return {};
  }
}

std::string way_to_show(const TypeRecord& record, const Why& why) {
  if (const std::string_view setting = setting_for(why); !setting.empty()) {
    return "to show it, raise " + variable_for(setting);
  }
  if (why.reason == Reason::kImport) return "to show it, import " + why.detail + " earlier";
  if (why.reason == Reason::kListed) {
    return "to try its repr, list: " +
           list::format_entry({.pattern = type_names(record.type).front(),
                               .allow = true,
                               .has_literal_stars = true});
  }
  // A barrier that has no words of its own is one that the catalog does not know.
  if (why.reason == Reason::kBarrier && why.cause == why.detail) {
    return "if this call is harmless, list: !" + why.cause + " barrier";
  }
  return settings.stored_fields ? ""
                                : "to show its fields, set " + variable_for("stored_fields") + "=1";
}

[[gnu::noinline]] void learn(TypeRecord& record, const Lesson& lesson) {
  const std::uint32_t bit = 1U << static_cast<unsigned>(lesson.why.reason);
  if ((std::exchange(record.reasons_told, record.reasons_told | bit) & bit) != 0) return;
  list::Entry entry = entry_for(record, lesson);
  const std::string fault = fault_of(record, lesson);
  std::optional<StackFrame> blamed = blamed_frame();
  // A barrier cost nothing and harmed nothing, so there is nothing for the user to do.
  if (lesson.why.reason != Reason::kBarrier) warn(record, lesson, entry, fault, blamed);
  save(std::move(entry), fault, std::move(blamed));
}

}  // namespace reprlint::native::journal
