// A class's bases and their linearisation.
#include <algorithm>
#include <ranges>
#include <string>
#include <vector>

#include "analyzer/model/chain.h"
#include "analyzer/model/class.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"

namespace reprlint::model {
namespace {

using Classes = std::vector<const Class*>;

constexpr std::size_t kMaxDepth = 200;

// The classes whose hierarchy this thread is computing.
thread_local Classes under_way;

// The worst that the computation has met, after which it is not to be trusted.
thread_local HierarchyFault met_fault = HierarchyFault::kNone;
thread_local bool met_limit = false;  // on the classes under way

// An earlier class of the same function, which the module's scope does not hold.
const Class* find_local_class(const Class& cls, const syntax::Expr& base) {
  const outline::Class& source = *cls.source();
  const auto* name = base.as<syntax::Name>();
  if (source.function == nullptr || name == nullptr) return nullptr;
  for (const outline::Class* other : cls.module()->source()->classes() | std::views::reverse) {
    if (other->function == source.function && other->offset < source.offset &&
        other->statement->name == name->id) {
      return &cls.module()->class_of(*other);
    }
  }
  return nullptr;
}

// `db.Model`, after `db = SQLAlchemy(model_class=Base)`. Returns whether the base is of that kind.
bool add_held_base(Site site, const syntax::Expr& base, Classes& bases) {
  const auto* attribute = base.as<syntax::Attribute>();
  const auto* holder = attribute ? as<Definition>(resolve(site, *attribute->object)) : nullptr;
  const auto* call =
      holder != nullptr && holder->value ? holder->value->as<syntax::Call>() : nullptr;
  const catalog::Call* entry = call ? call_entry(resolve(holder->site, *call->callee)) : nullptr;
  if (entry == nullptr || entry->role != catalog::Role::kBaseHolder) return false;
  bases.push_back(
      &site.module->program().native_class(entry->gives + "." + std::string(attribute->name)));
  const syntax::Expr* given = keyword(call->arguments, entry->field);
  if (const auto* cls = given ? as<Class>(resolve(holder->site, *given)) : nullptr)
    bases.push_back(cls);
  return true;
}

// `get_model("shop", "Rebate")` or `get_model("shop.Rebate")`. The class is looked for in this
// module, and then in `shop.models` beside each package around it.
const Class* find_by_name(Site site, const syntax::Call& call, const catalog::Call& entry) {
  std::string path;
  for (const syntax::Argument& argument : call.arguments) {
    const auto* text = argument.value->as<syntax::Literal>();
    if (text == nullptr || text->type != syntax::Literal::Type::kStr) break;
    path.append(".").append(text->text);
  }
  const std::size_t dot = path.rfind('.');
  if (dot == std::string::npos || dot == 0) return nullptr;
  const std::string name = path.substr(dot + 1);
  if (const auto* earlier = as<Class>(site.module->global(name, site.before))) return earlier;
  const std::string home = path.substr(1, dot - 1) + (entry.field.empty() ? "" : "." + entry.field);
  for (std::string package = site.module->name(); !package.empty();) {
    package.pop_back();
    package.resize(package.rfind('.') + 1);
    const Module& module = site.module->import(package + home);
    if (module.source() == nullptr || &module == site.module) continue;
    if (const auto* found = as<Class>(module.attribute(name))) return found;
  }
  return nullptr;
}

void add_base(Site site, const syntax::Expr& base, Classes& bases, Chain& chain) {
  const Program& program = site.module->program();
  const Symbol symbol = resolve(site, base);
  if (const auto* cls = as<Class>(symbol)) return bases.push_back(cls);
  if (const auto* external = as<External>(symbol)) {
    return bases.push_back(&program.native_class(external->name));
  }
  if (add_held_base(site, base, bases)) return;
  const auto* call = base.as<syntax::Call>();
  if (const auto* variable = as<Definition>(symbol); variable && variable->value) {
    call = variable->value->as<syntax::Call>();
    site = variable->site;
  }
  const catalog::Call* maker = call != nullptr ? call_entry(resolve(site, *call->callee)) : nullptr;
  const catalog::Role role = maker != nullptr ? maker->role : catalog::Role::kNone;
  const Chain::Link link(chain, site, &base);
  if (role == catalog::Role::kWithMetaclass && link.may_follow()) {
    for (const syntax::Argument& argument : call->arguments | std::views::drop(1)) {
      add_base(site, *argument.value, bases, chain);
    }
    return;
  }
  if (role == catalog::Role::kClassByName) {
    if (const Class* named = find_by_name(site, *call, *maker)) return bases.push_back(named);
  }
  const bool is_tuple = role == catalog::Role::kNamedTuple;
  bases.push_back(&program.native_class(is_tuple ? "typing.NamedTuple" : kUnknownBase));
}

// A base such as `Generic`, which may stand anywhere in a list of bases without changing lookups.
bool is_marker(const Class* base) {
  const catalog::NativeClass* native = base->native();
  return native != nullptr && native->members.empty() && native->bases.empty() && !native->is_open;
}

Classes bases_of(const Class& cls) {
  Classes bases;
  if (cls.native() != nullptr) {
    for (const std::string& name : cls.native()->bases) {
      bases.push_back(&cls.program().native_class(name));
    }
  } else if (const syntax::ClassDef* header = cls.header()) {
    for (const syntax::Argument& base : header->arguments) {
      if (!base.keyword.empty() || base.form == syntax::Argument::Form::kDoubleStar) continue;
      if (const Class* local = find_local_class(cls, *base.value)) {
        bases.push_back(local);
      } else {
        Chain chain;
        add_base(cls.site(), *base.value, bases, chain);
      }
    }
  }
  std::erase_if(bases, is_marker);
  return bases;
}

// C3. Where no order is consistent, as when two unknown bases look alike, the leftmost goes first.
void merge(std::vector<std::span<const Class* const>> lists, Classes& order) {
  const auto is_in_a_tail = [&](const Class* cls) {
    return std::ranges::any_of(lists, [&](auto list) {
      return std::find(list.begin() + 1, list.end(), cls) != list.end();
    });
  };
  while (order.size() <= kMaxDepth) {
    for (auto& list : lists) {
      while (!list.empty() && std::ranges::count(order, list.front()) > 0) list = list.subspan(1);
    }
    std::erase_if(lists, [](auto list) { return list.empty(); });
    if (lists.empty()) return;
    const auto next = std::ranges::find_if(lists, [&](auto l) { return !is_in_a_tail(l.front()); });
    order.push_back((next != lists.end() ? *next : lists.front()).front());
  }
}

}  // namespace

Class::Hierarchy Class::linearise() const {
  const auto* object = as<Class>(program_->builtin("object"));
  if (this == object) return {{this}, HierarchyFault::kNone};
  Classes bases = original_ != nullptr ? Classes{original_} : bases_of(*this);
  if (bases.empty()) bases.push_back(object);

  Classes order{this};
  std::vector<std::span<const Class* const>> lists;
  for (const Class* base : bases) lists.emplace_back(base->hierarchy().mro);
  if (bases.size() == 1) {
    order.insert(order.end(), lists[0].begin(), lists[0].end());
  } else {
    lists.emplace_back(bases);
    merge(lists, order);
  }
  const auto fault = met_limit || order.size() > kMaxDepth ? HierarchyFault::kTooDeep : met_fault;
  if (fault == HierarchyFault::kNone) return {order, fault};
  return {{this, &program_->native_class(kUnknownBase), object}, fault};
}

const Class::Hierarchy& Class::hierarchy() const {
  static const Hierarchy kUnfinished{{}, HierarchyFault::kCyclic};
  const Hierarchy* known = hierarchy_.find();
  if (known == nullptr && under_way.size() > kMaxDepth) {
    met_limit = true;
    return kUnfinished;
  }
  if (known == nullptr && !met_limit && std::ranges::count(under_way, this) == 0) {
    const HierarchyFault outer_fault = std::exchange(met_fault, HierarchyFault::kNone);
    under_way.push_back(this);
    Hierarchy computed = linearise();
    under_way.pop_back();
    met_fault = outer_fault;
    if (under_way.empty()) met_limit = false;
    // The limit was met from the outermost class; one further in may be well within it.
    if (!met_limit) known = &hierarchy_.get([&] { return std::move(computed); });
    if (known != nullptr && known->fault == HierarchyFault::kTooDeep && module_ != nullptr) {
      program_->warn({module_, nullptr, source_->offset},
                     "a class's bases are past the limit of 200, so a finding may be missing");
    }
  }
  if (known == nullptr) known = &kUnfinished;
  if (!under_way.empty()) met_fault = std::max(met_fault, known->fault);
  return *known;
}

std::span<const Class* const> Class::mro() const {
  const Hierarchy* known = hierarchy_.find();
  return known != nullptr && known->fault == HierarchyFault::kNone ? known->mro : hierarchy().mro;
}

bool Class::derives_from(const Class& base) const { return std::ranges::count(mro(), &base) > 0; }

const Class* Class::metaclass() const {
  for (const Class* cls : mro()) {
    const syntax::ClassDef* header = cls->header();
    const syntax::Expr* named = header ? keyword(header->arguments, "metaclass") : nullptr;
    if (named == nullptr || original_name(cls->site(), *named) == "ABCMeta") continue;
    const auto* found = as<Class>(resolve(cls->site(), *named));
    return found != nullptr ? found : &program_->native_class(kUnknownBase);
  }
  return nullptr;
}

bool Class::has_unknown_members() const {
  return std::ranges::any_of(mro(), [](const Class* cls) {
    return cls->source_ == nullptr && (cls->native_ == nullptr || cls->native_->is_open);
  });
}

catalog::Trait Class::trait() const {
  for (const Class* cls : mro()) {
    if (cls->native_ && cls->native_->trait != catalog::Trait::kNone) return cls->native_->trait;
  }
  return catalog::Trait::kNone;
}

}  // namespace reprlint::model
