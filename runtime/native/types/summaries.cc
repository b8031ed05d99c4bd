#include "runtime/native/types/summaries.h"

#include <deque>
#include <string_view>
#include <unordered_map>

#include "common/support/text.h"
#include "runtime/native/catalog/catalog.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

struct Summaries {
  std::deque<Summary> all;
  std::unordered_map<const catalog::Summary*, const Summary*> from_catalog;
  std::unordered_map<const PyObject*, const Summary*> registered;  // each class is kept alive
};

const Summary& parsed(const catalog::Summary& entry) {
  auto& summaries = immortal<Summaries>();
  const Summary*& known = summaries.from_catalog[&entry];
  if (known != nullptr) return *known;
  Summary summary{.size = attribute_path(entry.size),
                  .type = entry.type,
                  .at_hand = entry.at_hand,
                  .numbers = entry.numbers,
                  .is_stored = entry.is_stored};
  for (std::string_view rest = entry.facts; !rest.empty();) {
    const std::string_view fact = take_until(rest, ' ');
    summary.facts.push_back({std::string(fact.substr(0, fact.find('='))),
                             attribute_path(fact.substr(fact.find('=') + 1))});
  }
  known = &summaries.all.emplace_back(std::move(summary));
  return *known;
}

const Summary* own_summary(PyTypeObject* type) {
  const auto& registered = immortal<Summaries>().registered;
  if (const auto found = registered.find(as_object(type)); found != registered.end())
    return found->second;
  for (const catalog::Summary& entry : catalog::kSummaries) {
    if (last_part(entry.type) == last_part(type->tp_name) && entry.type == display_name(type)) {
      return &parsed(entry);
    }
  }
  return nullptr;
}

}  // namespace

const Summary* summary_for(PyTypeObject* type) {
  if (type->tp_mro == nullptr) return nullptr;
  for (PyObject* base : items_of(type->tp_mro)) {
    if (const Summary* summary = own_summary(reinterpret_cast<PyTypeObject*>(base))) return summary;
  }
  return nullptr;
}

void register_summary(PyObject* type, PyObject* facts, PyObject* size) {
  auto& summaries = immortal<Summaries>();
  summaries.all.push_back({.facts_function = Ref::borrow(facts),
                           .size_function = Ref::borrow(size != Py_None ? size : nullptr)});
  summaries.registered[Py_NewRef(type)] = &summaries.all.back();
}

}  // namespace reprlint::native
