#include "analyzer/flow/examine.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <string>
#include <utility>

#include "analyzer/fields/allocation.h"
#include "analyzer/flow/python/modules.h"
#include "analyzer/model/record.h"
#include "common/support/hash.h"
#include "common/support/text.h"

namespace reprlint::flow {
namespace {

using model::Definition;
using enum Operation;

constexpr std::size_t kMaxUnsetFields = 8;
constexpr std::size_t kMaxSpecialNames = 32;
constexpr std::size_t kMaxProvidedNames = 4;
constexpr std::array<Text, 3> kHooks = {"__getattr__", "__getattribute__", "__setattr__"};

void note_limit(const Walk& walk, Facts& facts) {
  if (!walk.limit_met.empty()) facts.limit_met = walk.limit_met;
}

class Examination {
 public:
  Examination(const model::Class& cls, Wanted wanted) : cls_(&cls), wanted_(wanted) {}

  Facts run() && {
    examine_hooks();
    examine_repr();
    examine_str();
    return std::move(facts_);
  }

 private:
  void examine_hooks() {
    std::optional<Recursion>& recursion = facts_.lookup.recursion;
    if (has_hook_) examine_lookup();
    for (const Operation operation : {kAssignMissing, kInitialise}) {
      if (recursion) return;
      if (!(operation == kInitialise ? is_initialised_beside_a_hook()
                                     : is_in_python("__setattr__")))
        continue;
      recursion = on_allocated(operation).recursion;
      if (recursion) facts_.recursing = operation;
    }
  }

  void examine_lookup() {
    BuiltWalk built = on_built(kLookUpMissing);
    const bool needs_blank_walk = !holds_for_blank(built);
    keep(std::move(built), facts_.lookup);
    std::optional<Recursion>& recursion = facts_.lookup.recursion;
    if (needs_blank_walk) {
      BlankWalk blank = on_allocated(kLookUpMissing);
      if (blank.recursion && !recursion) find_fields_for_lookup(*blank.recursion);
      if (blank.recursion) recursion = blank.recursion;
      facts_.blank_lookup = std::move(blank);
    }
    if (recursion || !facts_.lookup.wrong_errors.empty() ||
        !facts_.blank_lookup.wrong_errors.empty())
      examine_copying();
    if (!recursion) examine_provided_names();
  }

  // `if name in ("label", "state"):`, under which the hook may fetch and then look again.
  void examine_provided_names() {
    std::size_t tried = 0;
    for (const Text name : facts_.lookup.machine->notes.names_compared) {
      if (name.empty() || name.starts_with('_') || cls_->find(name) != nullptr) continue;
      if (++tried > kMaxProvidedNames) return;
      std::optional<Recursion> recursion = on_built(kLookUpMissing, name).recursion;
      if (!recursion || !recursion->is_retry) continue;
      facts_.lookup.recursion = std::move(recursion);
      return;
    }
  }

  void examine_copying() {
    if (cls_->derives_from(facts_.lookup.machine->builtin_class("type"))) return;
    // A special name that the class defines, or that the hook picks out, is taken to be handled.
    const auto fails = [&](const Walk& walk, Text name) {
      return (walk.recursion || !walk.wrong_errors.empty()) && cls_->find(name) == nullptr &&
             !is_one_of(name, walk.machine->notes.names_compared);
    };
    const bool copies_itself =
        is_in_python("__copy__") || is_in_python("__reduce__") || is_in_python("__reduce_ex__") ||
        is_in_python("__getnewargs__") || is_in_python("__getnewargs_ex__") ||
        cls_->derives_from(facts_.lookup.machine->builtin_class("BaseException"));
    // With nothing in its `__dict__`, there is no state to set.
    const bool has_state = std::ranges::any_of(facts_.lookup.events.reads, [&](const Read& read) {
      return fields::field_of(*read.cls, read.name).is_set_by_constructor;
    });
    facts_.breaks_copy =
        !copies_itself && has_state &&
        fails(on_blank(kLookUpMissing, allocated(), kMissingDunder), "__setstate__");
    facts_.breaks_deepcopy = fails(on_built(kLookUpMissing, kMissingDunder), "__deepcopy__");
  }

