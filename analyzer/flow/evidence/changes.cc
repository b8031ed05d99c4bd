#include "analyzer/flow/evidence/changes.h"

#include <algorithm>
#include <ranges>
#include <string>

#include "analyzer/flow/evidence/record.h"
#include "common/support/text.h"

namespace reprlint::flow {
namespace {

using Form = Change::Form;

bool is_original(const Change& change) {
  const Origin origin = origin_of(change.value);
  return origin.relation == Origin::Relation::kIs && origin.path == change.target.path;
}

// Whether the last of several different writes to the same place looks like undoing the others.
bool is_restored(const Notes& notes, const Change& change) {
  const auto is_same_place = [&](const Change& other) {
    return other.target.path == change.target.path;
  };
  const Change& first = *std::ranges::find_if(notes.changes, is_same_place);
  const Change& last = *std::ranges::find_if(notes.changes | std::views::reverse, is_same_place);
  if (last.form <= Form::kStore && is_original(last)) return true;
  if (first.mark.at.begin == last.mark.at.begin) return false;
  return last.form == Form::kUndo || last.form == Form::kAdjust ||
         ((last.form == Form::kAssign || last.form == Form::kStore) && is_constant(last.value));
}

// The reads since the walk last looked at the place that it now assigns; nothing if it never did.
std::optional<std::span<const Read>> inputs_of(const Notes& notes, const Change& change) {
  const std::span<const Read> earlier = std::span(notes.reads).first(change.reads);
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
bool looks_after(const fields::Setter& setter, const Change& memo) {
  for (const Frame* frame = memo.mark.frame; frame != nullptr; frame = frame->caller) {
    if (frame->name == setter.method->name) return true;
  }
  return std::ranges::any_of(memo.target.field->changed_by, [&](const auto* resets) {
    return resets == setter.method || setter.also_uses(resets->name);
  });
}

// Whether the constructor leaves a public field empty, for other code to fill.
bool is_placeholder(const Read& input) {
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
bool can_go_stale(const Notes& notes, const Change& memo, const Read& input,
                  std::span<const Read> inputs) {
  const auto is_written = [&](const Change& change) { return change.target.path == input.path; };
  if (memo.target.field == nullptr || std::ranges::any_of(notes.changes, is_written)) return false;
  // A collaborator's memo is reported for its own class.
  if (std::ranges::count(memo.target.path, '.') + std::ranges::count(input.path, '.') > 0)
    return false;
  // A property's own inputs are among the reads.
  const model::Definition* member = input.cls->find(input.name);
  if (member != nullptr && member->kind == model::Definition::Kind::kFunction) return false;
  if (is_placeholder(input) || is_default_at_first(memo, input, inputs)) return true;
  return std::ranges::any_of(fields::field_of(*input.cls, input.name).setters,
                             [&](const auto& setter) {
                               return !setter.has_hidden_effects() && !looks_after(setter, memo) &&
                                      !must_run_first(setter, inputs);
                             });
}

std::optional<std::string> describe_assignment(const Notes& notes, const Change& change) {
  const std::string place = quote_path(change.target.path);
  const auto* value = as<Unknown>(change.value);
  if (value != nullptr && !value->forced_from.empty()) {
    return "forces " + place + " by calling the stored " + quote_path(value->forced_from);
  }
  const auto inputs = inputs_of(notes, change);
  // With no look at it first, a conditional write is taken to be part of filling a memo.
  if (!inputs) return change.doubt == Doubt{} ? std::optional("overwrites " + place) : std::nullopt;
  if (is_constant(change.value)) return std::nullopt;  // a flag that goes with a memo
  for (const Read& input : *inputs) {
    if (!can_go_stale(notes, change, input, *inputs)) continue;
    return "caches " + place + " while " + quote_path(input.path) + " can still change";
  }
  return std::nullopt;
}

// A store is a memo's if the walk looked for a key there first, unless the container is what the
// object holds for its users.
bool is_visible_store(const Notes& notes, const Change& store) {
  const Origin& container = store.target;
  const bool is_own = container.field != nullptr && container.path.find('.') == Text::npos;
  if (container.path.empty() || (is_own && container.field->is_contents)) return true;
  return store.doubt == Doubt{} && !is_one_of(container.path, notes.searched);
}

std::optional<std::string> describe(const Notes& notes, const Change& change) {
  if (is_restored(notes, change)) return std::nullopt;
  if (change.is_keyed_by_missing_name && change.form != Form::kUndo) return "creates an entry";
  if (change.form == Form::kStore && is_visible_store(notes, change)) {
    return "stores into " + quote_path(change.target.path);
  }
  if (change.form <= Form::kStore) return describe_assignment(notes, change);
  if (change.mark.frame->name == "__get__") return std::nullopt;  // a caching descriptor's records
  return (change.form == Form::kConsume ? "consumes " : "changes ") +
         quote_path(change.target.path);
}

}  // namespace

std::optional<Effect> find_lasting_change(const Notes& notes) {
  for (const Change& change : notes.changes) {
    if (const auto does = describe(notes, change)) {
      const bool consumes = change.form == Form::kConsume;
      return Effect{consumes ? Effect::Kind::kConsumes : Effect::Kind::kChanges, *does,
                    change.mark.trail()};
    }
  }
  return std::nullopt;
}

}  // namespace reprlint::flow
