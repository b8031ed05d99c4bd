#include "analyzer/model/record.h"

#include <algorithm>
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

using Arguments = std::span<const syntax::Argument>;

Arguments arguments_of(const syntax::Expr* expr) {
  const auto* call = expr != nullptr ? expr->as<syntax::Call>() : nullptr;
  return call != nullptr ? call->arguments : Arguments();
}

// A keyword argument as a flag. Anything but a literal is false.
bool flag(Arguments arguments, std::string_view name, bool otherwise) {
  const syntax::Expr* value = keyword(arguments, name);
  if (value == nullptr) return otherwise;
  const auto* literal = value->as<syntax::Literal>();
  return literal != nullptr && literal->number != 0;
}

// That of `f` in `f` or `f(...)`.
catalog::Role role_of(const Class& cls, const syntax::Expr* expr) {
  if (expr == nullptr) return catalog::Role::kNone;
  const auto* call = expr->as<syntax::Call>();
  const catalog::Call* entry = call_entry(resolve({cls.module()}, call ? *call->callee : *expr));
  return entry != nullptr ? entry->role : catalog::Role::kNone;
}

// `field(...)`.
bool marks_field(const Class& cls, const syntax::Expr* value) {
  return value != nullptr && value->as<syntax::Call>() != nullptr &&
         role_of(cls, value) == catalog::Role::kRecordField;
}

bool declares_field(const Class& cls, const syntax::Assign& assign) {
  if (assign.annotation == nullptr || !record_of(cls)->takes_annotations) {
    return marks_field(cls, assign.value);
  }
  const syntax::Expr* outermost = assign.annotation;
  if (const auto* text = outermost->as<syntax::Literal>(); text && !text->text.empty()) {
    outermost = &cls.module()->source()->parse_annotation(*text);
  }
  if (const auto* generic = outermost->as<syntax::Subscript>()) outermost = generic->object;
  const std::string_view name = original_name({cls.module()}, *outermost);
  return name != "ClassVar" && name != "InitVar" && name != "KW_ONLY";
}

Record decorated_record(const catalog::Record& entry, Arguments options) {
  Record record{.entry = &entry,
                .has_repr = flag(options, "repr", true),
                .replaces_repr = entry.replaces_repr,
                .has_slots = flag(options, "slots", entry.slots),
                .takes_annotations = flag(options, "auto_attribs", !entry.needs_marks)};
  if (entry.obeys_repr_flag) {
    record.replaces_repr =
        flag(options, "repr", !flag(options, "auto_detect", !entry.replaces_repr));
  }
  return record;
}

// The nearest class that says so decides, by a keyword or by a method of its own.
bool inherits_generated_repr(const Class& cls, const Class& base, const catalog::Record& entry) {
  for (const Class* nearer : cls.mro()) {
    if (nearer == &base) break;
    const syntax::ClassDef* header = nearer->header();
    if (header == nullptr) continue;
    if (keyword(header->arguments, "repr") != nullptr) return flag(header->arguments, "repr", true);
    const auto defines = [&](const std::string& hook) {
      return !nearer->source()->body.binding(hook).empty();
    };
    if (std::ranges::any_of(entry.repr_hooks, defines)) return false;
  }
  return !entry.sets_all_fields;
}

std::optional<Record> find_record(const Class& cls) {
  const syntax::ClassDef* header = cls.header();
  if (header == nullptr) return std::nullopt;
  const catalog::Catalog& catalog = cls.program().catalog();
  for (const syntax::Expr* decorator : header->decorators) {
    const auto* call = decorator->as<syntax::Call>();
    const Symbol symbol = resolve(cls.site(), call != nullptr ? *call->callee : *decorator);
    if (const catalog::Record* entry = catalog.record(qualified_name(symbol))) {
      return decorated_record(*entry, arguments_of(decorator));
    }
  }
  for (const Class* base : cls.mro() | std::views::drop(1)) {
    const catalog::Record* entry =
        base->record_cache().as_base.get([&] { return catalog.record(base->name()); });
    if (entry != nullptr && entry->is_base)
      return Record{entry, base, inherits_generated_repr(cls, *base, *entry)};
  }
  return std::nullopt;
}

// The `field(...)` that is its value, or that stands in `Annotated[str, Field(...)]`; or null.
const syntax::Call* find_options(const Class& cls, const syntax::Assign& assign) {
  const auto* generic = assign.annotation ? assign.annotation->as<syntax::Subscript>() : nullptr;
  const auto* parts = generic != nullptr ? generic->index->as<syntax::Display>() : nullptr;
  for (const syntax::Expr* part : parts != nullptr ? parts->elements : syntax::Exprs()) {
    if (keyword(arguments_of(part), "repr") && marks_field(cls, part))
      return part->as<syntax::Call>();
  }
  return assign.value != nullptr ? assign.value->as<syntax::Call>() : nullptr;
}