  void examine_repr() {
    const Definition& repr = *cls_->find("__repr__");
    const catalog::NativeClass* native = repr.owner->native();
    const bool is_generated = repr.kind == Definition::Kind::kGeneratedRepr;
    // With no hook, a repr can only recurse by formatting its object.
    bool may_recurse = has_hook_;
    bool needs_blank_walk = has_hook_ || (is_generated && wanted_.raises);
    if (is_generated) {
      const auto& shown = model::record_fields(*repr.owner);
      const auto runs_code = [&](const model::RecordField& field) {
        return field.runs_code(*cls_);
      };
      if (std::ranges::any_of(shown, runs_code)) keep(on_built(kRepr), facts_.repr);
    } else if (native == nullptr || native->repr_calls_str) {
      BuiltWalk built = on_built(kRepr);
      may_recurse |= built.formats_itself;
      has_run_str_ = built.runs_str;
      needs_blank_walk = built.raise || !holds_for_blank(built);
      keep(std::move(built), facts_.repr);
    }
    if (!may_recurse) effort_ = Effort::kOnlyWhatIsCertain;
    if (needs_blank_walk) examine_unbuilt_repr();
  }

  void examine_str() {
    if (has_run_str_ || !is_in_python("__str__")) return;
    // A library's own `__str__` shows what its repr does.
    const std::optional<model::Record>& record = model::record_of(*cls_);
    if (record && record->base && record->base->derives_from(*cls_->find("__str__")->owner)) return;
    keep(on_built(kStr), facts_.str);
  }

  void examine_unbuilt_repr() {
    BlankWalk blank = on_allocated(kRepr);
    if (blank.recursion) {
      if (facts_.repr.recursion) {
        blank.recursion->unset_fields.clear();
      } else {
        find_unset_fields(kRepr, *blank.recursion);
      }
      find_needs_of_hook();
      facts_.repr.recursion = std::move(blank.recursion);
    } else if (wanted_.raises) {
      facts_.repr.raise = blank.raise ? blank.raise : find_raise_while_half_built(std::move(blank));
    }
  }

  // What a built instance raises is no finding.
  static void keep(Walk&& built, Walk& facts) {
    facts = std::move(built);
    facts.raise.reset();
  }

  // Whether the walk used nothing that a blank instance lacks. Where nothing can recurse, a field's
  // absence matters only if it is sure to raise.
  bool holds_for_blank(const BuiltWalk& built) {
    const Names& used = has_hook_ || built.formats_itself ? built.fields : built.needed_fields;
    return !built.relies_on_construction &&
           std::ranges::all_of(used, [&](Text name) { return is_one_of(name, allocated()); });
  }

  [[nodiscard]] bool is_in_python(Text name) const {
    const Definition* member = cls_->find(name);
    return member != nullptr && member->owner->source() != nullptr;
  }

  // Only an `__init__` written along with a hook sets the fields that the hook tests for.
  [[nodiscard]] bool is_initialised_beside_a_hook() const {
    return std::ranges::any_of(kHooks, [&](Text hook) {
      return is_in_python(hook) &&
             cls_->find(hook)->owner->module() == cls_->find("__init__")->owner->module();
    });
  }

  BuiltWalk on_built(Operation operation, Text name = kMissingName) {
    BuiltWalk walk = walk_built(*cls_, operation, name);
    note_limit(walk, facts_);
    return walk;
  }

  BlankWalk on_blank(Operation operation, const Names& fields, Text name = kMissingName) {
    const Effort effort = operation == kAllocate ? Effort::kOnlyWhatIsCertain : effort_;
    BlankWalk walk = walk_blank(*cls_, operation, fields, effort, name);
    note_limit(walk, facts_);
    return walk;
  }

  // What `__new__` sets is there before any tracer sees the instance.
  const Names& allocated() {
    if (!allocated_) allocated_ = fields::fields_set_by_new(*cls_);
    return *allocated_;
  }

  // Running `__new__` is costly, and is done only to check a fault.
  BlankWalk on_allocated(Operation operation) {
    BlankWalk walk = on_blank(operation, allocated());
    const bool is_fault = walk.recursion || (walk.raise && wanted_.raises && operation == kRepr) ||
                          (!walk.wrong_errors.empty() && operation == kLookUpMissing);
    if (!is_fault || !is_in_python("__new__") || std::exchange(has_run_new_, true)) return walk;
    const std::size_t known = allocated_->size();
    allocated_ = on_blank(kAllocate, *allocated_).fields;
    return allocated_->size() == known ? std::move(walk) : on_blank(operation, *allocated_);
  }

