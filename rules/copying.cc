#include "rules/copying.h"

#include <algorithm>
#include <string>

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
  const auto says_so = [&](std::string_view name) {
    return assumes(subject, catalog::Assumption::kIsResource, name);
  };
  const auto is_such_method = [&](const outline::Statement& member) {
    return says_so(std::string(member.name) + "()");
  };
  const auto has_such_method = [&](const model::Class* base) {
    return base->source() != nullptr &&
           std::ranges::any_of(base->source()->body.statements(), is_such_method);
  };
  return std::ranges::any_of(subject.cls->mro(), has_such_method) ||
         std::ranges::any_of(subject.facts->lookup.events.reads, says_so, &flow::Read::name);
}

}  // namespace

bool breaks_likely_copy(const Subject& subject) {
  return subject.facts->breaks_copy && is_public(*subject.cls) && !stands_for_resource(subject);
}

}  // namespace reprlint::rules
