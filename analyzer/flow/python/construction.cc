#include "analyzer/flow/python/construction.h"

#include <algorithm>

#include "analyzer/flow/evidence/reach.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/builtins.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/externals.h"
#include "analyzer/flow/python/metaclasses.h"
#include "analyzer/flow/python/records.h"
#include "analyzer/model/record.h"

namespace reprlint::flow {
namespace {

bool is_function(const Value& value) {
  return as<Closure>(value) || as<Descriptor>(value) || as<Bound>(value);
}

// An object that a module or class makes once has a history by the time of the walk, so what its
// constructor sets says little. A descriptor or a function's wrapper is the exception.
bool is_long_lived(const Machine& m, const model::Class& cls, const Arguments& arguments) {
  return m.definitions_open > 0 && cls.find("__get__") == nullptr &&
         std::ranges::none_of(arguments.positional, is_function);
}

}  // namespace

Value construct(Machine& m, const model::Class& cls, const Arguments& arguments) {
  if (cls.native() != nullptr) {
    if (const auto result = call_builtin(m, cls.name(), arguments)) return *result;
  }
  if (const catalog::Call* entry = cls.call()) {
    const Value made = call_described(m, *entry, &cls, arguments);
    if (auto* unknown = as<Unknown>(made); unknown && cls.find("__missing__") != nullptr)
      unknown->type = &m.declared_types.emplace_front(fields::Type{.has_every_key = true});
    return made;
  }

  // A decorator that makes its class again: `Meta(cls.__name__, cls.__bases__, members)`.
  if (m.rewrapped != nullptr && arguments.size() == 3 && cls.derives_from(m.builtin_class("type")))
    return run_metaclass(m, cls, arguments[2]);

  const bool holds_subject = concerns_subject(m, arguments);
  const model::Definition* allocator = cls.find("__new__");
  const bool is_opaque = (allocator != nullptr && allocator->owner->source() != nullptr) ||
                         cls.derives_from(m.builtin_class("BaseException")) ||
                         is_long_lived(m, cls, arguments);
  const bool is_data = is_opaque && holds_subject;
  Instance* instance =
      m.make_instance(cls, is_opaque, is_data ? Origin{Origin::Relation::kDerived} : Origin{});
  instance->holds_subject = holds_subject;
  if (is_opaque) return instance;
  if (model::record_of(cls) && cls.own("__init__") == nullptr) {
    if (holds_subject) run_generated_initialiser(m, *instance, arguments);
    instance->is_built = !holds_subject || defines(*instance, "__post_init__");
  } else if (!call_special(m, *instance, "__init__", arguments)) {
    call(m, get_plain_attribute(m, *instance, "__init__"), arguments);
  }
  return instance;
}

}  // namespace reprlint::flow
