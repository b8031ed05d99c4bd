#include "analyzer/flow/evidence/recursion.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "analyzer/flow/evidence/emit.h"

namespace reprlint::flow {
namespace {

bool is_alike(const Value& now, const Value& before, const Frame& earlier, int depth_left = 2) {
  if (same(now, before)) return true;
  // `getattr(self, "_" + name)` never repeats a name, and never ends either.
  if (is_missing_name(now) && is_missing_name(before)) {
    return exactly<Text>(now)->find(*exactly<Text>(before)) != Text::npos;
  }
  if (as<Instance>(now) && as<Instance>(before)) {
    return as<Instance>(now)->cls == as<Instance>(before)->cls &&
           as<Instance>(now)->calls_before >= earlier.calls;
  }
  const auto* left = as<Collection>(now);
  const auto* right = as<Collection>(before);
  return left != nullptr && right != nullptr && depth_left > 0 &&
         std::ranges::equal(left->items().known, right->items().known, [&](auto& a, auto& b) {
           return is_alike(a.value, b.value, earlier, depth_left - 1);
         });
}

// The nearest call above `frame` that it repeats, or null.
const Frame* find_repeated(const Frame& frame) {
  for (const Frame* earlier = frame.caller; earlier != nullptr; earlier = earlier->caller) {
    if (earlier->closure != frame.closure) continue;
    const auto alike = [&](const Value& a, const Value& b) { return is_alike(a, b, *earlier); };
    if (std::ranges::equal(frame.arguments.positional, earlier->arguments.positional, alike) &&
        std::ranges::equal(frame.arguments.keywords, earlier->arguments.keywords, alike,
                           &Keyword::value, &Keyword::value)) {
      return earlier;
    }
  }
  return nullptr;
}

int times_under_way(const Frame& frame, bool on_same_object) {
  int times = 0;
  for (const Frame* earlier = frame.caller; earlier != nullptr; earlier = earlier->caller) {
    times += earlier->closure == frame.closure &&
             (!on_same_object || earlier->arguments[0] == frame.arguments[0]);
  }
  return times;
}

bool is_under_way(const Frame* wanted, const Frame& frame) {
  const Frame* earlier = &frame;
  while (earlier != nullptr && earlier != wanted) earlier = earlier->caller;
  return earlier != nullptr;
}

// Whether it is a call of this special method, by its name or as in `__repr__ = describe`.
bool runs(const Machine& m, const Frame& frame, Text method) {
  if (frame.name == method) return true;
  const auto* self = as<Instance>(frame.arguments[0]);
  const auto own = self ? m.definitions.find(self->cls->find(method)) : m.definitions.end();
  return own != m.definitions.end() && frame.closure && as<Closure>(own->second) == frame.closure;
}

bool formats(const Machine& m, const Frame& frame) {
  return frame.name == "__str__" || runs(m, frame, "__repr__");
}

// Three calls of one function with the same arguments, each inside the one before.
struct Rounds {
  const Frame* first;
  const Frame* second;
  const Frame* third;

