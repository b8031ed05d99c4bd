// RL104, explained in docs/rules/getattr-wrong-error.md.
//
// Reports a failing lookup that raises on every path, and on none an AttributeError: on a built
// instance, or else on a blank one. It is only a note unless the exception is a slip.
#include "rules/getattr_wrong_error.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "analyzer/syntax/visit.h"
#include "rules/copying.h"

namespace reprlint::rules {
namespace {

using flow::Exit;

// False for an exception from `self._load()`, which fails whatever is asked for.
bool is_about_name(const Exit& error) {
  const flow::Frame& frame = *error.mark.frame;
  return frame.closure == nullptr ||
         std::ranges::any_of(frame.arguments.positional, flow::quotes_missing_name);
}

bool uses_variable(const syntax::Expr& expr, std::string_view variable) {
  bool is_used = false;
  syntax::for_each_expression(expr, [&](const syntax::Expr& part) {
    is_used |= part.as<syntax::Name>() != nullptr && part.as<syntax::Name>()->id == variable;
  });
  return is_used;
}

// Whether some statement of the function that raised, among those that hold `word`, matches.
bool has_statement(const Exit& error, std::string_view word, const auto& matches) {
  const flow::Closure* closure = error.mark.frame->closure;
  if (closure == nullptr) return false;
  bool is_found = false;
  syntax::for_each_statement(closure->function->body, syntax::mentioning(word),
                             [&](const syntax::Stmt& each) { is_found |= matches(each); });
  return is_found;
}

// `def __getattr__(self, name): raise ImportError("install numpy")`, on an object that stands in
// for something absent. Such an error is of a kind that no lookup raises by itself, or else the
// method gives no attribute at all and does not say which was asked for.
bool is_on_purpose(const flow::Machine& machine, const Exit& error) {
  if (error.mark.frame->depth > 1) return false;
  bool gives_name = false;
  const bool is_raised_outright = has_statement(error, "raise", [&](const syntax::Stmt& each) {
    const auto* raise = each.as<syntax::Raise>();
    if (raise == nullptr || raise->span.begin != error.mark.at.begin || !raise->exception)
      return false;
    const auto parameters = error.mark.frame->closure->function->parameters;
    gives_name = !parameters.empty() && uses_variable(*raise->exception, parameters.back().name);
    return true;
  });
  if (!is_raised_outright) return false;
  const bool returns = has_statement(error, "return", [](const syntax::Stmt& each) {
    return each.kind == syntax::StmtKind::kReturn;
  });
  const bool is_for_absence =
      machine.raises(error, "RuntimeError") || machine.raises(error, "ImportError");
  return is_for_absence ? !returns || !gives_name : !returns && !gives_name;
}

// `except ImportError as error:`, and then `if error.name != wanted: raise`. A walk does not know
// what an exception holds, and so may have taken the wrong side of that test.
bool rests_on_caught_error(const Exit& error) {
  const auto decides = [&](const syntax::Try::Handler& handler) {
    const auto tests_it = [&](const syntax::Stmt* statement) {
      const auto* test = statement->as<syntax::If>();
      return test != nullptr && uses_variable(*test->clauses[0].test, handler.name);
    };
    return !handler.body.empty() && handler.offset <= error.mark.at.begin &&
           error.mark.at.end <= handler.body.back()->span.end &&
           std::ranges::any_of(handler.body, tests_it);
  };
  return has_statement(error, "except", [&](const syntax::Stmt& each) {
    return each.as<syntax::Try>() != nullptr &&
           std::ranges::any_of(each.as<syntax::Try>()->handlers, decides);
  });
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
  if (std::ranges::any_of(walk.wrong_errors, rests_on_caught_error)) return nullptr;
  const Exit* found = nullptr;
  for (const Exit& error : walk.wrong_errors) found = is_about_name(error) ? &error : found;
  if (found != nullptr || walk.wrong_errors.empty()) return found;
  const auto is_believed = [&](const Exit& error) {
    const flow::Frame& frame = *error.mark.frame;
    return error.path.doubt.guesses == 0 &&
           frame.arguments[0] == flow::Value(walk.machine->subject) &&
           (frame.name == "__getattr__" || !walk.machine->raises(error, "KeyError"));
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
      .entry = is_on_built ? std::optional(list::Entry{.on_getattr = true}) : std::nullopt,
      .is_minor = slips_in(walk).empty() || !(is_on_built || breaks_likely_copy(subject))};
}

}  // namespace reprlint::rules
