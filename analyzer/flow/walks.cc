#include "analyzer/flow/walks.h"

#include <algorithm>
#include <utility>

#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/fields.h"
#include "analyzer/flow/python/formatting.h"
#include "common/support/text.h"

namespace reprlint::flow {
namespace {

constexpr Origin kSubject{Origin::Relation::kIs};

void perform(Machine& m, Operation operation, Text name) {
  const Value cls = m.subject->cls;
  const Value given = m.heap.unknown(kSubject.derived());
  switch (operation) {
    case Operation::kRepr:
      m.events.shown = quotes_of(interpolate(m, m.subject, 'r', false));
      break;
    case Operation::kStr:
      interpolate(m, m.subject, 's', false);
      break;
    case Operation::kLookUpMissing:
      get_attribute(m, m.subject, m.heap.keep(name));
      break;
    case Operation::kAssignMissing:
      set_attribute(m, m.subject, m.heap.keep(name), m.heap.unknown());
      break;
    case Operation::kInitialise:
      call_special(m, *m.subject, "__init__", {.more = given});
      break;
    case Operation::kAllocate:
      m.is_allocating_subject = true;
      call(m, get_attribute(m, cls, "__new__"), {{&cls, 1}, {}, given});
      break;
  }
}

// The exception that every path raised, if they all did.
std::optional<Raise> certain_raise(const Machine& m) {
  if (m.is_live() || m.exits.empty() || m.notes.recursion) return std::nullopt;
  const Exit& exit = *std::ranges::min_element(m.exits, {}, [](const Exit& each) {
    return std::pair(each.path.doubt.guesses, each.path.doubt.choices);
  });
  const auto* cls = as<const model::Class>(exit.value);
  return Raise{cls != nullptr ? std::string(cls->short_name()) : "an exception", exit.mark.trail()};
}

std::vector<Exit> wrong_errors(const Machine& m) {
  const auto is_wrong = [&](const Exit& exit) {
    const auto* cls = as<const model::Class>(exit.value);
    return cls != nullptr && !cls->has_unknown_members() && !m.raises(exit, "AttributeError");
  };
  const bool always_raises = !m.is_live() && !m.notes.recursion && !m.notes.cycle;
  return always_raises && std::ranges::all_of(m.exits, is_wrong) ? m.exits : std::vector<Exit>();
}

// Runs the walk's machine to its end or its limit.
void finish(Walk& walk, const auto& run) {
  Machine& m = *walk.machine;
  try {
    run();
    walk.raise = certain_raise(m);
    walk.wrong_errors = wrong_errors(m);
  } catch (const Halt& halt) {
    if (halt.is_exhausted) walk.limit_met = "steps";
  }
  if (m.notes.is_too_deep) walk.limit_met = "nested calls";
  walk.recursion = std::move(m.notes.recursion);
  walk.cycle = std::move(m.notes.cycle);
  walk.events = std::move(m.events);
}

}  // namespace

BuiltWalk walk_built(const model::Class& cls, Operation operation, Text name) {
  BuiltWalk walk{{.machine = std::make_unique<Machine>(cls.program())}};
  Machine& m = *walk.machine;
  m.subject = m.make_instance(cls, true, kSubject);
  finish(walk, [&] { perform(m, operation, name); });
  walk.formats_itself = m.notes.formats_subject_again;
  walk.runs_str = m.notes.runs_subjects_str;
  walk.relies_on_construction = m.notes.relies_on_construction || is_set(m.subject->contents);
  for (const Item& field : m.subject->assumed_fields) {
    const Text key = *exactly<Text>(field.key);
    walk.fields.emplace_back(key);
    const auto needs_it = [&](const Read& read) {
      return read.name == key && !read.is_too_doubtful;
    };
    if (!was_tested_for(*as<Unknown>(field.value)) &&
        std::ranges::any_of(walk.events.reads, needs_it)) {
      walk.needed_fields.emplace_back(key);
    }
  }
  return walk;
}

BlankWalk walk_blank(const model::Class& cls, Operation operation, const Names& fields,
                     Effort effort, Text name) {
  BlankWalk walk{{.machine = std::make_unique<Machine>(cls.program())}};
  Machine& m = *walk.machine;
  m.subject = m.make_instance(cls, false, kSubject);
  m.seeks_only_certainty = effort == Effort::kOnlyWhatIsCertain;
  ItemsBuilder given(m, Container::kDict);
  for (const Text field : fields) given.add(field, m.heap.unknown(kSubject.derived()));
  m.subject->fields->contents.value = given.items();

  finish(walk, [&] { perform(m, operation, name); });
  for (const Item& field : m.subject->fields->items().known) {
    if (const auto key = exactly<Text>(field.key)) walk.fields.emplace_back(*key);
  }
  for (const Read& read : walk.events.reads) {
    if (!is_one_of(read.name, walk.asked)) walk.asked.emplace_back(read.name);
  }
  return walk;
}

Walk walk_hook(const model::Definition& hook, std::string_view name) {
  Walk walk{.machine = std::make_unique<Machine>(hook.site.module->program())};
  Machine& m = *walk.machine;
  finish(walk, [&] { call(m, value_of(m, &hook), {name}); });
  return walk;
}

}  // namespace reprlint::flow
