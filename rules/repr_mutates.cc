// RL403, explained in docs/rules/repr-mutates.md.
//
// Reports a repr that leaves a built instance changed, takes items from its iterator, or forces
// what it defers. State that is put back does not count, and nor does a memo of fields that cannot
// change under it. A stored function is only suspected, unless it takes nothing and its result is
// kept.
#include <algorithm>
#include <ranges>

#include "analyzer/fields/method.h"
#include "analyzer/flow/evidence/emit.h"
#include "analyzer/model/names.h"
#include "common/support/text.h"
#include "rules/effects.h"

namespace reprlint::rules {
namespace {

using flow::Change;
using flow::Events;
using flow::Origin;
using flow::Read;
using Form = Change::Form;

bool is_original(const Change& change) {
  const Origin origin = origin_of(change.value);
  return origin.relation == Origin::Relation::kIs && origin.path == change.target.path;
}

// Whether the last write to the place undoes the others: `self.busy = True`, then `= False`.
bool is_restored(const Events& events, const Change& change) {
  const auto is_same_place = [&](const Change& other) {
    return other.target.path == change.target.path;
  };
  const Change& first = *std::ranges::find_if(events.changes, is_same_place);
  const Change& last = *std::ranges::find_if(events.changes | std::views::reverse, is_same_place);
  if (last.form <= Form::kStore && is_original(last)) return true;
  if (first.mark.at.begin == last.mark.at.begin) return false;
  return last.form == Form::kUndo || last.form == Form::kAdjust ||
         ((last.form == Form::kAssign || last.form == Form::kStore) &&
          flow::is_constant(last.value));
}

// The reads between `if self._text is None:` and `self._text = ...`. Nothing without such a look.
std::optional<std::span<const Read>> inputs_of(const Events& events, const Change& change) {
  const std::span<const Read> earlier = std::span(events.reads).first(change.reads);
  const auto look =
      std::ranges::find(earlier | std::views::reverse, change.target.path, &Read::path);
  if (look.base() == earlier.begin()) return std::nullopt;
  return std::span(look.base(), earlier.end());
}

// Whether the memo cannot be made before the method has run, as one of its inputs has no value.
bool must_run_first(const fields::Setter& setter, std::span<const Read> inputs) {
  return std::ranges::any_of(inputs, [&](const Read& input) {
    const fields::Field& field = fields::field_of(*input.cls, input.name);
    return !field.has_first_value && input.cls->find(input.name) == nullptr &&
           field.changed_by == std::vector{setter.method};
  });
}

// Whether the method fills the memo or resets it, itself or through another.
bool keeps_memo_fresh(const fields::Setter& setter, const Change& memo) {
  for (const flow::Frame* frame = memo.mark.frame; frame != nullptr; frame = frame->caller) {
    if (frame->name == setter.method->name) return true;
  }
  return std::ranges::any_of(memo.target.field->changed_by, [&](const auto* resets) {
    return resets == setter.method || setter.also_uses(resets->name);
  });
}

// `self.name = None` in the constructor, and no method assigns it: other code does.
bool is_left_to_be_filled(const Read& input) {
  const fields::Field& field = fields::field_of(*input.cls, input.name);
  return !input.name.starts_with('_') && field.has_first_value && field.starts_empty &&
         !field.is_given_value && field.changed_by.empty();
}

// Whether a repr made on entry to `__init__` would fill the memo from the class's defaults, and the
// constructor then gives this input its real value.
bool is_default_at_first(const Change& memo, const Read& input, std::span<const Read> inputs) {
  const auto is_usable = [](const syntax::Expr& value) {
    const auto* literal = value.as<syntax::Literal>();
    return literal != nullptr && literal->type != syntax::Literal::Type::kNone;
  };
  const auto is_on_class = [](const Read& each) { return each.cls->find(each.name) != nullptr; };
  const fields::Field& field = fields::field_of(*input.cls, input.name);
  const model::Definition* member = input.cls->find(input.name);
  return member != nullptr && member->kind == model::Definition::Kind::kVariable &&
         is_usable(*member->value) && field.has_first_value && field.is_given_value &&
         !memo.target.field->is_set_by_constructor && std::ranges::all_of(inputs, is_on_class);
}

// Whether some method changes the input and leaves the memo of it as it was.
bool can_go_stale(const Events& events, const Change& memo, const Read& input,
                  std::span<const Read> inputs) {
  const auto is_written = [&](const Change& change) { return change.target.path == input.path; };
  if (memo.target.field == nullptr || std::ranges::any_of(events.changes, is_written)) return false;
  // A collaborator's memo is reported for its own class.
  if (std::ranges::count(memo.target.path, '.') + std::ranges::count(input.path, '.') > 0)
    return false;
  // A metaclass or a `__setattr__` can make each assignment reset the memo.
  if (input.cls->metaclass() != nullptr ||
      input.cls->find("__setattr__")->owner->source() != nullptr)
    return false;
  // A property's own inputs are among the reads.
  const model::Definition* member = input.cls->find(input.name);
  if (member != nullptr && member->kind == model::Definition::Kind::kFunction) return false;
  if (is_left_to_be_filled(input) || is_default_at_first(memo, input, inputs)) return true;
  return std::ranges::any_of(
      fields::field_of(*input.cls, input.name).setters, [&](const auto& setter) {
        return !setter.has_hidden_effects() && !keeps_memo_fresh(setter, memo) &&
               !must_run_first(setter, inputs);
      });
}

// `self._compute()`, but not `self._owner_ref()`, which only follows a weak reference.
bool is_deferred_work(const Subject& subject, const flow::Call& call) {
  return !call.stored_at.empty() &&
         !assumes(subject, catalog::Assumption::kReferenceIsWeak, call.stored_at);
}

// Whether the function has a statement such as `if self._started: raise ...`.
bool refuses_once_set(const syntax::Function& function, std::string_view flag) {
  return std::ranges::any_of(function.body, [&](const syntax::Stmt* statement) {
    const auto* test = statement->as<syntax::If>();
    return test != nullptr && model::last_name(*test->clauses[0].test) == flag &&
           test->clauses[0].body.back()->kind == syntax::StmtKind::kRaise;
  });
}

// A memo is filled in private, and can be filled again. A public method such as `start()` is set-up
// if it then refuses to run again, or if it starts a collection that other methods add to.
bool is_set_up(const Change& change) {
  const flow::Frame& frame = *change.mark.frame;
  const fields::Field* field = change.target.field;
  if (frame.closure == nullptr || frame.name.starts_with('_') || field == nullptr) return false;
  if (change.value == flow::Value(true))
    return refuses_once_set(*frame.closure->function, change.target.path);
  const auto is_elsewhere = [&](const outline::Statement* method) {
    return method->name != frame.name;
  };
  return field->grows && !field->is_set_by_constructor && frame.owner != nullptr &&
         fields::has_plain_method(*frame.owner, frame.name) &&
         std::ranges::any_of(field->changed_by, is_elsewhere);
}

std::optional<Effect> describe_assignment(const Subject& subject, const Events& events,
                                          const Change& change) {
  const std::string place = flow::quote_path(change.target.path);
  for (const flow::Call& call : events.calls) {
    if (!is_deferred_work(subject, call) || call.result != change.value) continue;
    // Given something, as in `self._parsed = self._convert(raw)`, it mostly just converts that.
    return Effect{
        .does = "forces " + place + " by calling the stored " + flow::quote_path(call.stored_at),
        .is_loading = true,
        .is_minor = call.has_arguments};
  }
  if (is_set_up(change))
    return Effect{"runs the set-up in `" + std::string(change.mark.frame->name) +
                  "()` ahead of its time"};
  const auto inputs = inputs_of(events, change);
  // With no look at it first, a conditional write is taken to be part of filling a memo.
  if (!inputs && change.doubt == flow::Doubt{}) return Effect{"overwrites " + place};
  if (!inputs || flow::is_constant(change.value)) return std::nullopt;  // a flag goes with a memo
  for (const Read& input : *inputs) {
    if (!can_go_stale(events, change, input, *inputs)) continue;
    return Effect{"caches " + place + " while " + flow::quote_path(input.path) +
                  " can still change"};
  }
  return std::nullopt;
}

// A store is a memo's if the walk looked for a key there first, unless the container is what the
// object holds for its users.
bool is_visible_store(const Events& events, const Change& store) {
  const Origin& container = store.target;
  const bool is_own =
      container.field != nullptr && container.path.find('.') == std::string_view::npos;
  if (container.path.empty() || (is_own && container.field->gives_length_or_items)) return true;
  return store.doubt == flow::Doubt{} && !is_one_of(container.path, events.searched);
}

// Its mark is left to the caller.
std::optional<Effect> describe(const Subject& subject, const Events& events, const Change& change) {
  if (is_restored(events, change)) return std::nullopt;
  if (change.is_keyed_by_missing_name && change.form != Form::kUndo)
    return Effect{"creates an entry"};
  const std::string place = flow::quote_path(change.target.path);
  if (change.form == Form::kStore && is_visible_store(events, change))
    return Effect{"stores into " + place};
  if (change.form <= Form::kStore) return describe_assignment(subject, events, change);
  if (change.mark.frame->name == "__get__") return std::nullopt;  // a caching descriptor's records
  if (change.form == Form::kConsume) return Effect{.does = "consumes " + place, .consumes = true};
  return Effect{"changes " + place};
}

std::optional<Effect> describe(const Subject& subject, const flow::Call& call) {
  using enum catalog::Effect;
  if (call.effect == kConsumes || (call.effect == kMutates && !is_ready(subject, call)))
    return Effect{.does = std::string(call.does),
                  .consumes = call.effect == kConsumes,
                  .is_minor = call.is_minor};
  // Given nothing new, it is a deferred computation, or else only reads a clock or a setting.
  if (is_deferred_work(subject, call) && !call.has_arguments)
    return Effect{.does = "calls the stored " + flow::quote_path(call.stored_at), .is_minor = true};
  return std::nullopt;
}

}  // namespace

std::optional<Effect> find_change(const Subject& subject, const flow::Walk& walk) {
  const Events& events = walk.events;
  const auto import =
      std::ranges::find(events.calls, catalog::Effect::kImports, &flow::Call::effect);
  if (import != events.calls.end())
    return Effect{.does = std::string(import->does), .mark = import->mark, .is_loading = true};
  std::optional<Effect> worst;
  const auto weigh = [&](std::optional<Effect> effect, const flow::Mark& mark) {
    if (effect) effect->mark = mark;
    keep_worst(worst, std::move(effect));
  };
  // A write tells more of a change than the call that led to it.
  for (const Change& change : events.changes) {
    if (!worst || worst->is_minor) weigh(describe(subject, events, change), change.mark);
  }
  for (const flow::Call& call : events.calls) weigh(describe(subject, call), call.mark);
  return worst;
}

std::optional<Verdict> repr_mutates(const Subject& subject) {
  const std::optional<Effect> change = find_change(subject, subject.facts->repr);
  if (!change) return std::nullopt;
  return Verdict{
      .message = "repr() " + change->does,
      .suggestion = "Show the state as it is, and a lazy value only if it is already there.",
      .trail = change->mark.trail(),
      .entry = list::Entry{.unless_guarded = true},
      .is_minor = change->is_minor};
}

}  // namespace reprlint::rules
