#include "analyzer/fields/field.h"

#include <algorithm>

#include "analyzer/fields/method_survey.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "analyzer/model/record.h"
#include "analyzer/syntax/visit.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

using catalog::Trait;
using Form = Write::Form;
using outline::Statement;

constexpr std::size_t kMaxNamedValues = 4;

// `def __len__(self): return len(self.field)`, or the same with `iter`.
bool delegates_to(const model::Class& cls, std::string_view field, std::string_view builtin) {
  const model::Definition* special = cls.own("__" + std::string(builtin) + "__");
  if (special == nullptr || special->kind != model::Definition::Kind::kFunction) return false;
  if (!syntax::mentions(cls.module()->source()->peek(special->statement->span).view(), field))
    return false;
  const std::optional<Method> method = Method::of(special);
  if (!method) return false;
  const auto* last = method->def->function.body.back()->as<syntax::Return>();
  const auto* call = last != nullptr && last->value ? last->value->as<syntax::Call>() : nullptr;
  if (call == nullptr || !method->is_builtin(*call->callee, builtin) || call->arguments.size() != 1)
    return false;
  const auto* measured = call->arguments[0].value->as<syntax::Attribute>();
  return measured != nullptr && measured->name == field && method->is_self(measured->object);
}

}  // namespace

void add_link(Links& links, const Link& link) {
  if (std::ranges::count(links, link) == 0) links.push_back(link);
}

bool Setter::also_uses(std::string_view name) const {
  const Method setter = *Method::of(*cls, *method);
  return setter.calls(name, /*on_self=*/true) ||
         std::ranges::any_of(setter.writes_to_attribute(name), [&](const Write& write) {
           return write.form == Form::kAssign && setter.is_self(write.holder);
         });
}

bool Setter::has_hidden_effects() const {
  const Method setter = *Method::of(*cls, *method);
  bool is_found = false;
  const auto look = [&](const syntax::Expr& expr) {
    const auto* call = expr.as<syntax::Call>();
    const auto* used = (call != nullptr ? *call->callee : expr).as<syntax::Attribute>();
    if (used == nullptr || !setter.is_self(used->object)) return;
    is_found |= call != nullptr ? used->name.starts_with('_') : used->name == "__dict__";
  };
  syntax::for_each_expression(setter.def->function.body, syntax::mentioning(setter.self), look);
  return is_found;
}

void Field::merge(const Field& other) {
  Type::merge(other);
  is_assigned |= other.is_assigned;
  is_set_by_constructor |= other.is_set_by_constructor;
  has_first_value |= other.has_first_value;
  is_set_on_class |= other.is_set_on_class;
  holds_argument |= other.holds_argument;
  holds_all_arguments |= other.holds_all_arguments;
  starts_empty |= other.starts_empty;
  is_given_value |= other.is_given_value;
  grows |= other.grows;
  gives_length_or_items |= other.gives_length_or_items;
  if (copies.empty()) copies = other.copies;
  changed_by.insert(changed_by.end(), other.changed_by.begin(), other.changed_by.end());
  setters.insert(setters.end(), other.setters.begin(), other.setters.end());
  links.insert(links.end(), other.links.begin(), other.links.end());
  for (const NamedValue& named : other.named_values) {
    if (named_values.size() < kMaxNamedValues && std::ranges::count(named_values, named) == 0)
      named_values.push_back(named);
  }
}

Field survey_field(const model::Class& cls, std::string_view name) {
  const outline::Module& source = *cls.module()->source();
  const outline::Scope& body = cls.source()->body;
  Field field;
  if (name.empty()) return field;
  const syntax::Offset end = cls.source()->statement->span.end;
  std::size_t mention = 0;  // the next one of the name
  for (const Statement& statement : body.statements()) {
    if (statement.kind != Statement::Kind::kFunction) continue;
    if (mention < statement.span.begin) {
      mention = syntax::find_word(source.peek({0, end}).view(), name, statement.span.begin);
    }
    if (mention >= statement.span.end) continue;
    if (!may_write(source.peek(statement.span).view(), {name}, cls.program().catalog())) continue;
    if (const auto method = Method::of(cls, statement)) survey_method(*method, name, field);
  }
  for (const Statement* statement : body.binding(name)) {
    if (statement->kind != Statement::Kind::kOther) continue;
    const auto* assign = source.parse(*statement).as<syntax::Assign>();
    if (assign == nullptr || assign->annotation == nullptr) continue;
    if (!is_name(assign->targets.front(), name)) continue;
    note_annotation(cls, assign->annotation, field);
    field.starts_empty |= is_empty_value(assign->value);
    // An annotation promises that someone sets it, if only a generated constructor.
    if (!field.is_assigned && (assign->value == nullptr || model::record_of(cls))) {
      field.is_assigned = field.is_set_by_constructor = field.holds_argument = true;
      field.has_first_value = field.is_given_value = model::record_of(cls).has_value();
    }
  }
  const bool gives_length = field.trait != Trait::kTuple && delegates_to(cls, name, "len");
  if (gives_length && field.trait != Trait::kText) field.note(Trait::kCollection);
  field.gives_length_or_items = gives_length || delegates_to(cls, name, "iter");
  return field;
}

std::vector<std::string> assigned_fields(const model::Class& cls) {
  std::vector<std::string> names;
  for (const Statement& statement : cls.source()->body.statements()) {
    if (statement.kind != Statement::Kind::kFunction) continue;
    const std::optional<Method> method = Method::of(cls, statement);
    if (!method) continue;
    for (const Write& write : method->writes(syntax::mentioning(method->self))) {
      const bool is_field = write.form != Form::kArgument && method->is_self(write.holder);
      if (!is_field || model::is_dunder(write.name)) continue;
      std::string name = model::mangle(write.name, &cls);
      if (!is_one_of(name, names)) names.push_back(std::move(name));
    }
  }
  return names;
}

}  // namespace reprlint::fields
