#include "analyzer/flow/evidence/growth.h"

#include <algorithm>

#include "analyzer/flow/evidence/assumptions.h"
#include "analyzer/model/record.h"

namespace reprlint::flow {
namespace {

using model::Class;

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

}  // namespace

std::vector<Growth> find_growth(const Machine& m) {
  std::vector<Growth> growth;
  for (const Visit& visit : m.notes.visits) {
    const bool is_bounded =
        visit.is_measured && m.subject != nullptr &&
        (assume::shape_is_short(m, visit.path) || assume::items_are_declared(m, visit.path));
    if (is_bounded) continue;
    growth.push_back({visit.is_measured ? Growth::Measure::kLength : Growth::Measure::kNone,
                      std::string(visit.path), visit.mark.trail()});
  }
  return growth;
}

std::optional<Growth> find_nesting(const Class& cls, const Class& owner) {
  int single_links = 0;
  for (const model::RecordField& field : model::record_fields(owner)) {
    const auto is_own = [&](const Class* other) {
      return other == &cls || other == &owner || other == field.owner;
    };
    for (const Held& held : held_by(field)) {
      single_links += is_own(held.cls) && !held.is_several ? 1 : 0;
      if (single_links < 2 && !fans_out_to(held, is_own, kMaxRecordsBetween)) continue;
      const Step step{field.owner->module()->source(), field.span, "__repr__"};
      return Growth{Growth::Measure::kNesting, std::string(field.name), {step}};
    }
  }
  return std::nullopt;
}

}  // namespace reprlint::flow
