#include "analyzer/flow/evidence/reach.h"

#include <algorithm>

namespace reprlint::flow {
namespace {

// Three rounds of a long cycle must fit.
constexpr int kMaxDepth = 128;
// Beyond this, only while nothing is in doubt or the subject itself is an argument.
constexpr int kMaxDoubtfulDepth = 6;
// Calls away from anything that concerns the subject: enough to reach `open` through a helper.
constexpr int kMaxDistance = 2;
constexpr int kMaxDistanceInDefinition = 4;
// Doubtful paths multiply without end in a large library, and what lies far along them is rarely
// so.
constexpr int kMaxDoubtfulSteps = 1000;
constexpr int kMaxDoubtfulStepsInOwnMethods = 3000;
constexpr int kMaxDoubtfulStepsForCertainty = 200;
// On doubtful paths, a function has shown what it does after this many calls.
constexpr int kMaxDoubtfulCalls = 4;
constexpr int kMaxDoubtfulCallsOnSubject = 16;
// A collaborator's repr is followed, and that of one which it shows in turn.
constexpr int kMaxOthersShown = 2;

bool concerns_subject(const Machine& m, const Value& value, int depth_left) {
  if (origin_of(value).is_data()) return true;
  if (const auto* instance = as<Instance>(value)) return instance->holds_subject;
  if (depth_left == 0) return false;
  const auto concerns = [&](const Value& part) {
    return concerns_subject(m, part, depth_left - 1);
  };
  if (const auto* bound = as<Bound>(value)) return concerns(bound->arguments[0]);
  const auto* collection = as<Collection>(value);
  return collection != nullptr && !collection->is_shared &&
         std::ranges::any_of(collection->items().known, concerns, &Item::value);
}

}  // namespace

bool concerns_subject(const Machine& m, const Arguments& arguments) {
  const auto concerns = [&](const Value& value) { return concerns_subject(m, value, 1); };
  return std::ranges::any_of(arguments.positional, concerns) ||
         std::ranges::any_of(arguments.keywords, concerns, &Keyword::value);
}

bool concerns_subject(const Machine& m, const Frame& frame) {
  if (concerns_subject(m, frame.arguments)) return true;
  if (frame.owner == nullptr && frame.name == "__getattr__") return true;  // a module's hook
  return frame.enclosing != nullptr && concerns_subject(m, frame.enclosing->arguments);
}

bool is_too_doubtful(const Machine& m) {
  return m.doubt().guesses > (m.is_subject_built() ? kMaxGuessesOnBuilt : kMaxGuessesOnBlank);
}

bool should_follow(Machine& m, const Frame& frame) {
  const int max_distance = m.definitions_open > 0 ? kMaxDistanceInDefinition : kMaxDistance;
  if (frame.distance > max_distance) return false;
  if (frame.depth > kMaxDepth) {
    m.notes.is_too_deep |= m.doubt() == Doubt{};
    return false;
  }
  if (m.doubt() == Doubt{}) return true;
  const auto* self = as<Instance>(frame.arguments[0]);
  const bool is_own_method = self != nullptr && m.subject != nullptr && self->cls == m.subject->cls;
  if (m.steps() - m.steps_in_others >
      (is_own_method ? kMaxDoubtfulStepsInOwnMethods : kMaxDoubtfulSteps))
    return false;
  if (m.seeks_only_certainty && m.steps() > kMaxDoubtfulStepsForCertainty &&
      frame.name != "__new__")
    return false;
  if (is_too_doubtful(m)) return false;
  const bool has_subject = std::ranges::count(frame.arguments.positional, Value(m.subject)) > 0;
  if (frame.depth > kMaxDoubtfulDepth && !has_subject && !is_own_method && m.is_subject_built())
    return false;
  // One decorator's wrapper stands for a different function each time that it is applied.
  const bool is_wrapper = frame.enclosing != nullptr && as<Closure>(frame.enclosing->arguments[0]);
  const void* callee =
      is_wrapper ? static_cast<const void*>(frame.closure) : frame.closure->function;
  return ++m.doubtful_calls[callee] <=
         (has_subject ? kMaxDoubtfulCallsOnSubject : kMaxDoubtfulCalls);
}

bool should_show(const Machine& m, const Instance& other) {
  return m.is_subject_built() && other.origin.is_data() && other.cls != m.subject->cls &&
         m.others_shown < kMaxOthersShown && m.steps_in_others < kMaxDoubtfulSteps;
}

void forget_fields(const Machine& m, const Arguments& arguments) {
  for (const Value& argument : arguments.positional) {
    auto* instance = as<Instance>(argument);
    if (instance != nullptr && instance != m.subject) instance->is_built = true;
  }
}

}  // namespace reprlint::flow
