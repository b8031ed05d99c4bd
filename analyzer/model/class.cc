// A class's identity and its attributes. Its bases are in hierarchy.cc.
#include "analyzer/model/class.h"

#include <algorithm>
#include <ranges>

#include "analyzer/model/bindings.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "analyzer/model/record.h"

namespace reprlint::model {
namespace {

// The name as the class's body spells it: `__x` for `_Owner__x`.
std::string_view unmangle(std::string_view name, const Class& owner) {
  const std::size_t split = name.find("__", 1);
  if (!name.starts_with('_') || split == std::string_view::npos) return name;
  return mangle(name.substr(split), &owner) == name ? name.substr(split) : name;
}

bool is_among(const outline::Statement* statement, std::span<const outline::Statement> body) {
  return std::ranges::any_of(body, [&](const auto& each) { return &each == statement; });
}

// A later `Class.name = value` in the module.
const Definition* find_amendment(const Class& cls, std::string_view name) {
  if (cls.source()->outer != nullptr || cls.source()->function != nullptr) return nullptr;
  const Module& module = *cls.module();
  const outline::Module& source = *module.source();
  const auto statements = source.scope().amending(cls.short_name());
  for (const outline::Statement* statement : statements | std::views::reverse) {
    if (source.peek(statement->span).find(name) == std::string_view::npos) continue;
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
      source_(&source) {}

Class::Class(const Program& program, std::string_view name, const catalog::NativeClass* native)
    : program_(&program), name_(name), native_(native) {}

std::string_view Class::short_name() const {
  return std::string_view(name_).substr(name_.rfind('.') + 1);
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
    } else if (const auto record = record_of(*this); record && record->has_slots) {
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
  if (mangle(name, this) != name) return nullptr;  // the body cannot bind this spelling
  if (const Definition* amendment = find_amendment(*this, name)) return amendment;
  const Site site{module_, this};
  const Symbol bound = find_binding(source_->body, site, unmangle(name, *this), Reach::kRuns);
  const auto* definition = as<Definition>(bound);
  if (name == "__repr__") {
    const auto record = record_of(*this);
    if (record && record->has_repr && (record->entry->replaces_repr || !is_bound(bound))) {
      return make(Definition::Kind::kGeneratedRepr, name);
    }
  } else if (!is_dunder(name)) {
    const bool is_slot = std::ranges::count(slots().names, name) > 0;
    const bool is_removed = definition != nullptr && is_removed_by_decorator(*this, *definition);
    if (is_slot && (is_removed || !is_bound(bound))) return make(Definition::Kind::kSlot, name);
    if (is_removed) return nullptr;
  }
  if (!is_bound(bound) || (definition != nullptr && definition->owner == this)) return definition;
  return make(Definition::Kind::kAlias, name, bound);
}

const Definition* Class::own(std::string_view name) const {
  return own_members_.get(name, [&] { return define(name); });
}

const Definition* Class::find(std::string_view name) const {
  // While its bases are still being resolved a class has no MRO, and the answer is not to be kept.
  if (mro().empty()) return nullptr;
  return members_.get(name, [&] {
    const Definition* found = define(name);
    return found != nullptr ? found : find(name, *this);
  });
}

const Definition* Class::find(std::string_view name, const Class& after) const {
  const auto classes = mro();
  const auto start = std::ranges::find(classes, &after);
  if (start == classes.end()) return nullptr;
  for (auto at = start + 1; at != classes.end(); ++at) {
    // From here on the order is that base's own, which may know the answer already.
    if (std::ssize((*at)->mro()) == classes.end() - at) return (*at)->find(name);
    if (const Definition* found = (*at)->own(name)) return found;
  }
  return nullptr;
}

const Field& Class::field(std::string_view name) const {
  return fields_.get(name, [&] {
    Field field;
    for (std::size_t left = mro().size(); const Class* cls : mro()) {
      if (cls != this && cls->mro().size() == left) {
        field.merge(cls->field(name));
        break;
      }
      --left;
      if (cls->source_ == nullptr) continue;
      const auto survey = [&] { return survey_field(*cls, unmangle(name, *cls)); };
      field.merge(cls == this ? survey() : cls->own_fields_.get(name, survey));
    }
    // A method that this class replaces makes no link.
    std::erase_if(field.links, [&](const Link& link) {
      const bool is_inherited = link.made_by != nullptr && source_ != nullptr &&
                                !is_among(link.made_by, source_->body.statements());
      return is_inherited && own(link.made_by->name) != nullptr;
    });
    return field;
  });
}

}  // namespace reprlint::model
