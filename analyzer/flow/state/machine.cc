#include "analyzer/flow/state/machine.h"

#include <algorithm>

namespace reprlint::flow {

Machine::Machine(const model::Program& model)
    : program(&model), frame(heap.make(Frame(heap.memory()))) {
  constexpr std::size_t kLikelySize = 32;
  definitions.reserve(kLikelySize);
  exits.reserve(kLikelySize);
  events.reads.reserve(kLikelySize);
}

const model::Class& Machine::builtin_class(Text name) const {
  return *model::as<model::Class>(program->builtin(name));
}

void Machine::resume(const Path& path) {
  store.go_to(path.version);
  doubt_ = path.doubt;
  is_live_ = true;
}

void Machine::leave(Exit::Kind kind, const Value& value) {
  if (is_live_) exits.push_back({kind, heap.for_junction(value), path(), mark()});
  is_live_ = false;
}

Value Machine::raise(Text builtin_exception) {
  leave(Exit::Kind::kRaise, &builtin_class(builtin_exception));
  return {};
}

bool Machine::raises(const Exit& exit, Text base) const {
  const auto* raised = as<const model::Class>(exit.value);
  return exit.kind == Exit::Kind::kRaise && raised != nullptr &&
         std::ranges::any_of(raised->mro(), [&](const model::Class* cls) {
           return cls->native() != nullptr && cls->short_name() == base;
         });
}

Instance* Machine::make_instance(const model::Class& cls, bool is_built, Origin origin) {
  Instance* instance = heap.make(Instance{.cls = &cls,
                                          .fields = heap.collection(Container::kDict),
                                          .origin = origin,
                                          .is_built = is_built,
                                          .calls_before = calls,
                                          .assumed_fields = std::pmr::vector<Item>(heap.memory())});
  instance->fields->owner = instance;
  const Trait trait = cls.trait();
  if (trait == Trait::kCollection && !is_built) {
    const bool is_dict = cls.derives_from(builtin_class("dict"));
    instance->contents = heap.collection(is_dict ? Container::kDict : Container::kList);
  } else if (trait != Trait::kNone || cls.has_unknown_members()) {
    instance->contents = heap.unknown({origin.relation, origin.path}, trait);
  }
  return instance;
}

}  // namespace reprlint::flow
