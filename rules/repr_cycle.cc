// RL201, explained in docs/rules/repr-cycle.md.
//
// Reports a repr that comes back to its object through a link, or that never stops making new
// objects to show. fields/links.cc finds the links.
#include "rules/check.h"

namespace reprlint::rules {
namespace {

std::string describe_link(const model::Class& partner) {
  return "repr() shows a `" + std::string(partner.short_name()) +
         "`, whose repr shows this object again";
}

}  // namespace

Verdict as_seen_from_partner(Verdict verdict, const model::Class& cls) {
  verdict.message = describe_link(cls);
  return verdict;
}

std::optional<Verdict> repr_cycle(const Subject& subject) {
  const auto& cycle = subject.facts->repr.cycle;
  if (!cycle) return std::nullopt;
  Verdict verdict{.trail = cycle->trail, .entry = list::Entry(), .partners = cycle->partners};
  switch (cycle->kind) {
    case flow::Cycle::Kind::kPartner:
      verdict.message = describe_link(*cycle->partners.front());
      verdict.suggestion = "Follow the link one way only, or use `reprlib.recursive_repr`.";
      break;
    case flow::Cycle::Kind::kOwnReference:
      verdict.message = "repr() shows a field that can hold this object or one of its methods";
      verdict.suggestion = "Show the field's name or type, or use `reprlib.recursive_repr`.";
      break;
    case flow::Cycle::Kind::kFreshInstances:
      verdict.message = "repr() makes a new instance and shows it, so no guard can see a loop";
      verdict.suggestion = "Show the related object's key, not the object.";
      break;
  }
  return verdict;
}

}  // namespace reprlint::rules
