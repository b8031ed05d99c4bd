#include "analyzer/flow/examine.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "analyzer/flow/attributes.h"
#include "analyzer/flow/calls.h"
#include "analyzer/flow/changes.h"
#include "analyzer/flow/collections.h"
#include "analyzer/flow/definitions.h"
#include "analyzer/flow/fields.h"
#include "analyzer/flow/formatting.h"
#include "analyzer/flow/growth.h"
#include "analyzer/flow/modules.h"
#include "analyzer/model/allocation.h"
#include "analyzer/model/annotation.h"
#include "analyzer/model/record.h"
#include "analyzer/support/text.h"

namespace reprlint::flow {
namespace {

using model::Definition;
using Names = std::vector<std::string>;
using Operation = void (*)(Machine&);

constexpr int kShortWalk = 150;
constexpr std::size_t kMaxUnsetFields = 8;
constexpr std::size_t kMaxSpecialNames = 32;
constexpr std::array<Text, 3> kHooks = {"__getattr__", "__getattribute__", "__setattr__"};
constexpr Origin kSubject{Origin::Relation::kIs};

void take_repr(Machine& m) { interpolate(m, m.subject, 'r', false); }
void look_up_missing(Machine& m) { get_attribute(m, m.subject, kMissingName); }
void assign_missing(Machine& m) { set_attribute(m, m.subject, kMissingName, m.heap.unknown()); }

void initialise(Machine& m) {
  call_special(m, *m.subject, "__init__", {.more = m.heap.unknown(kSubject.derived())});
}

void allocate(Machine& m) {
  m.is_allocating_subject = true;
  const Value cls = m.subject->cls;
  call(m, get_attribute(m, cls, "__new__"), {{&cls, 1}, {}, m.heap.unknown(kSubject.derived())});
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

// Runs a walk to its end or its limit, and says what it found.
Behaviour observe(Machine& m, const auto& operation, bool& is_exhausted) {
  Behaviour found;
  try {
    operation(m);
    found.raise = certain_raise(m);
  } catch (const Halt& halt) {
    is_exhausted |= halt.is_exhausted;
  }
  if (auto change = find_lasting_change(m.notes)) {
    std::erase_if(m.notes.effects,
                  [](const Effect& e) { return e.kind == Effect::Kind::kChanges; });
    m.notes.effects.push_back(std::move(*change));
  }
  found.recursion = std::move(m.notes.recursion);
  found.cycle = std::move(m.notes.cycle);
  found.growth = find_growth(m);
  found.effects = std::move(m.notes.effects);
  return found;
}

// A generated repr prints a shared node once for each way to it, if its fields can fan out.
std::optional<Growth> find_nesting(const model::Class& cls, const model::Class& owner) {
  int single_links = 0;
  for (const Text mention : {owner.short_name(), Text("Self")}) {
    for (const model::RecordField& field : model::record_fields(owner, mention)) {
      if (!field.is_shown || field.statement->annotation == nullptr) continue;
      const model::Annotated type =
          model::read_annotation(*field.owner, *field.statement->annotation);
      const auto is_own = [&](const model::Symbol& symbol) {
        return symbol == model::Symbol(&owner) || symbol == model::Symbol(&cls);
      };
      single_links += std::ranges::any_of(type.types, is_own);
      if (single_links < 2 && std::ranges::none_of(type.contents, is_own)) continue;
      const Step step{field.owner->module()->source(), field.statement->span, "__repr__"};
      return Growth{Growth::Measure::kNesting, std::string(field.name), {step}};
    }
  }
  return std::nullopt;
}

// What a walk on a blank instance found, and what it depended on.
struct BlankWalk : Behaviour {
  Names fields;  // that the instance had afterwards
  Names asked;   // the attributes that were looked for
};

class Examination {
 public:
  Examination(const model::Class& cls, Wanted wanted) : cls_(&cls), wanted_(wanted) {}

  Facts run() {
    if (has_hook_) examine_lookup();
    if (!facts_.lookup.recursion && is_in_python("__setattr__")) {
      facts_.lookup.recursion = on_allocated(assign_missing).recursion;
    }
    if (!facts_.lookup.recursion && is_initialised_beside_a_hook()) {
      facts_.lookup.recursion = on_allocated(initialise).recursion;
    }
    const Definition& repr = *cls_->find("__repr__");
    const catalog::NativeClass* native = repr.owner->native();
    const bool is_generated = repr.kind == Definition::Kind::kGeneratedRepr;
    const bool runs_code = native != nullptr ? native->repr_calls_str : !is_generated;
    if (runs_code) facts_.repr = on_built(take_repr);
    if (runs_code && holds_for_blank_) return std::move(facts_);
    if (is_generated) facts_.repr.growth = find_nesting(*cls_, *repr.owner);
    const bool may_raise = wanted_.raises && (runs_code || is_generated);
    seeks_only_raise_ = !has_hook_ && !formats_itself_;
    if (has_hook_ || may_raise || (runs_code && (formats_itself_ || is_short_))) {
      examine_unbuilt_repr();
    }
    return std::move(facts_);
  }

 private:
  [[nodiscard]] bool is_in_python(Text name) const {
    const Definition* member = cls_->find(name);
    return member != nullptr && member->owner->source() != nullptr;
  }

  Behaviour on_built(Operation operation) {
    Machine m(cls_->program());
    m.subject = m.make_instance(*cls_, true, kSubject);
    Behaviour found = observe(m, operation, facts_.is_exhausted);
    holds_for_blank_ = !(found.raise && operation == take_repr) && !needs_construction(m);
    found.raise.reset();
    formats_itself_ = m.notes.formats_subject_again;
    is_short_ = m.steps() < kShortWalk;
    return found;
  }

  // Whether a walk on a built instance used anything that a blank one lacks.
  bool needs_construction(const Machine& m) {
    const Notes& notes = m.notes;
    if (notes.relies_on_construction || notes.has_taken_dict || is_set(m.subject->contents)) {
      return true;
    }
    // Where nothing can recurse, a field's absence matters only if it is sure to raise.
    const bool may_recurse = has_hook_ || notes.formats_subject_again;
    return std::ranges::any_of(m.subject->assumed_fields, [&](const Item& field) {
      const Text name = *exactly<Text>(field.key);
      if (is_one_of(name, allocated())) return false;
      const auto is_plain_read = [&](const Read& read) {
        return read.name == name && !read.is_hopeless;
      };
      return may_recurse || (!was_tested_for(*as<Unknown>(field.value)) &&
                             std::ranges::any_of(notes.reads, is_plain_read));
    });
  }

  // On a blank instance that has only these fields.
  BlankWalk on_blank(Operation operation, const Names& fields) {
    Machine m(cls_->program());
    m.subject = m.make_instance(*cls_, false, kSubject);
    m.seeks_only_certainty = seeks_only_raise_ || operation == allocate;
    ItemsBuilder given(m, Container::kDict);
    for (const Text name : fields) given.add(name, m.heap.unknown(kSubject.derived()));
    m.subject->fields->contents.value = given.items();

    BlankWalk walk{observe(m, operation, facts_.is_exhausted)};
    for (const Item& field : m.subject->fields->items().known) {
      if (const auto name = exactly<Text>(field.key)) walk.fields.emplace_back(*name);
    }
    for (const Read& read : m.notes.reads) {
      if (!is_one_of(read.name, walk.asked)) walk.asked.emplace_back(read.name);
    }
    return walk;
  }

  // What `__new__` sets is there before any tracer sees the instance.
  const Names& allocated() {
    if (!allocated_) allocated_ = model::fields_set_by_new(*cls_);
    return *allocated_;
  }

  // Running `__new__` is costly, and is done only to check a fault.
  BlankWalk on_allocated(Operation operation) {
    BlankWalk walk = on_blank(operation, allocated());
    const bool is_fault =
        walk.recursion || (walk.raise && wanted_.raises && operation == take_repr);
    if (!is_fault || !is_in_python("__new__") || std::exchange(has_run_new_, true)) return walk;
    const std::size_t known = allocated_->size();
    allocated_ = on_blank(allocate, *allocated_).fields;
    return allocated_->size() == known ? walk : on_blank(operation, *allocated_);
  }

  void examine_lookup() {
    facts_.lookup = on_built(look_up_missing);
    if (holds_for_blank_) return;
    if (auto recursion = on_allocated(look_up_missing).recursion)
      facts_.lookup.recursion = recursion;
  }

  // Only an `__init__` written along with a hook sets the fields that the hook tests for.
  [[nodiscard]] bool is_initialised_beside_a_hook() const {
    return std::ranges::any_of(kHooks, [&](Text hook) {
      return is_in_python(hook) &&
             cls_->find(hook)->owner->module() == cls_->find("__init__")->owner->module();
    });
  }

  void examine_unbuilt_repr() {
    BlankWalk blank = on_allocated(take_repr);
    if (blank.recursion) {
      Names& fields = blank.recursion->unset_fields;
      fields = facts_.repr.recursion ? Names() : find_cure(fields);
      facts_.repr.recursion = std::move(blank.recursion);
    } else if (wanted_.raises) {
      facts_.repr.raise = blank.raise ? blank.raise : find_raise_while_half_built(std::move(blank));
    }
  }

  // Sets each field that the recursion misses until it stops, or misses no more.
  Names find_cure(Names missing) {
    Names cure;
    Names fields = *allocated_;
    while (!missing.empty() && cure.size() < kMaxUnsetFields) {
      cure.push_back(missing.front());
      fields.push_back(missing.front());
      const BlankWalk next = on_blank(take_repr, fields);
      if (!next.recursion) break;
      missing = next.recursion->unset_fields;
    }
    return cure;
  }

  // Whether the repr raises at some point, if it is given the fields that it asks for one by one.
  bool may_raise_while_half_built(Names asked) {
    for (Names fields = *allocated_; fields.size() < allocated_->size() + kMaxUnsetFields;) {
      const auto next = std::ranges::find_if(asked, [&](Text name) {
        return !is_one_of(name, fields) && cls_->field(name).is_assigned;
      });
      if (next == asked.end()) return false;
      fields.push_back(*next);
      BlankWalk walk = on_blank(take_repr, fields);
      if (walk.raise) break;
      asked = std::move(walk.asked);
    }
    return true;
  }

  // Stops the constructor after each of its assignments that could make a difference.
  std::optional<Raise> find_raise_while_half_built(BlankWalk last) {
    if (!is_in_python("__init__") || !may_raise_while_half_built(last.asked)) return std::nullopt;
    const Names in_order = on_blank(initialise, *allocated_).fields;
    for (Names fields = *allocated_; !last.raise && fields.size() + 1 < in_order.size();) {
      fields.push_back(in_order[fields.size()]);
      if (is_one_of(fields.back(), last.asked)) last = on_blank(take_repr, fields);
    }
    return std::move(last.raise);
  }

  const model::Class* cls_;
  Wanted wanted_;
  bool has_hook_ = is_in_python("__getattr__") || is_in_python("__getattribute__");
  Facts facts_;
  // The last walk on a built instance used nothing that a blank one lacks.
  bool holds_for_blank_ = false;
  // With no hook, a repr can only recurse by formatting its object. A long walk on a built instance
  // that never did so is not worth repeating on a blank one.
  bool formats_itself_ = false;
  bool is_short_ = false;
  bool seeks_only_raise_ = false;
  std::optional<Names> allocated_;  // the fields that `__new__` is known to set
  bool has_run_new_ = false;
};

}  // namespace

Facts examine(const model::Class& cls, Wanted wanted) { return Examination(cls, wanted).run(); }

Facts examine(const model::Module& module) {
  Facts facts;
  const Definition* hook = module_hook(module);
  if (hook == nullptr) return facts;
  Names special_names;
  const auto ask_for = [&](Text name) {
    Machine m(module.program());
    const auto look_up = [&](Machine&) { call(m, value_of(m, hook), {name}); };
    Behaviour found = observe(m, look_up, facts.is_exhausted);
    if (name == kMissingName)
      special_names.assign(m.notes.names_compared.begin(), m.notes.names_compared.end());
    return found;
  };
  facts.lookup = ask_for(kMissingName);
  special_names.resize(std::min(special_names.size(), kMaxSpecialNames));
  // A lazy module's fault usually lies on the way to one of the names that it does provide.
  for (const std::string& name : special_names) {
    if (facts.lookup.recursion) break;
    if (!module.sets(name)) facts.lookup.recursion = ask_for(name).recursion;
  }
  return facts;
}

}  // namespace reprlint::flow
