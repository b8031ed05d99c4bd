#include "analyzer/flow/python/collaborators.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "analyzer/fields/given.h"
#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/builtins.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/descriptors.h"
#include "analyzer/flow/python/fields.h"
#include "analyzer/model/names.h"
#include "common/support/text.h"

namespace reprlint::flow {
namespace {

using model::Class;
using Relation = Origin::Relation;

// A value that may have more classes than this is as good as unknown.
constexpr std::size_t kMaxClasses = 4;

bool is_untyped_argument(const Unknown& unknown) {
  const fields::Field* field = unknown.origin.field;
  return unknown.origin.relation == Relation::kIs && field != nullptr && field->holds_argument &&
         !field->is_known() && field->trait == Trait::kNone;
}

void resolve(Machine& m, Unknown& unknown) {
  if (std::exchange(unknown.is_resolved, true)) return;
  if (const Annotation* annotation = unknown.annotation) {
    const Closure& function = *annotation->function;
    unknown.type = &m.declared_types.emplace_front(
        fields::declared_type(*function.site.module, function.owner, *annotation->expr));
  }
  if (!is_set(unknown.likely)) unknown.likely = sole_partner(m, unknown.origin);
  const fields::Type* type = unknown.type;
  if (type == nullptr) return;
  if (unknown.library_type.empty()) unknown.library_type = type->library_type;
  if (is_untyped_argument(unknown)) {
    const Text path = unknown.origin.path;
    const std::string* named = m.catalog().field_type(path.substr(path.rfind('.') + 1));
    if (named != nullptr) unknown.library_type = *named;
  }
  if (type->classes.size() > (m.is_subject_built() ? kMaxClasses : 1)) return;
  const std::span<Value> instances = m.heap.array<Value>(type->classes.size());
  for (std::size_t i = 0; i < instances.size(); ++i) {
    instances[i] = m.make_instance(*type->classes[i], true, unknown.origin);
  }
  unknown.instances = instances;
}

// Whether the path lies under a test, such as `if x is None:`, that this instance would fail.
bool is_ruled_out(const Unknown& unknown, const Instance& instance) {
  for (const Question* asked = unknown.questions; asked != nullptr; asked = asked->next) {
    const std::optional<bool> answer = exactly<bool>(asked->answer.value);
    if (!answer) continue;
    if (asked->about == "is" && is_none(asked->operand) && *answer) return true;
    if (asked->about == "isinstance" && is_subclass(*instance.cls, asked->operand) == !*answer)
      return true;
  }
  return false;
}

// Forcing a global lazy object is no change to the subject.
void note_member_effect(Machine& m, const catalog::Call& member, const Origin& holder) {
  if (member.effect != catalog::Effect::kMutates || holder.is_data())
    note_call(m, effect_of(member));
}

// The catalog's entry for the member, if it says more than that the member is harmless.
const model::External* find_described(const Machine& m, Text type, Text name) {
  if (type.empty()) return nullptr;
  const auto* member =
      model::as<model::External>(m.program->external(std::string(type) + "." + std::string(name)));
  const catalog::Call* entry = member != nullptr ? member->call : nullptr;
  const bool says_more =
      entry != nullptr && (entry->effect != catalog::Effect::kNone ||
                           entry->role != catalog::Role::kNone || !entry->gives.empty());
  return says_more ? member : nullptr;
}

}  // namespace

void annotate(Machine& m, const Value& value, const syntax::Expr* annotation,
              const Closure& function) {
  auto* unknown = as<Unknown>(value);
  if (unknown == nullptr || annotation == nullptr || !m.is_subject_built()) return;
  const bool is_known = unknown->annotation != nullptr || is_set(unknown->likely) ||
                        (unknown->type != nullptr && unknown->type->is_known());
  if (is_known) return;
  unknown->annotation = m.heap.make(Annotation{annotation, &function});
  unknown->is_resolved = false;
}

std::span<const Value> candidates(Machine& m, Unknown& unknown) {
  resolve(m, unknown);
  const std::span<const Value> all =
      is_set(unknown.likely) ? std::span(&unknown.likely, 1) : unknown.instances;
  if (unknown.questions == nullptr || !m.is_subject_built()) return all;
  const std::span<Value> possible = m.heap.array<Value>(all.size());
  const auto end =
      std::ranges::remove_copy_if(all, possible.begin(), [&](const Value& each) {
        return as<Instance>(each) != nullptr && is_ruled_out(unknown, *as<Instance>(each));
      }).out;
  return {possible.begin(), end};
}

const fields::Type* item_type(Machine& m, Unknown& collection) {
  resolve(m, collection);
  return collection.type != nullptr && m.is_subject_built() ? collection.type->item() : nullptr;
}

void follow_special(Machine& m, Unknown& unknown, std::initializer_list<Text> methods,
                    std::initializer_list<Value> arguments) {
  if (!m.is_live() || !m.is_subject_built()) return;
  note_library_effect(m, unknown, *methods.begin());
  for (const Value& candidate : candidates(m, unknown)) {
    auto* instance = as<Instance>(candidate);
    if (instance == nullptr) continue;
    const auto* method =
        std::ranges::find_if(methods, [&](Text name) { return defines(*instance, name); });
    if (method == methods.end()) continue;
    perhaps(m, {}, unknown.origin.is_data(),
            [&] { return *call_special(m, *instance, *method, arguments); });
  }
}

Text library_type(Machine& m, Unknown& unknown) {
  resolve(m, unknown);
  return unknown.library_type;
}

Text library_type(const Class& cls) {
  for (const Class* base : cls.mro()) {
    if (base->call() != nullptr && !base->call()->gives.empty()) return base->call()->gives;
    if (base->source() == nullptr && base->native() == nullptr) return base->name();
  }
  return "";
}

void note_if_undescribed(Machine& m, Text type, Text name, const Origin& holder) {
  if (type.empty() || !holder.is_data() || !is_reportable(m) || m.others_shown > 0) return;
  if (is_one_of(type, m.events.undescribed) || m.catalog().describes(type)) return;
  if (m.catalog().call(std::string(type) + "." + std::string(name)) == nullptr)
    m.events.undescribed.push_back(type);
}

void infer_from_callers(Machine& m, Unknown& unknown, Text method) {
  if (!m.is_subject_built() || unknown.holder == nullptr || !is_untyped_argument(unknown)) return;
  const Class& owner = *unknown.holder->cls->find("__init__")->owner;
  if (owner.source() == nullptr || !candidates(m, unknown).empty()) return;
  const std::vector<const Class*>& definers = owner.module()->classes_defining(method);
  if (definers.empty() || definers == std::vector{&owner}) return;
  const Text path = unknown.origin.path;
  std::vector<Value> instances;
  for (const Class* cls : fields::classes_given(owner, path.substr(path.rfind('.') + 1)))
    instances.emplace_back(m.make_instance(*cls, true, unknown.origin));
  if (instances.size() <= kMaxClasses) unknown.instances = m.heap.copy<Value>(instances);
}

std::vector<Value> stored_callees(Machine& m, const Unknown& field) {
  std::vector<Value> callees;
  if (field.holder == nullptr || !m.is_subject_built()) return callees;
  for (const auto& [cls, expr, is_member] : field.origin.field->named_values) {
    const model::Definition* member =
        is_member ? field.holder->cls->find(model::mangle(model::last_name(*expr), cls)) : nullptr;
    if (is_member && member == nullptr) continue;
    const Value value = value_of(m, is_member ? member : model::resolve({cls->module()}, *expr));
    const auto* made = as<const Class>(value);
    const auto* external = as<const model::External>(value);
    if (as<Closure>(value) != nullptr) {
      callees.push_back(is_member ? bind_argument(m, value, field.holder) : value);
    } else if ((made && made->source()) || (external && external->call)) {
      callees.push_back(value);
    }
    if (callees.size() == kMaxClasses) break;
  }
  return callees;
}

void note_library_effect(Machine& m, Unknown& unknown, Text method) {
  if (const model::External* member = find_described(m, library_type(m, unknown), method)) {
    note_member_effect(m, *member->call, unknown.origin);
  }
}

Value read_library_member(Machine& m, Text type, Text name, Unknown* attribute) {
  const model::External* member = find_described(m, type, name);
  if (member == nullptr) {
    note_if_undescribed(m, type, name, attribute->origin);
    return attribute;
  }
  if (member->call->role != catalog::Role::kProperty) return member;
  note_member_effect(m, *member->call, attribute->origin);
  attribute->library_type = member->call->gives;
  return attribute;
}

Value call_in_subclasses(Machine& m, const Instance& self, Text name, const Arguments& arguments) {
  const Value unseen = opaque_result(m, arguments, self.origin);
  if (!m.is_subject_built() || self.cls->module() == nullptr) return unseen;
  std::vector<const Class*> subclasses = self.cls->module()->classes_defining(name);
  if (const model::Module* home = m.subject->cls->module(); home != self.cls->module()) {
    std::ranges::copy(home->classes_defining(name), std::back_inserter(subclasses));
  }
  std::erase_if(subclasses, [&](const Class* cls) {
    return cls == self.cls || cls == m.subject->cls || !cls->derives_from(*self.cls);
  });
  if (subclasses.size() > kMaxClasses) return unseen;
  Junction junction(m);
  const Path branch = junction.branch(self.origin.is_data());
  for (const Class* cls : subclasses) {
    junction.run(branch, [&] {
      const Value member = get_attribute(m, m.make_instance(*cls, true, self.origin), name);
      return as<Bound>(member) != nullptr ? call(m, member, arguments.drop_first()) : member;
    });
  }
  junction.run(branch, [&] { return unseen; });
  return junction.merge();
}

std::optional<Value> call_only_method_named(Machine& m, const Unknown& receiver, Text name,
                                            const Arguments& arguments) {
  if (!m.is_subject_built() || !is_untyped_argument(receiver) || m.frame->owner == nullptr)
    return {};
  for (const Text builtin : {"str", "dict", "list", "set"}) {
    if (m.builtin_class(builtin).find(name) != nullptr) return {};
  }
  const std::vector<const Class*>& classes = m.frame->site.module->classes_defining(name);
  // A wrapper's method is often named after the one that it calls.
  if (classes.size() != 1 || m.frame->owner->find(name) != nullptr ||
      m.subject->cls->find(name) != nullptr)
    return {};
  return perhaps(m, opaque_result(m, arguments, receiver.origin), /*is_data=*/false, [&] {
    return call(m, get_attribute(m, m.make_instance(*classes[0], true, receiver.origin), name),
                arguments);
  });
}

}  // namespace reprlint::flow