  // After `if name == "_data": raise AttributeError`, looking that name up reads nothing else.
  bool is_refused(Text name) {
    const BlankWalk walk = on_blank(kLookUpMissing, allocated(), name);
    return !walk.recursion &&
           std::ranges::all_of(walk.events.looked_up, [&](Text each) { return each == name; });
  }

  // A blank instance stops at the first field that it lacks, but a built one shows them all.
  void find_needs_of_hook() {
    if (std::exchange(has_needs_of_hook_, true)) return;
    TextSet<Text> seen(allocated().begin(), allocated().end());
    for (const Text name : facts_.lookup.events.looked_up) {
      if (!seen.insert(name).second) continue;
      const Definition* member = cls_->find(name);
      const bool is_stored = (member == nullptr || member->kind == Definition::Kind::kSlot) &&
                             fields::field_of(*cls_, name).is_set_by_constructor;
      if (is_stored && !is_refused(name)) facts_.needed_by_hook.emplace_back(name);
    }
  }

  void find_fields_for_lookup(Recursion& recursion) {
    if (recursion.unset_fields.empty()) return;
    find_needs_of_hook();
    for (const std::string& name : facts_.needed_by_hook) {
      if (name != recursion.unset_fields.front()) recursion.unset_fields.push_back(name);
    }
    find_unset_fields(kLookUpMissing, recursion);
  }

  // Sets the fields that the recursion misses, and each that it then misses, until it stops.
  void find_unset_fields(Operation operation, Recursion& recursion) {
    Names& unset = recursion.unset_fields;
    for (std::size_t round = 1; !unset.empty(); ++round) {
      Names fields = allocated();
      fields.insert(fields.end(), unset.begin(), unset.end());
      const std::optional<Recursion> next = on_blank(operation, fields).recursion;
      recursion.ends_once_set = !next;
      if (!next || next->unset_fields.empty() || round == kMaxUnsetFields) return;
      unset.push_back(next->unset_fields.front());
    }
  }

  // Whether the repr raises at some point, if it is given the fields that it asks for one by one.
  bool may_raise_while_half_built(Names asked) {
    for (Names fields = *allocated_; fields.size() < allocated_->size() + kMaxUnsetFields;) {
      const auto next = std::ranges::find_if(asked, [&](Text name) {
        return !is_one_of(name, fields) && fields::field_of(*cls_, name).is_assigned;
      });
      if (next == asked.end()) return false;
      fields.push_back(*next);
      BlankWalk walk = on_blank(kRepr, fields);
      if (walk.raise) break;
      asked = std::move(walk.asked);
    }
    return true;
  }

  // Stops the constructor after each of its assignments that could make a difference.
  std::optional<Raise> find_raise_while_half_built(BlankWalk last) {
    if (!is_in_python("__init__") || !may_raise_while_half_built(last.asked)) return std::nullopt;
    const Names in_order = on_blank(kInitialise, *allocated_).fields;
    for (Names fields = *allocated_; !last.raise && fields.size() + 1 < in_order.size();) {
      fields.push_back(in_order[fields.size()]);
      if (is_one_of(fields.back(), last.asked)) last = on_blank(kRepr, fields);
    }
    return std::move(last.raise);
  }

  const model::Class* cls_;
  Wanted wanted_;
  bool has_hook_ = is_in_python("__getattr__") || is_in_python("__getattribute__");
  Effort effort_ = Effort::kFull;
  Facts facts_;
  std::optional<Names> allocated_;  // the fields that `__new__` is known to set
  bool has_needs_of_hook_ = false;
  bool has_run_new_ = false;
  bool has_run_str_ = false;
};

}  // namespace

Facts examine(const model::Class& cls, Wanted wanted) { return Examination(cls, wanted).run(); }

Facts examine(const model::Module& module) {
  const Definition* hook = module_hook(module);
  if (hook == nullptr) return {};
  Facts facts{.lookup = walk_hook(*hook, kMissingName)};
  note_limit(facts.lookup, facts);
  // A lazy module's fault usually lies on the way to one of the names that it does provide.
  for (const Text name :
       facts.lookup.machine->notes.names_compared | std::views::take(kMaxSpecialNames)) {
    if (facts.lookup.recursion) break;
    if (module.sets(name)) continue;
    Walk provided = walk_hook(*hook, name);
    facts.lookup.recursion = std::move(provided.recursion);
    note_limit(provided, facts);
  }
  return facts;
}

}  // namespace reprlint::flow
