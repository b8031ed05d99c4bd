#include "runtime/native/guard/nested.h"

#include <algorithm>

#include "runtime/native/guard/conditions.h"
#include "runtime/native/guard/stop.h"
#include "runtime/native/journal/journal.h"
#include "runtime/native/python/stack.h"
#include "runtime/native/types/placeholder.h"

namespace reprlint::native {
namespace {

// Whether the frame runs the `__repr__`, `__str__` or `__format__` of `self`, by whatever name.
bool is_formatter_of(const Frame* frame, PyObject* self) {
  const auto is_frames = [&](PyObject* name) {
    return _PyType_Lookup(Py_TYPE(self), name) == compat::function_of(frame);
  };
  return is_frames(names().repr) || is_frames(names().str) || is_frames(names().format);
}

// Whether the frame assigns to an attribute, item or global outside its handlers.
bool stores(const Frame* frame) {
  const std::vector<int>& handlers = handlers_of(frame).all;
  return std::ranges::any_of(record_of(frame).bytecode.instructions, [&](const Instruction& at) {
    return (at.op == Op::kStoreAttribute || at.op == Op::kStoreItem || at.op == Op::kStoreGlobal) &&
           !std::ranges::binary_search(handlers,
                                       compat::line_at(compat::code_of(frame), at.offset));
  });
}

// Anything but a function in the class, such as a cache, may keep a formatter's result.
bool is_wrapped_formatter(const Frame* frame) {
  PyObject* self = argument_of(frame, 0);
  return record_of(frame).role == Role::kFormatter && self != nullptr &&
         as_function(_PyType_Lookup(Py_TYPE(self), compat::code_of(frame)->co_name)) == nullptr;
}

// Whether a placeholder handed to this running frame ends up in the repr's text, and nowhere else.
bool only_formats(Frame* frame) {
  if (is_machinery(view_of(compat::code_of(frame)->co_filename))) return true;
  if (stores(frame) || is_at(frame, handlers_of(frame).all)) return false;
  const Role role = record_of(frame).role;
  if (role == Role::kFormatHelper) return true;
  PyObject* self = argument_of(frame, 0);
  if (self == nullptr) return false;
  return role == Role::kFormatter ? !is_wrapped_formatter(frame) : is_formatter_of(frame, self);
}

// Whether this running frame shows signs of keeping what it is handed.
bool keeps_results(const Watch& watch, const Frame* frame) {
  const CodeRecord& code = record_of(frame);
  return code.role == Role::kCachedProperty || is_wrapped_formatter(frame) ||
         watch.changes.may_keep(frame, code.sites);
}

}  // namespace

// A placeholder that the program kept would be a lie, so the outer repr is stopped instead unless
// its frames plainly do nothing but format. Where that is not clean either, the listed repr is the
// greater risk, unless one of those frames does look like a cache.
Nested meet_nested(Watch& watch, Frame* frame, Role role) {
  PyObject* self = argument_of(frame, 0);
  if (self == nullptr) return {};
  TypeRecord& record = record_of(Py_TYPE(self));
  if (!record.listed || (role != Role::kFormatter && !is_formatter_of(frame, self))) return {};
  const Pin pin(record);
  const Why why = listed_why(self, record, /*is_guarded=*/!watch.changes.has_lost_track());
  if (!why) {
    watch.task.is_suspect = watch.task.is_suspect || record.is_suspect;
    return {};
  }

  if (watch.any_caller([](Frame* caller) { return !only_formats(caller); })) {
    const Why outer{Reason::kNested, record.name, why.cause};
    if (watch.any_caller([&watch](Frame* caller) { return keeps_results(watch, caller); })) {
      return {.is_stopped = meet_barrier(watch, outer, frame)};
    }
    if (stop_if_clean(watch, outer, frame)) return {.is_stopped = true};
  }
  journal::hid(record, why);
  std::string facts;
  if (watch.task.shows_fields) add_stored_fields(self, record, facts);
  Ref answer = str_of(placeholder(self, record, why, facts));
  if (!answer) throw std::bad_alloc();
  return {std::move(answer)};
}

}  // namespace reprlint::native