  [[nodiscard]] bool has_new_objects() const { return third->arguments[0] != second->arguments[0]; }
  [[nodiscard]] bool takes_new_branches() const { return third->doubt != second->doubt; }
};

// Each new object may hold less than the last, as when a tree is walked through wrappers.
bool may_run_out(const Machine& m, const Rounds& rounds) {
  if (!rounds.has_new_objects() || formats(m, *rounds.third)) return false;
  const bool builds_a_tree =
      rounds.third->name == "__init__" && rounds.third->caller == rounds.second;
  return builds_a_tree || rounds.takes_new_branches();
}

// Whether the path lies under `if self._wrapped:`, and no code is known to set that field.
// `if self.kind == "list":` is no such test.
bool rests_on_field_never_set(const Machine& m) {
  return std::ranges::any_of(m.subject->assumed_fields, [](const Item& item) {
    const Unknown& value = *as<Unknown>(item.value);
    const fields::Field& field = *value.origin.field;
    if (field.is_assigned || field.is_set_on_class || !field.changed_by.empty()) return false;
    const Question* settled = value.questions;
    while (settled != nullptr && (!is_set(settled->answer.value) || settled->about == "=="))
      settled = settled->next;
    return settled != nullptr || value.believed().has_value();
  });
}

// `self.refresh()`, then `return getattr(self, name)`: a reply can always leave the name out.
bool fetches_and_retries(const Machine& m, const Rounds& rounds) {
  const auto fetches = [&](const Call& call) {
    return call.effect == catalog::Effect::kIo && is_under_way(rounds.second, *call.mark.frame);
  };
  const auto is_in_round = [&](const Change& change) {
    return is_under_way(rounds.second, *change.mark.frame);
  };
  return rounds.third->name == "__getattr__" && rounds.third->arguments[0] == Value(m.subject) &&
         rounds.third->doubt == rounds.first->doubt && rounds.third->doubt.guesses == 0 &&
         std::ranges::any_of(m.events.calls, fetches) &&
         std::ranges::none_of(m.events.changes, is_in_round);
}

// A built instance's fields are all assumed, so only a repr that formats its object, or follows a
// link back to it, is believed. Another object's own recursion is found when it is the subject.
bool will_repeat_on_built(const Machine& m, const Rounds& rounds) {
  const auto [first, second, third] = rounds;
  if (fetches_and_retries(m, rounds)) return true;
  if (third->outer_changes != second->outer_changes) return false;
  if (third->links_open > 0)
    return first->doubt.guesses == 0 && third->doubt.guesses == second->doubt.guesses;
  const auto* shown = as<Instance>(third->arguments[0]);
  const bool is_other = shown != nullptr && shown->is_built && shown != m.subject;
  return formats(m, *third) && !is_other && third->doubt.guesses == 0 &&
         !rests_on_field_never_set(m);
}

bool will_repeat_on_blank(const Machine& m, const Rounds& rounds) {
  const auto [first, second, third] = rounds;
  if (third->outer_changes != second->outer_changes && rounds.takes_new_branches()) return false;
  const auto reads = std::span(m.events.reads).subspan(second->reads);
  if (std::ranges::none_of(reads, &Read::is_missing)) return third->doubt.guesses == 0;
  // A hook's guards against a missing field are rarely among the tests that cannot be settled.
  return first->doubt.guesses <= 1 && third->doubt.guesses - second->doubt.guesses <= 1;
}

// With nothing changed since the last round, a path that was possible once is certain to repeat.
bool will_repeat(const Machine& m, const Rounds& rounds) {
  if (may_run_out(m, rounds)) return false;
  return m.is_subject_built() ? will_repeat_on_built(m, rounds) : will_repeat_on_blank(m, rounds);
}

std::optional<Cycle> as_cycle(const Machine& m, const Rounds& rounds, const Trail& trail) {
  const Frame& third = *rounds.third;
  const Frame& second = *rounds.second;
  Cycle cycle{Cycle::Kind::kPartner, trail};
  for (const Frame* frame = &third; frame != &second; frame = frame->caller) {
    const auto* self = as<Instance>(frame->arguments[0]);
    if (self && self->is_partner && std::ranges::count(cycle.partners, self->cls) == 0) {
      cycle.partners.push_back(self->cls);
    }
  }
  if (!cycle.partners.empty()) return cycle;
  cycle.kind = Cycle::Kind::kOwnReference;
  if (third.links_open > second.links_open) return cycle;
  cycle.kind = Cycle::Kind::kFreshInstances;
  for (const Frame* frame = &third; frame != &second; frame = frame->caller) {
    const auto* shown = as<Instance>(frame->arguments[0]);
    if (formats(m, *frame) && shown != nullptr && shown->calls_before >= second.calls) return cycle;
  }
  return std::nullopt;
}

// The depth of an `except Exception:` within the cycle that caught the error. If the cycle is then
// entered again, each level of the stack does the work of the one below twice.
std::optional<Int> depth_of_handler_in_cycle(const Machine& m, const Frame& root,
                                             const Frame& third) {
  const auto depth = exactly<Int>(m.recursion_catcher.value);
  return depth && *depth >= root.depth && is_under_way(&root, third) ? depth : std::nullopt;
}

void check_for_swallowing(Machine& m, const Frame& third) {
  const auto catcher_depth = depth_of_handler_in_cycle(m, *m.notes.recursion_root, third);
  if (!catcher_depth) return;
  const Frame* retry = &third;
  while (retry->depth > *catcher_depth + 1) retry = retry->caller;
  Trail trail = m.notes.recursion->trail;
  trail.push_back(Mark{retry->caller, retry->called_at}.trail().back());
  m.notes.recursion->swallowed = trail;
  throw Halt(false);
}

void note_cycle(Machine& m, Cycle cycle, const Rounds& rounds) {
  if (!m.notes.cycle) {
    m.notes.cycle = std::move(cycle);
    m.notes.cycle_root = rounds.first;
    return;
  }
  // The same way round again is only another value that one field may have.
  const auto place = [](const Step& step) { return step.span.begin; };
  const bool is_same_way = std::ranges::equal(cycle.trail, m.notes.cycle->trail, {}, place, place);
  if (is_same_way || !depth_of_handler_in_cycle(m, *m.notes.cycle_root, *rounds.third)) return;
  m.notes.cycle->swallowed = std::move(cycle.trail);
  throw Halt(false);
}

std::vector<std::string> names_asked_of_hook(const Machine& m, const Rounds& rounds) {
  std::vector<std::string> names;
  for (const Frame* frame = rounds.third; frame != rounds.second; frame = frame->caller) {
    if (frame->arguments.size() == 0 || !runs(m, *frame, "__getattr__")) continue;
    const auto name = exactly<Text>(frame->arguments[frame->arguments.size() - 1]);
    if (name && !is_missing_name(*name) && std::ranges::count(names, *name) == 0)
      names.emplace_back(*name);
  }
  return names;
}

void note_recursion(Machine& m, const Rounds& rounds) {
  const Frame& second = *rounds.second;
  const Trail trail = Mark{second.caller, second.called_at}.trail();
  if (auto cycle = m.is_subject_built() ? as_cycle(m, rounds, trail) : std::nullopt) {
    return note_cycle(m, std::move(*cycle), rounds);
  }
  if (m.notes.recursion) return check_for_swallowing(m, *rounds.third);
  m.notes.recursion = Recursion{trail};
  m.notes.recursion->asked_of_hook = names_asked_of_hook(m, rounds);
  m.notes.recursion->is_retry = m.is_subject_built() && fetches_and_retries(m, rounds);
  m.notes.recursion_root = rounds.first;
  for (const Read& read : std::span(m.events.reads).subspan(second.reads) | std::views::reverse) {
    if (!read.is_missing || is_missing_name(read.name)) continue;
    m.notes.recursion->unset_fields.emplace_back(read.name);
    break;
  }
}

}  // namespace

bool is_reentry(Machine& m, const Frame& frame) {
  if (times_under_way(frame, false) == 0) return false;
  if (frame.closure->guards_reentry && times_under_way(frame, true) > 0) return true;
  if (frame.caller->closure == frame.closure && is_reportable(m))
    m.events.self_calls.push_back(&frame);
  // A function that descends through unknown data has shown what it does.
  const auto is_object = [](const Value& value) { return as<Instance>(value) != nullptr; };
  const bool is_hook = frame.name == "__getattr__";
  if (!is_hook && std::ranges::none_of(frame.arguments.positional, is_object) &&
      (std::ranges::any_of(frame.arguments.positional, as<Unknown>) || m.doubt() != Doubt{})) {
    return true;
  }

  const Frame* second = find_repeated(frame);
  const Frame* first = second != nullptr ? find_repeated(*second) : nullptr;
  if (first == nullptr) return m.doubt() != Doubt{} && times_under_way(frame, true) > 3 && !is_hook;
  // A blank instance's recursion is believed more readily.
  m.notes.relies_on_construction |= frame.doubt.guesses == first->doubt.guesses;
  const bool is_about_subject = first->distance == 0 && m.definitions_open == 0;
  if (is_about_subject && will_repeat(m, {first, second, &frame})) {
    note_recursion(m, {first, second, &frame});
    m.raise("RecursionError");
  }
  return true;
}

}  // namespace reprlint::flow