std::optional<RecordField> stored_field(const Class& cls, const syntax::Assign* assign) {
  const auto* name = assign != nullptr ? assign->targets.front()->as<syntax::Name>() : nullptr;
  if (name == nullptr || !declares_field(cls, *assign)) return std::nullopt;
  RecordField field{name->id, &cls, assign->span, assign->annotation};
  const Arguments options = arguments_of(find_options(cls, *assign));
  const syntax::Expr* shown_by = keyword(options, "repr");
  if (shown_by != nullptr && shown_by->kind != syntax::ExprKind::kLiteral) {
    field.formatter = shown_by;
  } else {
    field.is_shown = flag(options, "repr", true);
  }
  const syntax::Expr* words = keyword(options, "description");
  if (words != nullptr && words->as<syntax::Literal>() != nullptr)
    field.description = words->as<syntax::Literal>()->text;
  if (!record_of(cls)->entry->repr_hooks.empty()) field.is_shown &= !name->id.starts_with('_');
  return field;
}

std::optional<RecordField> computed_field(const Class& cls, const syntax::FunctionDef* def) {
  for (const syntax::Expr* decorator : def != nullptr ? def->decorators : syntax::Exprs()) {
    if (role_of(cls, decorator) != catalog::Role::kComputedField) continue;
    const std::string_view name = def->function.name;
    return RecordField{.name = name,
                       .owner = &cls,
                       .span = decorator->span,
                       .is_shown = flag(arguments_of(decorator), "repr", !name.starts_with('_')),
                       .is_computed = true};
  }
  return std::nullopt;
}

}  // namespace

bool RecordField::runs_code(const Class& cls) const {
  if (!is_shown || formatter != nullptr) return is_shown;
  const Definition* member = cls.find(name);
  if (member == nullptr) return false;
  return member->kind == Definition::Kind::kFunction ||
         (member->value != nullptr && member->value->kind == syntax::ExprKind::kCall &&
          !marks_field(*member->owner, member->value));
}

const std::optional<Record>& record_of(const Class& cls) {
  return cls.record_cache().record.get([&] { return find_record(cls); });
}

const std::vector<RecordField>& own_record_fields(const Class& cls) {
  return cls.record_cache().own_fields.get([&] {
    using Kind = outline::Statement::Kind;
    const outline::Module& source = *cls.module()->source();
    const bool may_compute = !record_of(cls)->entry->repr_hooks.empty();
    std::vector<RecordField> fields;
    for (const outline::Statement& statement : cls.source()->body.statements()) {
      std::optional<RecordField> field;
      if (statement.kind == Kind::kOther) {
        field = stored_field(cls, source.parse(statement).as<syntax::Assign>());
      } else if (statement.kind == Kind::kFunction && may_compute) {
        field = computed_field(cls, source.parse(statement).as<syntax::FunctionDef>());
      }
      if (field) fields.push_back(*field);
    }
    return fields;
  });
}

const std::vector<RecordField>& record_fields(const Class& cls) {
  return cls.record_cache().fields.get([&] {
    std::vector<RecordField> fields;
    for (const Class* base : cls.mro() | std::views::reverse) {
      if (!record_of(*base)) continue;
      for (const RecordField& field : own_record_fields(*base)) {
        std::erase_if(fields,
                      [&](const RecordField& earlier) { return earlier.name == field.name; });
        fields.push_back(field);
      }
    }
    return fields;
  });
}

bool is_removed_by_record(const Class& cls, const Definition& member) {
  if (member.kind != Definition::Kind::kVariable || member.owner != &cls) return false;
  const std::optional<Record>& record = record_of(cls);
  if (!record) return false;
  const auto* assign = cls.module()->source()->parse(*member.statement).as<syntax::Assign>();
  if (!declares_field(cls, *assign)) return false;
  if (role_of(cls, member.value) == catalog::Role::kLazyField) return false;
  const bool has_default =
      !marks_field(cls, member.value) || keyword(arguments_of(member.value), "default") != nullptr;
  return !has_default || !record->entry->keeps_defaults || record->has_slots;
}

bool is_set_by_allocation(const Class& cls, std::string_view name) {
  const std::optional<Record>& record = record_of(cls);
  return record && record->entry->sets_all_fields &&
         std::ranges::count(record_fields(cls), name, &RecordField::name) > 0;
}

}  // namespace reprlint::model
