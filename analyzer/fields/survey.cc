#include "analyzer/fields/survey.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "analyzer/fields/method_survey.h"
#include "analyzer/fields/surveys.h"
#include "analyzer/model/class.h"
#include "analyzer/model/names.h"

namespace reprlint::fields {
namespace {

using model::Class;

// Null if the class's own body has no part in it.
const Field* own_field(const Class& cls, std::string_view name) {
  const auto survey = [&]() -> std::unique_ptr<Field> {
    Field field = survey_field(cls, model::unmangle(name, cls));
    return field == Field() ? nullptr : std::make_unique<Field>(std::move(field));
  };
  return cls.annex<Surveys>().own.get(name, survey).get();
}

bool is_in_body(const outline::Statement* statement, const Class& cls) {
  return std::ranges::any_of(cls.source()->body.statements(),
                             [&](const auto& each) { return &each == statement; });
}

bool can_make(const Class& cls, const Link& link, std::string_view field_name) {
  if (link.made_by == nullptr || cls.source() == nullptr) return true;
  if (is_in_body(link.made_by, cls)) return true;
  if (cls.own(link.made_by->name) != nullptr) return false;  // this class replaces that method
  // In the partner itself, the constructor has already filled this field with the way back.
  const bool is_partner = link.partner != nullptr && link.name == field_name &&
                          cls.derives_from(*link.partner) &&
                          !is_in_body(link.made_by, *link.partner);
  const Field* way_back = is_partner ? own_field(*link.partner, field_name) : nullptr;
  return way_back == nullptr || !way_back->is_set_by_constructor || !way_back->holds_argument;
}

void note_constructor_arguments(const Class& cls, Field& field) {
  const std::optional<Method> constructor = Method::of(cls.find("__init__"));
  if (!constructor) return;
  for (const syntax::Parameter& parameter : constructor->def->function.parameters) {
    Field argument;
    note_annotation(*constructor->cls, parameter.annotation, argument);
    field.note_item(argument);
  }
}

}  // namespace

const Field& field_of(const Class& cls, std::string_view name) {
  static const Field kUntouched;
  const auto& surveys = cls.annex<Surveys>();
  return *surveys.inherited.get(name, [&] {
    const Field* found = &kUntouched;
    // Most fields are one base's business, and its survey is then shared.
    std::optional<Field> merged;
    const auto add = [&](const Field& part) {
      if (found == &kUntouched) {
        found = &part;
      } else if (&part != &kUntouched) {
        if (!merged) merged = *found;
        merged->merge(part);
      }
    };
    for (std::size_t left = cls.mro().size(); const Class* base : cls.mro()) {
      // From here on the order is that base's own, which may know the answer already.
      if (base->mro().size() == left-- && base != &cls) {
        add(field_of(*base, name));
        break;
      }
      if (base->source() == nullptr || base->is_amended()) continue;
      if (const Field* own = own_field(*base, name)) add(*own);
    }
    if (!merged && (!found->links.empty() || found->holds_all_arguments)) merged = *found;
    if (!merged) return found;
    if (merged->holds_all_arguments) note_constructor_arguments(cls, *merged);
    std::erase_if(merged->links, [&](const Link& link) { return !can_make(cls, link, name); });
    return &surveys.merged.get(name, [&] { return std::move(*merged); });
  });
}

}  // namespace reprlint::fields
