#include "analyzer/flow/evidence/recursion.h"

#include <algorithm>
#include <ranges>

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
           as<Instance>(now)->birth >= earlier.calls;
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

bool formats(const Frame& frame) { return frame.name == "__repr__" || frame.name == "__str__"; }

// With nothing changed since the last round, a path that was possible once is certain to repeat.
bool will_repeat(const Machine& m, const Frame& third, const Frame& second, const Frame& first) {
  const bool is_blank = m.subject == nullptr || !m.subject->is_built;
  // A hook's guards against a missing field are rarely among the tests that cannot be settled.
  const auto reads = std::span(m.notes.reads).subspan(second.reads);
  const int guesses_allowed = is_blank && std::ranges::any_of(reads, &Read::is_missing) ? 1 : 0;
  // Each new object may hold less than the last, as when a tree is walked through wrappers.
  const bool is_descent = third.arguments[0] != second.arguments[0] && third.doubt != second.doubt;
  if (is_descent && !formats(third)) return false;
  // On a built instance, whose fields are all assumed, only a repr that formats itself is believed.
  if (!is_blank && !formats(third) && third.links_open == 0) return false;
  if (first.doubt.guesses > guesses_allowed) return false;
  if (third.doubt.guesses - second.doubt.guesses > guesses_allowed) return false;
  return third.outer_changes == second.outer_changes || (is_blank && third.doubt == second.doubt);
}

std::optional<Cycle> as_cycle(const Frame& third, const Frame& second, const Trail& trail) {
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
  if (formats(third) && third.arguments[0] != second.arguments[0]) return cycle;
  return std::nullopt;
}

// A handler within the cycle caught the error and the cycle is entered again, so each level of the
// stack does the work of the one below twice.
void check_for_swallowing(Machine& m, const Frame& third) {
  const auto catcher_depth = exactly<Int>(m.recursion_catcher.value);
  const Frame* root = m.notes.recursion_root;
  if (!catcher_depth || *catcher_depth < root->depth || !is_under_way(root, third)) return;
  const Frame* retry = &third;
  while (retry->depth > *catcher_depth + 1) retry = retry->caller;
  Trail trail = m.notes.recursion->trail;
  trail.push_back(Mark{retry->caller, retry->called_at}.trail().back());
  m.notes.recursion->swallowed = trail;
  throw Halt(false);
}

void note_recursion(Machine& m, const Frame& third, const Frame& second, const Frame& first) {
  const Trail trail = Mark{second.caller, second.called_at}.trail();
  const bool is_built = m.subject != nullptr && m.subject->is_built;
  if (auto cycle = is_built ? as_cycle(third, second, trail) : std::nullopt) {
    if (!m.notes.cycle) m.notes.cycle = std::move(cycle);
    return;
  }
  if (m.notes.recursion) return check_for_swallowing(m, third);
  m.notes.recursion = Recursion{trail};
  m.notes.recursion_root = &first;
  for (const Read& read : std::span(m.notes.reads).subspan(second.reads) | std::views::reverse) {
    if (!read.is_missing || is_missing_name(read.name)) continue;
    m.notes.recursion->unset_fields.emplace_back(read.name);
    break;
  }
}

}  // namespace

bool is_reentry(Machine& m, const Frame& frame) {
  if (times_under_way(frame, false) == 0) return false;
  if (frame.closure->guards_reentry && times_under_way(frame, true) > 0) return true;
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
  if (is_about_subject && will_repeat(m, frame, *second, *first)) {
    note_recursion(m, frame, *second, *first);
    m.raise("RecursionError");
  }
  return true;
}

}  // namespace reprlint::flow
