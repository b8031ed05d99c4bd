#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/model/field.h"
#include "analyzer/model/memo.h"
#include "analyzer/model/symbol.h"

namespace reprlint::model {

class Program;

// A class: one with source, a native one that the catalog describes, or an opaque one.
class Class {
 public:
  Class(const Module& module, const outline::Class& source);
  Class(const Program& program, std::string_view name, const catalog::NativeClass* native);

  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const std::string& name() const { return name_; }  // "pkg.mod.Outer.Inner"
  [[nodiscard]] std::string_view short_name() const { return short_name_; }  // "Inner"

  // Each may be null: the first two for a class with no source.
  [[nodiscard]] const Module* module() const { return module_; }
  [[nodiscard]] const outline::Class* source() const { return source_; }
  [[nodiscard]] const catalog::NativeClass* native() const { return native_; }
  [[nodiscard]] const syntax::ClassDef* header() const;
  [[nodiscard]] const catalog::Call* call() const;

  // Where the class statement stands.
  [[nodiscard]] Site site() const;

  // The C3 linearisation, from this class to `object`.
  [[nodiscard]] std::span<const Class* const> mro() const;
  [[nodiscard]] bool derives_from(const Class& base) const;

  // The one that it or a base names outright, other than `ABCMeta`; or null.
  [[nodiscard]] const Class* metaclass() const;

  // Whether some base has members that neither source nor catalog shows.
  [[nodiscard]] bool has_unknown_members() const;

  // That of the nearest native base with one.
  [[nodiscard]] catalog::Trait trait() const;

  // Whether instances have a `__dict__`.
  [[nodiscard]] bool has_dict() const;

  // The attribute that the class itself defines, or null. Private names are given mangled.
  [[nodiscard]] const Definition* own(std::string_view name) const;

  // The first definition along the MRO, or the first past `after` as `super()` finds it; or null.
  [[nodiscard]] const Definition* find(std::string_view name) const;
  [[nodiscard]] const Definition* find(std::string_view name, const Class& after) const;

  // What the methods of the class and its bases do with an instance attribute.
  [[nodiscard]] const Field& field(std::string_view name) const;

  // The fields that may lead back to the instance.
  [[nodiscard]] const std::vector<std::string>& linked_fields() const;

 private:
  struct Slots {
    bool is_declared = false;
    std::vector<std::string> names;
  };

  struct Hierarchy {
    std::vector<const Class*> mro;
    bool is_broken;  // it is cyclic, or too deep
  };

  [[nodiscard]] const Hierarchy& hierarchy() const;
  [[nodiscard]] Hierarchy linearise() const;
  [[nodiscard]] const Slots& slots() const;
  [[nodiscard]] const Definition* define(std::string_view name) const;
  [[nodiscard]] const Definition* make(Definition::Kind kind, std::string_view name,
                                       const Symbol& target = {}) const;

  [[nodiscard]] const Field* own_field(std::string_view name) const;  // null if it has no part
  [[nodiscard]] bool can_make(const Link& link, std::string_view field_name) const;
  static const Definition* find_among(std::span<const Class* const> classes, std::string_view name);

  outline::KeyFilter own_names_;  // most classes define few of the names that are looked for
  const Program* program_;
  std::string name_;
  std::string_view short_name_ = std::string_view(name_).substr(name_.rfind('.') + 1);
  const Module* module_ = nullptr;
  const outline::Class* source_ = nullptr;
  const catalog::NativeClass* native_ = nullptr;
  Lazy<Hierarchy> hierarchy_;
  Lazy<Slots> slots_;
  Lazy<std::vector<std::string>> fields_near_links_;
  Lazy<std::vector<std::string>> linked_fields_;
  Lazy<const catalog::Call*> call_;
  Memo<std::string, const Definition*> own_members_;
  Memo<std::string, Definition> made_members_;
  Memo<std::string, std::unique_ptr<Field>> own_fields_;
  Memo<std::string, Field> merged_fields_;
  Memo<std::string, const Field*> fields_;
};

}  // namespace reprlint::model
