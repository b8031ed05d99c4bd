// RL104, explained in docs/rules/getattr-wrong-error.md.
//
// Reports a failing lookup that raises on every path, and on none an AttributeError: on a built
// instance, or else on a blank one. It is only a note unless the exception is a slip.
#include "rules/getattr_wrong_error.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "analyzer/syntax/visit.h"

namespace reprlint::rules {
namespace {

using flow::Exit;

// False for an exception from `self._load()`, which fails whatever is asked for.
bool is_about_name(const Exit& error) {
  const flow::Frame& frame = *error.mark.frame;
  return frame.closure == nullptr ||
         std::ranges::any_of(frame.arguments.positional, flow::quotes_missing_name);
}

// `def __getattr__(self, name): raise ImportError("install numpy")`, on an object that stands in
// for something absent and has no attribute to give.
bool is_on_purpose(const flow::Machine& machine, const Exit& error) {
  const flow::Closure* function = error.mark.frame->closure;
  if (function == nullptr || error.mark.frame->depth > 1) return false;
  bool returns = false;
  syntax::for_each_statement(
      function->function->body, syntax::mentioning("return"),
      [&](const syntax::Stmt& each) { returns |= each.kind == syntax::StmtKind::kReturn; });
  return !returns &&
         (machine.raises(error, "RuntimeError") || machine.raises(error, "ImportError"));
}

std::vector<Exit> slips_in(const flow::Walk& walk) {
  std::vector<Exit> slips;
  std::ranges::copy_if(walk.wrong_errors, std::back_inserter(slips), [&](const Exit& error) {
    return is_about_name(error) && !is_on_purpose(*walk.machine, error);
  });
  return slips;
}

// The last that is about the name, as the earlier ones are checks on the way to it. Any other is
// believed only if it is certain and the object's own, and is not from a table that others may
// fill. A collaborator's declared class may be an abstract one, whose methods raise.
const Exit* find_error(const flow::Walk& walk) {
  const Exit* found = nullptr;
  for (const Exit& error : walk.wrong_errors) found = is_about_name(error) ? &error : found;
  if (found != nullptr || walk.wrong_errors.empty()) return found;
  const auto is_believed = [&](const Exit& error) {
    return error.path.doubt.guesses == 0 &&
           error.mark.frame->arguments[0] == flow::Value(walk.machine->subject) &&
           !walk.machine->raises(error, "KeyError");
  };
  return std::ranges::all_of(walk.wrong_errors, is_believed) ? &walk.wrong_errors.back() : nullptr;
}

std::string_view what_breaks(const flow::Facts& facts, bool is_on_built) {
  if (is_on_built) {
    return facts.breaks_deepcopy ? "`hasattr()` and `copy.deepcopy()` fail" : "`hasattr()` fails";
  }
  return facts.breaks_copy ? "`copy.copy()` and `pickle.loads()` fail"
                           : "`hasattr()` fails until `__init__` has run";
}

// `__getattr__ = dict.__getitem__` runs no code of the class's own, so the trail starts there.
flow::Trail from_assignment(flow::Trail trail, const model::Class* cls) {
  const model::Definition* hook = cls != nullptr ? cls->find("__getattr__") : nullptr;
  if (hook != nullptr && hook->value != nullptr)
    trail.insert(trail.begin(), {hook->site.module->source(), hook->value->span, "__getattr__"});
  return trail;
}

}  // namespace

std::vector<Exit> find_mistaken_errors(const flow::Facts& facts) {
  std::vector<Exit> errors = slips_in(facts.lookup);
  std::ranges::copy(slips_in(facts.blank_lookup), std::back_inserter(errors));
  return errors;
}

std::optional<Verdict> getattr_wrong_error(const Subject& subject) {
  const flow::Facts& facts = *subject.facts;
  const bool is_on_built = find_error(facts.lookup) != nullptr;
  const flow::Walk& walk = is_on_built ? facts.lookup : facts.blank_lookup;
  const Exit* error = find_error(walk);
  if (error == nullptr) return std::nullopt;

  const model::Class& raised = *flow::as<const model::Class>(error->value);
  const flow::Trail trail = from_assignment(error->mark.trail(), subject.cls);
  const std::string hook = name_hook(trail);
  return Verdict{
      .message = fmt::format("{}: {} raises {} for a missing attribute",
                             what_breaks(facts, is_on_built), hook, raised.short_name()),
      .suggestion =
          raised.source() != nullptr
              ? fmt::format("Raise AttributeError, or derive {} from it too.", raised.short_name())
              : fmt::format("Raise AttributeError in place of the {}.", raised.short_name()),
      .trail = trail,
      .entry = list::Entry{.on_getattr = true},
      .is_minor = slips_in(walk).empty() || !(is_on_built || facts.breaks_copy)};
}

}  // namespace reprlint::rules
