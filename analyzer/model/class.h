#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/model/annex.h"
#include "analyzer/model/record.h"
#include "analyzer/model/symbol.h"
#include "common/support/memo.h"

namespace reprlint::model {

class Program;

// The name of a base that the source does not settle, such as the result of a call.
inline constexpr std::string_view kUnknownBase = "<unknown>";

enum class HierarchyFault : std::uint8_t { kNone, kCyclic, kTooDeep };

// A class: one with source, a native one that the catalog describes, or an opaque one.
class Class : public WithAnnex {
 public:
  Class(const Module& module, const outline::Class& source);
  Class(const Program& program, std::string_view name, const catalog::NativeClass* native);
  // The amendment's owner, as it is once another module has run that: as if a subclass defined it.
  explicit Class(const Definition& amendment);

  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const std::string& name() const { return name_; }  // "pkg.mod.Outer.Inner"
  [[nodiscard]] std::string_view short_name() const { return short_name_; }  // "Inner"

  // Each may be null: the first two for a class with no source.
  [[nodiscard]] const Module* module() const { return module_; }
  [[nodiscard]] const outline::Class* source() const { return source_; }
  [[nodiscard]] const catalog::NativeClass* native() const { return native_; }
  [[nodiscard]] const syntax::ClassDef* header() const;
  [[nodiscard]] const catalog::Call* call() const;

  [[nodiscard]] bool is_amended() const { return original_ != nullptr; }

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

  [[nodiscard]] const RecordCache& record_cache() const { return record_cache_; }

 private:
  struct Slots {
    bool is_declared = false;
    std::vector<std::string> names;
  };

  struct Hierarchy {
    std::vector<const Class*> mro;
    HierarchyFault fault;
  };

  [[nodiscard]] const Hierarchy& hierarchy() const;
  [[nodiscard]] Hierarchy linearise() const;
  [[nodiscard]] const Slots& slots() const;
  [[nodiscard]] const Definition* define(std::string_view name) const;
  [[nodiscard]] const Definition* make(Definition::Kind kind, std::string_view name,
                                       const Symbol& target = {}) const;

  static const Definition* find_among(std::span<const Class* const> classes, std::string_view name);

  outline::KeyFilter own_names_;  // most classes define few of the names that are looked for
  const Program* program_;
  std::string name_;
  std::string_view short_name_ = std::string_view(name_).substr(name_.rfind('.') + 1);
  const Module* module_ = nullptr;
  const outline::Class* source_ = nullptr;
  const catalog::NativeClass* native_ = nullptr;
  const Class* original_ = nullptr;  // these two are an amended class's
  std::unique_ptr<Definition> amendment_;
  Lazy<Hierarchy> hierarchy_;
  Lazy<Slots> slots_;
  RecordCache record_cache_;
  Lazy<const catalog::Call*> call_;
  Memo<std::string, const Definition*> own_members_;
  Memo<std::string, Definition> made_members_;
};

}  // namespace reprlint::model
