#include "runtime/native/types/naming.h"

#include <algorithm>
#include <utility>

#include "common/platform/file.h"

namespace reprlint::native {
namespace {

constexpr std::string_view kLocals = "<locals>";

// What precedes the last `separator`; empty if there is none.
std::string_view before_last(std::string_view text, char separator) {
  const size_t at = text.rfind(separator);
  return at == std::string_view::npos ? std::string_view() : text.substr(0, at);
}

void add(std::vector<std::string>& names, std::string name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
}

bool is_main(std::string_view module) { return module == "__main__" || module == "__mp_main__"; }

// The name that the folders with an __init__.py around a file give it, as a scan names it.
std::string name_by_folders(std::string_view path) {
  if (path.ends_with("/__init__.py")) path = before_last(path, '/');
  std::string dotted(path.substr(path.rfind('/') + 1));
  if (dotted.ends_with(".py")) dotted.resize(dotted.size() - 3);
  for (std::string_view folder = before_last(path, '/');
       !folder.empty() && os::is_file(std::string(folder) + "/__init__.py");
       folder = before_last(folder, '/')) {
    dotted.insert(0, std::string(folder.substr(folder.rfind('/') + 1)) + ".");
  }
  return dotted;
}

// The file's stem, and before it the name that its packages give it, if it is in any.
void add_script_names(const Path& file, std::vector<std::string>& names) {
  std::string stem(file.name());
  if (stem.ends_with(".py")) stem.resize(stem.size() - 3);
  if (stem.empty() || stem.starts_with('<')) return;
  add(names, name_by_folders(file.string()));
  add(names, std::move(stem));
}

// A scan of a project cannot tell a namespace package from a folder of scripts, and leaves it out
// of a module's name.
void add_name_within_namespace(std::string_view module, const Path& file,
                               std::vector<std::string>& names) {
  const std::string& path = file;
  if (module.find('.') == std::string_view::npos || !path.ends_with(".py")) return;
  if (path.find("-packages/") != std::string_view::npos) return;
  if (std::string name = name_by_folders(path); module.ends_with("." + name)) {
    add(names, std::move(name));
  }
}

// The function that a class body defined, looking through the usual descriptors.
PyFunctionObject* function_in(PyObject* member) {
  static PyObject* const getter = intern("fget");
  static PyObject* const wrapped = intern("__func__");
  // The descriptor keeps the function alive.
  if (Py_IS_TYPE(member, &PyProperty_Type)) member = stored_attribute(member, getter).get();
  if (member != nullptr &&
      (Py_IS_TYPE(member, &PyClassMethod_Type) || Py_IS_TYPE(member, &PyStaticMethod_Type))) {
    member = stored_attribute(member, wrapped).get();
  }
  return as_function(member);
}

void add_defined_names(PyTypeObject* type, std::vector<std::string>& found) {
  const Ref dict = Ref::borrow(own_dict(type));
  if (!dict) return;
  [[maybe_unused]] const compat::Locked locked(dict.get());
  std::pair<PyObject*, std::string_view> previous;
  PyObject* member = nullptr;
  for (Py_ssize_t at = 0; PyDict_Next(dict.get(), &at, nullptr, &member) != 0;) {
    const PyFunctionObject* function = function_in(member);
    if (function == nullptr) continue;
    const std::string_view owner = before_last(view_of(code_of(function)->co_qualname), '.');
    const std::pair place(function->func_globals, owner);
    if (std::exchange(previous, place) == place) continue;
    // A method may be borrowed from another class. A factory, though, often renames what it makes.
    const bool from_factory =
        owner.find(kLocals) != std::string_view::npos && !owner.ends_with(kLocals);
    if (!from_factory && last_part(owner) != last_part(type->tp_name)) continue;
    for (const std::string& module : module_names(function->func_globals)) {
      add(found, module + "." + std::string(owner));
    }
  }
}

std::string module_of(PyTypeObject* type) {
  std::string module = utf8_of(item_of(own_dict(type), names().module));
  if (module.empty()) module = before_last(type->tp_name, '.');
  return module;
}

std::string_view package_of(std::string_view name) { return name.substr(0, name.find('.')); }

}  // namespace

std::string qualified_name(PyTypeObject* type) {
  if (own_dict(type) == nullptr) return std::string(last_part(type->tp_name));
  return utf8_of(reinterpret_cast<PyHeapTypeObject*>(type)->ht_qualname);
}

std::string display_name(PyTypeObject* type) {
  const std::string module = module_of(type);
  if (!module.empty()) return module + "." + qualified_name(type);
  // A proxy's `__module__` may be a property.
  std::vector<std::string> defined;
  add_defined_names(type, defined);
  return defined.empty() ? "builtins." + qualified_name(type) : defined.front();
}

std::vector<std::string> module_names(PyObject* globals) {
  std::vector<std::string> found;
  std::string name = utf8_of(item_of(globals, names().name));
  if (is_main(name)) {
    static PyObject* const spec_key = intern("__spec__");
    static PyObject* const name_key = intern("name");
    if (PyObject* spec = item_of(globals, spec_key); spec != nullptr && spec != Py_None) {
      std::string run_as = utf8_of(plain_attribute(spec, name_key).get());
      if (!run_as.empty() && !is_main(run_as)) add(found, std::move(run_as));
    }
    add_script_names(view_of(item_of(globals, names().file)), found);
    name = "__main__";
  }
  if (!name.empty()) add(found, name);
  add_name_within_namespace(name, view_of(item_of(globals, names().file)), found);
  return found;
}

std::vector<std::string> type_names(PyTypeObject* type) {
  std::vector<std::string> found;
  add_defined_names(type, found);
  PyObject* module = item_of(own_dict(type), names().module);
  if (is_main(view_of(module)) || view_of(module).find('.') != std::string_view::npos) {
    for (const std::string& script : module_names(module_globals(module))) {
      add(found, script + "." + qualified_name(type));
    }
  }
  add(found, display_name(type));
  return found;
}

bool leads_to(std::string_view dotted, PyTypeObject* type) {
  const std::string suffix = "." + qualified_name(type);
  if (!dotted.ends_with(suffix)) return false;
  // A module often swaps a class that was scanned for a native one from elsewhere.
  if (PyType_HasFeature(type, Py_TPFLAGS_IMMUTABLETYPE) != 0 &&
      package_of(dotted) != package_of(module_of(type))) {
    return false;
  }
  const size_t module_size = dotted.size() - suffix.size();
  PyObject* scope = module_globals(str_of(dotted.substr(0, module_size)).get());
  for (std::string_view rest = dotted.substr(module_size + 1);;) {
    const std::string_view part = package_of(rest);
    PyObject* found = item_of(scope, str_of(part).get());
    if (found == nullptr || !PyType_Check(found)) return false;
    if (part.size() == rest.size()) return found == as_object(type);
    scope = own_dict(reinterpret_cast<PyTypeObject*>(found));
    rest.remove_prefix(part.size() + 1);
  }
}

std::string definition_of(PyTypeObject* type) {
  if (const auto* function = as_function(item_of(own_dict(type), names().repr))) {
    const PyCodeObject* code = code_of(function);
    const std::string_view module = view_of(item_of(function->func_globals, names().name));
    if (module == module_of(type) && !view_of(code->co_filename).starts_with('<')) {
      return utf8_of(code->co_filename) + ":" + std::to_string(code->co_firstlineno);
    }
  }
  return utf8_of(item_of(module_globals(str_of(module_of(type)).get()), names().file));
}

}  // namespace reprlint::native
