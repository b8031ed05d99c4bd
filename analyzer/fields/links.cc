#include "analyzer/fields/links.h"

#include <algorithm>
#include <utility>

#include "analyzer/fields/declared_links.h"
#include "analyzer/fields/outside_links.h"
#include "analyzer/fields/survey.h"
#include "analyzer/fields/surveys.h"
#include "analyzer/model/names.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

using model::Class;

// `self.register("key", self.method)` in a constructor, where `register` keeps it in the field.
void add_registered(const Class& cls, const Class& base, std::string_view name, Links& links) {
  const std::vector<const outline::Statement*>& keepers = field_of(cls, name).changed_by;
  const std::optional<Method> constructor =
      keepers.empty() ? std::nullopt : Method::of(base.own("__init__"));
  if (!constructor) return;
  const auto mentions_keeper = [&](std::string_view source) {
    return std::ranges::any_of(
        keepers, [&](const auto* each) { return syntax::mentions(source, each->name); });
  };
  for (const Write& write : constructor->writes(mentions_keeper)) {
    if (write.form != Write::Form::kArgument || !constructor->is_self(write.holder)) continue;
    const bool is_self = constructor->is_self(write.value);
    if (!is_self && !constructor->is_own_method(write.value)) continue;
    for (const KeptIn& kept : where_kept(cls, write.name, write.position, write.keyword)) {
      if (kept.field != name) continue;
      add_link(links,
               {is_self ? Link::Kind::kSelf : Link::Kind::kOwnMethod,
                is_self ? "" : model::last_name(*write.value), nullptr, kept.is_in_collection});
    }
  }
}

Links find_links(const Class& cls, std::string_view name) {
  const Field& field = field_of(cls, name);
  Links links = field.links;
  const bool is_plain =
      field.trait == catalog::Trait::kText || field.trait == catalog::Trait::kNumber;
  if (is_plain && !field.is_known()) return links;
  const model::Module* searched = nullptr;
  for (const Class* base : cls.mro()) {
    if (base->source() == nullptr || (base != &cls && !field_of(*base, name).is_assigned)) continue;
    add_registered(cls, *base, name, links);
    if (std::exchange(searched, base->module()) == base->module()) continue;
    add_outside_links(cls, *base->module(), name, links);
  }
  add_declared_links(cls, name, links);
  return links;
}

}  // namespace

const std::vector<Link>& links_of(const Class& cls, std::string_view name) {
  return cls.annex<Surveys>().links.get(name, [&] { return find_links(cls, name); });
}

const std::vector<std::string>& linked_fields(const Class& cls) {
  return cls.annex<Surveys>().linked.get([&] {
    std::vector<std::string> names = declared_links(cls);
    for (const Class* base : cls.mro()) {
      if (base->source() == nullptr) continue;
      const auto find = [&] { return assigned_fields(*base); };
      for (const std::string& name : base->annex<Surveys>().assigned.get(find)) {
        if (!is_one_of(name, names) && !links_of(cls, name).empty()) names.push_back(name);
      }
    }
    return names;
  });
}

}  // namespace reprlint::fields
