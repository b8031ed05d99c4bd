#include "runtime/native/guard/code.h"

#include <algorithm>
#include <memory>
#include <new>
#include <string_view>

#include "runtime/native/types/exclusions.h"

namespace reprlint::native {
namespace {

Role role_of(const PyCodeObject* code) {
  const std::string_view name = view_of(code->co_name);
  if (name == "__repr__" || name == "__str__" || name == "__format__") return Role::kFormatter;
  if (name.starts_with("__repr") || name == "<genexpr>" || name == "<listcomp>" ||
      name == "<dictcomp>" || name == "<setcomp>") {
    return Role::kFormatHelper;
  }
  if (name == "__getattr__" || name == "__getattribute__") return Role::kGetattr;
  if (name == "__enter__" || name == "__exit__") return Role::kContext;
  if (name == "__del__") return Role::kFinalizer;
  if (is_importlib(view_of(code->co_filename))) {
    if (name == "_find_and_load") return Role::kImport;
    if (name == "_lock_unlock_module") return Role::kImportLock;
  }
  return Role::kOrdinary;
}

void free_record(void* record) { delete static_cast<CodeRecord*>(record); }

[[gnu::noinline]] CodeRecord& refresh(const Frame* frame, Py_ssize_t slot, CodeRecord* record) {
  PyCodeObject* code = compat::code_of(frame);
  if (record == nullptr) {
    auto made = std::make_unique<CodeRecord>();
    made->iterated = iterated_attributes(code);
    if (slot < 0 || compat::kSetCodeSlot(as_object(code), slot, made.get()) != 0) {
      PyErr_Clear();
      throw std::bad_alloc();
    }
    record = made.release();
  }
  record->barrier = exclusions().barrier_name(code, frame->f_globals);
  record->role = record->barrier.empty() ? role_of(code) : Role::kBarrier;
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

const Body& body_of(const Frame* frame) {
  CodeRecord& record = record_of(frame);
  if (!record.body) record.body = read_body(compat::code_of(frame));
  return *record.body;
}

bool is_in_handler(Frame* frame) {
  const std::vector<int>& lines = body_of(frame).handler_lines;
  return !lines.empty() && std::ranges::binary_search(lines, compat::line_of(frame));
}

}  // namespace reprlint::native
