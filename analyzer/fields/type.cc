#include "analyzer/fields/type.h"

#include <algorithm>

#include "analyzer/model/names.h"
#include "analyzer/model/program.h"

namespace reprlint::fields {
namespace {

using catalog::Role;
using catalog::Trait;

class AnnotationReader {
 public:
  AnnotationReader(const model::Module& module, const model::Class* owner)
      : site_{&module}, owner_(owner) {}

  void add(const syntax::Expr& part, Type& type) const {
    if (const auto* literal = part.as<syntax::Literal>()) {
      if (literal->type != syntax::Literal::Type::kStr) return;
      add(site_.module->source()->parse_annotation(*literal), type);
    } else if (const auto* either = part.as<syntax::Binary>()) {
      add(*either->left, type);
      add(*either->right, type);
    } else if (const auto* several = part.as<syntax::Display>()) {
      for (const syntax::Expr* element : several->elements) add(*element, type);
    } else if (const auto* generic = part.as<syntax::Subscript>()) {
      add_generic(*generic, type);
    } else {
      type.note_made_by(names_owner(part) ? owner_ : model::resolve(site_, part));
    }
  }

 private:
  void add_generic(const syntax::Subscript& generic, Type& type) const {
    const std::string_view name = model::original_name(site_, *generic.object);
    const auto* several = generic.index->as<syntax::Display>();
    const bool has_several = several != nullptr && !several->elements.empty();
    if (name == "Annotated" && has_several) return add(*several->elements.front(), type);
    const model::Symbol origin = model::resolve(site_, *generic.object);
    const catalog::Call* entry = model::call_entry(origin);
    if (name == "Optional" || name == "Union" || name == "Final" || name == "ClassVar" ||
        (entry != nullptr && entry->role == Role::kFirstArgument)) {
      return add(*generic.index, type);
    }
    // These mention types without holding instances of them.
    if (name == "Literal" || name == "Callable" || name == "type" || name == "Type") return;
    add(*generic.object, type);
    const auto* cls = model::as<model::Class>(origin);
    const bool is_mapping = has_several && cls != nullptr && cls->find("keys") != nullptr;
    type.is_mapping |= is_mapping;
    Type item;
    add(is_mapping ? *several->elements.back() : *generic.index, item);
    type.note_item(item);
  }

  // A nested or local class is not in the module's scope, but its annotations still name it.
  [[nodiscard]] bool names_owner(const syntax::Expr& part) const {
    if (owner_ == nullptr) return false;
    return (part.as<syntax::Name>() != nullptr && model::last_name(part) == owner_->short_name()) ||
           model::original_name(site_, part) == "Self";
  }

  model::Site site_;
  const model::Class* owner_;
};

}  // namespace

// The traits are declared from the least telling to the most.
void Type::note(Trait seen) { trait = std::max(trait, seen); }

void Type::note_item(const Type& item) {
  holds_collections |=
      item.holds_collections || item.trait == Trait::kCollection || item.trait == Trait::kBytes;
  if (!item.is_known()) return;
  if (items.empty()) items.emplace_back();
  items.front().merge(item);
}

void Type::merge(const Type& other) {
  note(other.trait);
  is_mapping |= other.is_mapping;
  has_every_key |= other.has_every_key;
  holds_collections |= other.holds_collections;
  for (const model::Class* cls : other.classes) {
    if (std::ranges::count(classes, cls) == 0) classes.push_back(cls);
  }
  if (library_type.empty()) library_type = other.library_type;
  for (const Type& item : other.items) note_item(item);
}

void Type::note_made_by(const model::Symbol& maker) {
  const catalog::Call* entry = model::call_entry(maker);
  if (const auto* cls = model::as<model::Class>(maker); cls && (entry || !cls->source()))
    has_every_key |= cls->find("__missing__") != nullptr;
  if (entry != nullptr) {
    note(entry->returns);
    if (!entry->gives.empty()) library_type = entry->gives;
    if (entry->returns != Trait::kNone || !entry->gives.empty() || entry->role != Role::kNone)
      return;
  }
  if (const auto* cls = model::as<model::Class>(maker)) {
    cls->source() != nullptr ? merge({.classes = {cls}}) : note(cls->trait());
  } else if (const auto* external = model::as<model::External>(maker); external && !entry) {
    if (library_type.empty() && !external->name.starts_with("builtins."))
      library_type = external->name;
  }
}

bool Type::operator==(const Type& other) const = default;

Type declared_type(const model::Module& module, const model::Class* owner,
                   const syntax::Expr& annotation) {
  Type type;
  AnnotationReader(module, owner).add(annotation, type);
  return type;
}

}  // namespace reprlint::fields
