#include "analyzer/model/record.h"

#include <ranges>

#include "analyzer/model/names.h"
#include "analyzer/model/program.h"

namespace reprlint::model {
namespace {

std::string qualified_name(const Symbol& symbol) {
  if (const auto* external = as<External>(symbol)) return external->name;
  const auto* function = as<Definition>(symbol);
  if (function == nullptr || function->owner != nullptr) return "";
  return function->site.module->name() + "." + function->name;
}

// A keyword argument as a flag. Anything but a literal, such as a function for `repr=`, is false.
bool flag(const syntax::Call* call, std::string_view name, bool otherwise) {
  const syntax::Expr* value = call != nullptr ? keyword(call->arguments, name) : nullptr;
  if (value == nullptr) return otherwise;
  const auto* literal = value->as<syntax::Literal>();
  return literal != nullptr && literal->number != 0;
}

// The call in `x = field(...)`, or null.
const syntax::Call* field_call(const Class& cls, const syntax::Expr* value) {
  const auto* call = value != nullptr ? value->as<syntax::Call>() : nullptr;
  if (call == nullptr) return nullptr;
  const catalog::Call* entry = call_entry(resolve({cls.module()}, *call->callee));
  return entry != nullptr && entry->role == catalog::Role::kRecordField ? call : nullptr;
}

bool declares_field(const Class& cls, const syntax::Assign& assign) {
  if (assign.annotation == nullptr) return field_call(cls, assign.value) != nullptr;
  const syntax::Expr* outermost = assign.annotation;
  if (const auto* text = outermost->as<syntax::Literal>(); text && !text->text.empty()) {
    outermost = &cls.module()->source()->parse_annotation(*text);
  }
  if (const auto* generic = outermost->as<syntax::Subscript>()) outermost = generic->object;
  const std::string_view name = original_name({cls.module()}, *outermost);
  return name != "ClassVar" && name != "InitVar" && name != "KW_ONLY";
}

}  // namespace

std::optional<Record> record_of(const Class& cls) {
  const syntax::ClassDef* header = cls.header();
  if (header == nullptr) return std::nullopt;
  for (const syntax::Expr* decorator : header->decorators) {
    const auto* call = decorator->as<syntax::Call>();
    const Symbol symbol = resolve(cls.site(), call != nullptr ? *call->callee : *decorator);
    if (const catalog::Record* entry = cls.program().catalog().record(qualified_name(symbol))) {
      return Record{entry, flag(call, "repr", true), flag(call, "slots", entry->slots)};
    }
  }
  return std::nullopt;
}

std::vector<RecordField> own_record_fields(const Class& cls) {
  const outline::Module& source = *cls.module()->source();
  std::vector<RecordField> fields;
  for (const outline::Statement& statement : cls.source()->body.statements()) {
    if (statement.kind != outline::Statement::Kind::kOther) continue;
    const auto* assign = source.parse(statement).as<syntax::Assign>();
    if (assign == nullptr || !declares_field(cls, *assign)) continue;
    if (const auto* name = assign->targets.front()->as<syntax::Name>()) {
      fields.push_back(
          {name->id, &cls, assign, flag(field_call(cls, assign->value), "repr", true)});
    }
  }
  return fields;
}

std::vector<RecordField> record_fields(const Class& cls) {
  std::vector<RecordField> fields;
  for (const Class* base : cls.mro() | std::views::reverse) {
    if (!record_of(*base)) continue;
    for (const RecordField& field : own_record_fields(*base)) {
      std::erase_if(fields, [&](const RecordField& earlier) { return earlier.name == field.name; });
      fields.push_back(field);
    }
  }
  return fields;
}

bool is_removed_by_decorator(const Class& cls, const Definition& member) {
  if (member.kind != Definition::Kind::kVariable || member.owner != &cls) return false;
  const std::optional<Record> record = record_of(cls);
  if (!record) return false;
  const auto* assign = cls.module()->source()->parse(*member.statement).as<syntax::Assign>();
  if (!declares_field(cls, *assign)) return false;
  const syntax::Call* call = field_call(cls, member.value);
  const bool has_default = call == nullptr || keyword(call->arguments, "default") != nullptr;
  return !has_default || !record->entry->keeps_defaults || record->has_slots;
}

}  // namespace reprlint::model
