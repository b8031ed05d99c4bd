#include "rules/copying.h"

#include <algorithm>

namespace reprlint::rules {
namespace {

// Not `_Wrapper`, `_Outer.Inner` or `patch.<locals>.Wrapper`.
bool is_public(const model::Class& cls) {
  const std::string_view qualified =
      std::string_view(cls.name()).substr(cls.module()->name().size());
  return qualified.find("._") == std::string_view::npos &&
         qualified.find('<') == std::string_view::npos;
}

bool stands_for_resource(const Subject& subject) {
  const auto says_so = [&](const auto& named) {
    return assumes(subject, catalog::Assumption::kIsResource, named.name);
  };
  const auto has_such_member = [&](const model::Class* base) {
    return base->source() != nullptr &&
           std::ranges::any_of(base->source()->body.statements(), says_so);
  };
  const auto& reads = subject.facts->lookup.events.reads;
  return std::ranges::any_of(subject.cls->mro(), has_such_member) ||
         std::ranges::any_of(reads, says_so);
}

}  // namespace

bool breaks_likely_copy(const Subject& subject) {
  return subject.facts->breaks_copy && is_public(*subject.cls) && !stands_for_resource(subject);
}

}  // namespace reprlint::rules
