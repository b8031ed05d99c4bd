#include "runtime/native/guard/code.h"

#include <memory>
#include <new>
#include <string>
#include <string_view>

#include "runtime/native/guard/stop.h"

namespace reprlint::native {
namespace {

std::string_view package_in(std::string_view module) { return module.substr(0, module.find('.')); }

Role role_of(const PyCodeObject* code, std::string_view full_name) {
  const std::string_view name = view_of(code->co_name);
  if (catalog::Words{"__repr__ __str__ __format__"}.has(name)) return Role::kFormatter;
  if (catalog::Words{"__iter__ __reversed__ items keys"}.has(name)) return Role::kGivesItems;
  if (name == "__enter__" || name == "__exit__") return Role::kContextManager;
  if (name == "__del__") return Role::kFinalizer;
  if (is_importlib(view_of(code->co_filename))) {
    if (name == "_find_and_load") return Role::kImport;
    if (name == "_lock_unlock_module") return Role::kImportLock;
  }
  if (catalog::has(catalog::kWarningPrinters, full_name)) return Role::kShowsWarning;
  return catalog::has(catalog::kTrustedFunctions, full_name) ? Role::kTrusted : Role::kOrdinary;
}

bool is_in_standard_library(std::string_view module) {
  PyObject* packages = PySys_GetObject("stdlib_module_names");
  const Ref name = str_of(package_in(module));
  return name && packages != nullptr && PyFrozenSet_CheckExact(packages) &&
         PySet_Contains(packages, name.get()) == 1;
}

Py_ssize_t record_slot() {
  static const Py_ssize_t slot =
      compat::kNewCodeSlot([](void* record) { delete static_cast<CodeRecord*>(record); });
  return slot;
}

CodeRecord* stored_record(PyCodeObject* code) {
  void* found = nullptr;
  if (record_slot() >= 0) compat::kGetCodeSlot(as_object(code), record_slot(), &found);
  return static_cast<CodeRecord*>(found);
}

CodeRecord& add_record(PyCodeObject* code) {
  auto made = std::make_unique<CodeRecord>();
  if (record_slot() < 0 || compat::kSetCodeSlot(as_object(code), record_slot(), made.get()) != 0) {
    PyErr_Clear();
    throw std::bad_alloc();
  }
  return *made.release();
}

[[gnu::noinline]] CodeRecord& refresh(const Frame* frame, CodeRecord* known) {
  PyCodeObject* code = compat::code_of(frame);
  CodeRecord& record = known != nullptr ? *known : add_record(code);
  const std::string module = utf8_of(item_of(frame->f_globals, names().name));
  record.barrier = exclusions().barrier_of(as_function(compat::function_of(frame)));
  record.role = role_of(code, module + "." + utf8_of(code->co_qualname));
  record.libraries = libraries_of(module);
  record.is_standard = is_in_standard_library(module);
  record.generation = exclusions().generation();
  return record;
}

}  // namespace

CodeRecord& record_of(const Frame* frame) {
  CodeRecord* record = stored_record(compat::code_of(frame));
  if (record != nullptr && record->generation == exclusions().generation()) return *record;
  return refresh(frame, record);
}

void mark_as_copy(PyCodeObject* code) { add_record(code).is_copy = true; }

bool is_checked_copy(PyCodeObject* code) {
  const CodeRecord* record = stored_record(code);
  return record != nullptr && record->is_copy;
}

catalog::Libraries libraries_of(std::string_view module) {
  catalog::Libraries libraries = 0;
  for (const catalog::Trusted& library : catalog::kTrusted) {
    if (library.packages.has(package_in(module))) libraries |= catalog::bit_of(library);
  }
  return libraries;
}

// A frame only borrows its globals, from its function. A generator is made from that function too.
void refit(Frame* frame, PyCodeObject* code, PyObject* globals) {
  const Ref made = or_raise(PyFunction_New(as_object(code), globals));
  PyFunctionObject* function = as_function(made.get());
  const PyFunctionObject* old = as_function(compat::function_of(frame));
  for (const auto field : {&PyFunctionObject::func_closure, &PyFunctionObject::func_builtins,
                           &PyFunctionObject::func_name, &PyFunctionObject::func_qualname}) {
    Py_XDECREF(std::exchange(function->*field, Py_XNewRef(old->*field)));
  }
  frame->f_globals = globals;
  compat::set_function(frame, made.get());
}

}  // namespace reprlint::native
