#include "runtime/native/guard/code.h"

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <string_view>

#include "runtime/native/python/stack.h"

namespace reprlint::native {
namespace {

Role role_of(const PyCodeObject* code, std::string_view full_name) {
  const std::string_view name = view_of(code->co_name);
  if (name == "__repr__" || name == "__str__" || name == "__format__") return Role::kFormatter;
  if (name.starts_with("__repr") || name == "<genexpr>" || name == "<listcomp>" ||
      name == "<dictcomp>" || name == "<setcomp>") {
    return Role::kFormatHelper;
  }
  if (name == "__getattr__" || name == "__getattribute__") return Role::kGetattr;
  if (name == "__init__") return Role::kInit;
  if (name == "__enter__") return Role::kEnter;
  if (name == "__exit__") return Role::kExit;
  if (name == "__del__") return Role::kFinalizer;
  if (name == "__get__" && catalog::matches_any(catalog::kCachedProperties, full_name)) {
    return Role::kCachedProperty;
  }
  if (is_importlib(view_of(code->co_filename))) {
    if (name == "_find_and_load") return Role::kImport;
    if (name == "_lock_unlock_module") return Role::kImportLock;
  }
  return Role::kOrdinary;
}

bool is_in_standard_library(std::string_view package) {
  PyObject* packages = PySys_GetObject("stdlib_module_names");
  const Ref name = str_of(package);
  return name && packages != nullptr && PyFrozenSet_CheckExact(packages) &&
         PySet_Contains(packages, name.get()) == 1;
}

std::optional<catalog::Owner> owner_of(const PyCodeObject* code, std::string_view full_name,
                                       Role role) {
  const std::string_view file = view_of(code->co_filename);
  if (is_machinery(file) || catalog::matches_any(catalog::kPlainFunctions, full_name) ||
      catalog::matches_any(catalog::kPlainFiles, file)) {
    return catalog::kPlain;
  }
  const std::string_view package = full_name.substr(0, full_name.find('.'));
  const auto* known = std::ranges::find(catalog::kPackages, package);
  if (known != std::end(catalog::kPackages)) {
    return static_cast<catalog::Owner>(known - std::begin(catalog::kPackages));
  }
  if (role != Role::kFormatter && is_in_standard_library(package)) return std::nullopt;
  return catalog::kNobody;
}

void free_record(void* record) { delete static_cast<CodeRecord*>(record); }

[[gnu::noinline]] CodeRecord& refresh(const Frame* frame, Py_ssize_t slot, CodeRecord* record) {
  PyCodeObject* code = compat::code_of(frame);
  if (record == nullptr) {
    auto made = std::make_unique<CodeRecord>();
    made->bytecode = bytecode_of(code);
    made->sites = sites_of(code, made->bytecode);
    made->loops = std::ranges::any_of(made->bytecode.instructions, [](const Instruction& at) {
      return at.target >= 0 && at.target <= at.offset;
    });
    if (slot < 0 || compat::kSetCodeSlot(as_object(code), slot, made.get()) != 0) {
      PyErr_Clear();
      throw std::bad_alloc();
    }
    record = made.release();
  }
  const std::string full_name =
      utf8_of(item_of(frame->f_globals, names().name)) + "." + utf8_of(code->co_qualname);
  record->barrier = exclusions().barrier_of(as_function(compat::function_of(frame)));
  record->role = record->barrier ? Role::kBarrier : role_of(code, full_name);
  record->owner = owner_of(code, full_name, record->role);
  record->generation = exclusions().generation();
  return *record;
}

}  // namespace

CodeRecord& record_of(const Frame* frame) {
  static const Py_ssize_t slot = compat::kNewCodeSlot(free_record);
  void* found = nullptr;
  if (slot >= 0) compat::kGetCodeSlot(as_object(compat::code_of(frame)), slot, &found);
  auto* record = static_cast<CodeRecord*>(found);
  if (record != nullptr && record->generation == exclusions().generation()) return *record;
  return refresh(frame, slot, record);
}

const HandlerLines& handlers_of(const Frame* frame) {
  CodeRecord& record = record_of(frame);
  if (!record.handlers) record.handlers = handler_lines(compat::code_of(frame), record.bytecode);
  return *record.handlers;
}

bool is_at(Frame* frame, const std::vector<int>& lines) {
  return !lines.empty() && std::ranges::binary_search(lines, compat::line_of(frame));
}

}  // namespace reprlint::native
