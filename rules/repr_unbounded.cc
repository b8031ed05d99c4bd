// RL301, explained in docs/rules/repr-unbounded.md.
//
// Reports a repr that goes through every item of the instance's data, unless an assumption bounds
// that data. The entry measures each field that was gone through, so that small instances keep
// their repr.
#include "rules/repr_unbounded.h"

#include <algorithm>

#include "analyzer/fields/class_attributes.h"
#include "analyzer/model/names.h"
#include "analyzer/model/record.h"
#include "common/support/text.h"

namespace reprlint::rules {
namespace {

using catalog::Assumption;
using model::Class;
using Relation = flow::Origin::Relation;

constexpr std::size_t kMaxOtherSizes = 3;
// A count that was computed somehow is a size only near the repr; further in it is mostly a rank.
constexpr int kMaxUnmeasuredDepth = 3;

// "a.b" is within "a", and within "".
bool is_within(std::string_view path, std::string_view holder) {
  return holder.empty() || path == holder ||
         (path.starts_with(holder) && path[holder.size()] == '.');
}

// After `len(self.rows) > 20`, the code is taken to keep to that limit.
bool is_limited(const flow::Visit& visit) {
  return std::ranges::any_of(visit.sizes_compared, [&](const flow::Origin& size) {
    // A size that was computed somehow has no path, and may be that of anything in the object.
    if (size.relation == Relation::kDerived) return visit.data.path.empty();
    return is_within(visit.data.path, size.path) || is_within(size.path, visit.data.path);
  });
}

// Names of attributes are as many as the program has, whatever its data. But a container's
// `__getattr__` may look among its items.
bool holds_attribute_names(const Subject& subject, std::string_view path) {
  const bool is_container = subject.cls->find("__len__") || subject.cls->find("__iter__");
  return is_one_of(path, subject.facts->repr.events.name_lists) ||
         (!is_container && is_one_of(path, subject.facts->lookup.events.name_lists));
}

// Whether the items describe the class, as `COLUMNS` does, and so are as many as its author wrote.
bool items_are_declared(const Subject& subject, std::string_view path) {
  if (path.empty()) return false;
  if (holds_attribute_names(subject, path) || model::is_dunder(path.substr(path.rfind('.') + 1)))
    return true;
  const Class& cls = *subject.cls;
  const std::string_view name = path.substr(0, path.find('.'));
  const auto is_set_on_instances = [&](std::string_view each) {
    const fields::Field& field = fields::field_of(cls, each);
    return field.has_first_value || !field.changed_by.empty();
  };
  // `self.fields = dict(self.base_fields)`
  if (const fields::Field& field = fields::field_of(cls, name); !field.copies.empty()) {
    const model::Definition* original = cls.find(field.copies);
    const bool is_computed =
        original != nullptr && original->kind == model::Definition::Kind::kFunction;
    return !field.grows && !is_computed && !is_set_on_instances(field.copies);
  }
  if (is_set_on_instances(name)) return false;
  return fields::is_supplied_to_class(cls, name) ||
         assumes(subject, Assumption::kConstantIsDeclared, name);
}

bool is_bounded(const Subject& subject, const flow::Visit& visit) {
  const std::string_view path = visit.data.path;
  if (is_limited(visit) || (visit.is_bytes && assumes(subject, Assumption::kTokenIsShort, path)))
    return true;
  if (visit.data.relation == Relation::kDerived) {
    return visit.mark.frame->depth > kMaxUnmeasuredDepth || visit.is_in_other_repr;
  }
  return assumes(subject, Assumption::kShapeIsShort, path) || items_are_declared(subject, path);
}

bool holds_collections(const Subject& subject, std::string_view path) {
  return is_one_of(path, subject.facts->repr.events.nested) ||
         fields::field_of(*subject.cls, path).holds_collections;
}

// Records that hold each other do so directly, or through one more.
constexpr int kMaxRecordsBetween = 2;

// A class that a shown field is declared to hold.
struct Held {
  const Class* cls;
  bool is_several;
};

std::vector<Held> held_by(const model::RecordField& field) {
  std::vector<Held> held;
  if (!field.is_shown || field.formatter != nullptr || field.annotation == nullptr) return held;
  const fields::Type type =
      fields::declared_type(*field.owner->module(), field.owner, *field.annotation);
  for (const fields::Type* part = &type; part != nullptr; part = part->item()) {
    for (const Class* cls : part->classes) held.push_back({cls, part != &type});
  }
  return held;
}

// Whether generated reprs lead from `from` to the goal, through a collection on the way.
bool fans_out_to(const Held& from, const auto& is_goal, int records_left) {
  if (is_goal(from.cls)) return from.is_several;
  const model::Definition& repr = *from.cls->find("__repr__");
  if (records_left == 0 || repr.kind != model::Definition::Kind::kGeneratedRepr) return false;
  return std::ranges::any_of(model::record_fields(*repr.owner), [&](const auto& field) {
    return std::ranges::any_of(held_by(field), [&](const Held& next) {
      return next.cls != from.cls &&
             fans_out_to({next.cls, next.is_several || from.is_several}, is_goal, records_left - 1);
    });
  });
}

// A generated repr prints a shared node once for each way to it, if the fields can fan out and lead
// to the class again: `children: list["Node"]`, or `left: "Node"` beside `right: "Node"`.
std::optional<Verdict> check_generated_repr(const Class& cls) {
  const model::Definition& repr = *cls.find("__repr__");
  if (repr.kind != model::Definition::Kind::kGeneratedRepr) return std::nullopt;
  int single_links = 0;
  for (const model::RecordField& field : model::record_fields(*repr.owner)) {
    const auto is_own = [&](const Class* other) {
      return other == &cls || other == repr.owner || other == field.owner;
    };
    for (const Held& held : held_by(field)) {
      single_links += is_own(held.cls) && !held.is_several ? 1 : 0;
      if (single_links < 2 && !fans_out_to(held, is_own, kMaxRecordsBetween)) continue;
      const std::string name = "`" + std::string(field.name) + "`";
      return Verdict{"the generated repr() prints every node reachable through " + name +
                         ", once for each path to it",
                     "Declare " + name + " with `repr=False`.",
                     {{field.owner->module()->source(), field.span, "__repr__"}},
                     list::Entry()};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Growth> find_growth(const Subject& subject) {
  std::vector<Growth> growth;
  for (const flow::Visit& visit : subject.facts->repr.events.visits) {
    const bool is_measured = visit.data.relation != Relation::kDerived;
    const auto is_same_data = [&](const Growth& earlier) {
      return earlier.is_measured == is_measured && earlier.path == visit.data.path;
    };
    if (std::ranges::any_of(growth, is_same_data) || is_bounded(subject, visit)) continue;
    growth.push_back({is_measured, std::string(visit.data.path), visit.mark,
                      holds_collections(subject, visit.data.path)});
  }
  return growth;
}

std::optional<Verdict> repr_unbounded(const Subject& subject) {
  if (subject.cls == nullptr) return std::nullopt;
  if (auto generated = check_generated_repr(*subject.cls)) return generated;
  const std::vector<Growth> visits = find_growth(subject);
  if (visits.empty()) return std::nullopt;
  const auto measured = std::ranges::find_if(visits, &Growth::is_measured);
  const Growth& growth = measured != visits.end() ? *measured : visits.front();
  Verdict verdict{"repr() visits every item that the object holds",
                  "Cut the data to a few items before formatting it, or show its length.",
                  growth.mark.trail(), list::Entry()};
  if (!growth.path.empty()) {
    verdict.message = "repr() visits every item of `self." + growth.path + "`";
    verdict.entry->over = growth.path;
  } else if (subject.cls->find("__len__") != nullptr || subject.cls->has_unknown_members()) {
    verdict.entry->over = "";
  }
  for (const Growth& other : visits) {
    if (&other == &growth || !other.is_measured) continue;
    if (verdict.other_sizes.size() < kMaxOtherSizes) verdict.other_sizes.push_back(other.path);
  }
  return verdict;
}

}  // namespace reprlint::rules
