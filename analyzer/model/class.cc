// A class's identity and its attributes. Its bases are in hierarchy.cc.
#include "analyzer/model/class.h"

#include <algorithm>
#include <ranges>

#include "analyzer/model/bindings.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "analyzer/model/record.h"
#include "analyzer/model/supplied.h"
#include "analyzer/syntax/visit.h"

namespace reprlint::model {
namespace {

// The key under which a body may bind the name.
std::uint32_t key_of(std::string_view name) { return outline::key_of(outline::Role::kBinds, name); }

// Whether it may be `_Owner__x`, which a body binds under another spelling.
bool may_be_mangled(std::string_view name) {
  return name.starts_with('_') && !name.ends_with("__") &&
         name.find("__", 2) != std::string_view::npos;
}

// A later `Class.name = value` in the module.
const Definition* find_amendment(const Class& cls, std::string_view name) {
  if (cls.source()->outer != nullptr || cls.source()->function != nullptr) return nullptr;
  const Module& module = *cls.module();
  const outline::Module& source = *module.source();
  const auto statements = source.scope().amending(cls.short_name());
  for (const outline::Statement* statement : statements | std::views::reverse) {
    if (!syntax::mentions(source.peek(statement->span).view(), name)) continue;
    const auto* assign = source.parse(*statement).as<syntax::Assign>();
    if (assign == nullptr || assign->value == nullptr || !may_run(module, *statement)) continue;
    for (const syntax::Expr* target : assign->targets) {
      const auto* attribute = target->as<syntax::Attribute>();
      if (attribute == nullptr || attribute->name != name) continue;
      if (last_name(*attribute->object) != cls.short_name()) continue;
      const Site site{&module, nullptr, statement->span.begin};
      return &module.define(
          {Definition::Kind::kVariable, std::string(name), site, &cls, statement, assign->value});
    }
  }
  return nullptr;
}

}  // namespace

Class::Class(const Module& module, const outline::Class& source)
    : program_(&module.program()),
      name_(module.name() + "." + source.qualified_name),
      module_(&module),
      source_(&source) {
  const bool has_amendment = !module.source()->scope().amending(short_name_).empty();
  if (has_amendment || !source.body.binding("__slots__").empty()) own_names_.add_all();
  for (const outline::Mention& mention : source.body.mentions()) own_names_.add(mention.key);
  own_names_.add(key_of("__repr__"));  // a decorator or a base may generate it
}

Class::Class(const Program& program, std::string_view name, const catalog::NativeClass* native)
    : program_(&program), name_(name), native_(native) {
  if (native == nullptr) return;
  for (const std::string& member : native->members) own_names_.add(key_of(member));
}

Class::Class(const Definition& amendment)
    : Class(*amendment.owner->module(), *amendment.owner->source()) {
  original_ = amendment.owner;
  amendment_ = std::make_unique<Definition>(amendment);
  amendment_->owner = this;
  own_names_.add(key_of(amendment.name));
}

const syntax::ClassDef* Class::header() const {
  if (source_ == nullptr) return nullptr;
  return module_->source()->parse(*source_->statement).as<syntax::ClassDef>();
}

const catalog::Call* Class::call() const {
  return call_.get([&] { return program_->catalog().call(name_); });
}

Site Class::site() const {
  const Class* outer = source_->outer != nullptr ? &module_->class_of(*source_->outer) : nullptr;
  const bool is_made_later = source_->function != nullptr && outer == nullptr;
  return {module_, outer, is_made_later ? Site::kAfterImport : source_->statement->span.begin};
}

const Class::Slots& Class::slots() const {
  return slots_.get([&] {
    Slots slots;
    const Site site{module_, this};
    const auto* declared =
        as<Definition>(find_binding(source_->body, site, "__slots__", Reach::kRuns));
    slots.is_declared = declared != nullptr;
    if (declared != nullptr && declared->value != nullptr) {
      const auto names = strings_in(declared->site, *declared->value);
      for (const std::string_view name : names.value_or(std::vector<std::string_view>())) {
        slots.names.push_back(mangle(name, this));
      }
    } else if (const auto& record = record_of(*this); record && record->has_slots) {
      slots.is_declared = true;
      for (const RecordField& field : own_record_fields(*this)) {
        slots.names.push_back(mangle(field.name, this));
      }
    }
    return slots;
  });
}

bool Class::has_dict() const {
  return std::ranges::any_of(mro(), [](const Class* cls) {
    if (cls->source_ == nullptr) return cls->native_ == nullptr || cls->native_->has_dict;
    const Slots& slots = cls->slots();
    return !slots.is_declared || std::ranges::count(slots.names, "__dict__") > 0;
  });
}

const Definition* Class::make(Definition::Kind kind, std::string_view name,
                              const Symbol& target) const {
  return &made_members_.get(name, [&] {
    const outline::Statement* statement = source_ != nullptr ? source_->statement : nullptr;
    return Definition{kind, std::string(name), {module_}, this, statement, nullptr, target};
  });
}

const Definition* Class::define(std::string_view name) const {
  if (source_ == nullptr) {
    const bool is_provided = native_ != nullptr && native_->provides(name);
    return is_provided ? make(Definition::Kind::kNative, name) : nullptr;
  }
  if (amendment_) return name == amendment_->name ? amendment_.get() : nullptr;
  // The body cannot bind a private name under that spelling.
  if (name.starts_with("__") && !name.ends_with("__") && mangle(name, this) != name) return nullptr;
  if (const Definition* amendment = find_amendment(*this, name)) return amendment;
  const Site site{module_, this};
  const Symbol bound = find_binding(source_->body, site, unmangle(name, *this), Reach::kRuns);
  const auto* definition = as<Definition>(bound);
  if (name == "__repr__") {
    const auto& record = record_of(*this);
    if (record && record->has_repr && (record->replaces_repr || !is_bound(bound))) {
      return make(Definition::Kind::kGeneratedRepr, name);
    }
    if (!is_bound(bound) && !record && may_be_given_repr(*this))
      return make(Definition::Kind::kSuppliedRepr, name);
  } else if (!is_dunder(name)) {
    const bool is_slot = std::ranges::count(slots().names, name) > 0;
    const bool is_removed = definition != nullptr && is_removed_by_record(*this, *definition);
    if (is_slot && (is_removed || !is_bound(bound))) return make(Definition::Kind::kSlot, name);
    if (is_removed) return nullptr;
  }
  if (!is_bound(bound) || (definition != nullptr && definition->owner == this)) return definition;
  return make(Definition::Kind::kAlias, name, bound);
}

const Definition* Class::own(std::string_view name) const {
  const Class* const self = this;
  return find_among({&self, 1}, name);
}

const Definition* Class::find(std::string_view name) const { return find_among(mro(), name); }

const Definition* Class::find(std::string_view name, const Class& after) const {
  const auto classes = mro();
  const auto start = std::ranges::find(classes, &after);
  return start == classes.end() ? nullptr : find_among({start + 1, classes.end()}, name);
}

const Definition* Class::find_among(std::span<const Class* const> classes, std::string_view name) {
  const std::uint32_t key = key_of(name);
  const bool is_filtered = !may_be_mangled(name);
  for (const Class* cls : classes) {
    if (is_filtered && !cls->own_names_.may_hold(key)) continue;
    const Definition* found = cls->own_members_.get(name, [&] { return cls->define(name); });
    if (found != nullptr) return found;
  }
  return nullptr;
}

}  // namespace reprlint::model
