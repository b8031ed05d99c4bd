#include "analyzer/flow/python/records.h"

#include <utility>

#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/formatting.h"
#include "analyzer/model/record.h"

namespace reprlint::flow {
namespace {

// Generated code has no source, so a trail shows the field's declaration.
Frame* frame_for(Machine& m, Instance& instance, const model::RecordField& field, Frame& caller) {
  Frame* frame = m.heap.make(Frame(m.heap.memory()));
  const Value self = &instance;
  frame->site = {field.owner->module()};
  frame->name = "__repr__";
  frame->arguments = {m.heap.copy<Value>({&self, 1})};
  frame->at = field.span;
  frame->caller = &caller;
  frame->called_at = caller.at;
  frame->depth = caller.depth + 1;
  return frame;
}

void show_field(Machine& m, Instance& instance, const model::RecordField& field) {
  const Value value = get_attribute(m, &instance, field.name);
  if (field.formatter != nullptr) {
    const model::Site site{field.owner->module(), field.owner, field.span.begin};
    call(m, evaluate_at(m, site, *field.formatter), {value});
  } else if (!instance.is_built && &instance != m.subject) {
    // The runtime writes out a record that it is given, but not one that a repr makes.
    interpolate(m, value, 'r', false);
  }
}

}  // namespace

void run_generated_initialiser(Machine& m, Instance& instance, const Arguments& arguments) {
  std::size_t position = 0;
  for (const model::RecordField& field : model::record_fields(*instance.cls)) {
    if (field.is_computed) continue;
    const Value given =
        position < arguments.size() ? arguments[position++] : arguments.keyword(field.name);
    insert(m, *instance.fields, field.name, is_set(given) ? given : m.heap.unknown());
  }
}

void run_generated_repr(Machine& m, Instance& instance, const model::Class& owner) {
  if (std::exchange(instance.is_being_formatted, true)) return;  // it guards against re-entry
  const bool skips_unset_fields = !model::record_of(owner)->entry->repr_hooks.empty();
  const bool has_plain_fields_unread =
      instance.is_built || (skips_unset_fields && &instance == m.subject);
  Frame* const caller = m.frame;
  for (const model::RecordField& field : model::record_fields(owner)) {
    if (!field.is_shown || (has_plain_fields_unread && !field.runs_code(*instance.cls))) continue;
    m.frame = frame_for(m, instance, field, *caller);
    show_field(m, instance, field);
  }
  m.frame = caller;
  instance.is_being_formatted = false;
}

}  // namespace reprlint::flow
