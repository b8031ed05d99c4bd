#include "runtime/native/guard/helpers.h"

namespace reprlint::native {
namespace {

constinit PyObject* helpers = nullptr;

}  // namespace

bool use_helpers(PyObject* globals) {
  if (helpers == nullptr) helpers = PyDict_New();
  return helpers != nullptr && PyDict_Update(helpers, globals) == 0;
}

PyObject* helper_named(std::string_view name) {
  const Ref key = str_of(name);
  PyObject* helper = item_of(helpers, key.get());
  if (helper != nullptr) return helper;
  PyErr_SetObject(PyExc_NameError, key.get());
  throw Raised();
}

Ref ask_helper(Watch& watch, std::string_view name, const Arguments& arguments) {
  const Exemption exemption(watch);
  return or_raise(invoke(helper_named(name), arguments).release());
}

}  // namespace reprlint::native
