#include "runtime/native/types/disclosure.h"

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "runtime/native/catalog/catalog.h"

namespace reprlint::native {
namespace {

constexpr size_t kMostRememberedNames = 4096;

struct Verdicts {
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::unordered_map<std::string, bool, Hash, std::equal_to<>> by_name;
};

void add_field(PyObject* name, PyObject* declaration, std::vector<DeclaredField>& fields) {
  static PyObject* const repr_key = intern("repr");
  static PyObject* const details_key = intern("field_info");  // where pydantic 1 keeps it
  const Ref details = stored_attribute(declaration, details_key);
  const Ref shown = stored_attribute(details ? details.get() : declaration, repr_key);
  const DeclaredField field{utf8_of(name), !shown || shown.get() == Py_True};
  const auto known = std::ranges::find(fields, field.name, &DeclaredField::name);
  if (known == fields.end()) return fields.push_back(field);
  known->is_shown = known->is_shown && field.is_shown;
}

}  // namespace

std::vector<DeclaredField> declared_fields(PyTypeObject* type) {
  static PyObject* const name_key = intern("name");
  std::vector<DeclaredField> fields;
  for (const std::string_view attribute : catalog::kFieldTables) {
    const Ref table = Ref::borrow(_PyType_Lookup(type, Ref(intern(attribute)).get()));
    if (table && PyDict_Check(table.get())) {
      PyObject* name = nullptr;
      PyObject* declaration = nullptr;
      for (Py_ssize_t at = 0; PyDict_Next(table.get(), &at, &name, &declaration) != 0;) {
        add_field(name, declaration, fields);
      }
    } else if (table && PyTuple_Check(table.get())) {
      for (PyObject* declaration : items_of(table.get())) {
        add_field(stored_attribute(declaration, name_key).get(), declaration, fields);
      }
    }
  }
  return fields;
}

bool is_secret_name(std::string_view name) {
  auto& verdicts = immortal<Verdicts>().by_name;
  if (const auto known = verdicts.find(name); known != verdicts.end()) return known->second;
  if (verdicts.size() == kMostRememberedNames) verdicts.clear();
  std::string lower(name.substr(std::min(name.find_first_not_of('_'), name.size())));
  for (char& c : lower) c = static_cast<char>(Py_TOLOWER(c));
  return verdicts[std::string(name)] = catalog::matches_any(catalog::kSecretNames, lower);
}

}  // namespace reprlint::native
