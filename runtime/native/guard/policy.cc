// What the guard does at each instruction that could have an effect.

#include "runtime/native/guard/policy.h"

#include <algorithm>
#include <utility>

#include "runtime/native/guard/code.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/guard/proxy.h"

namespace reprlint::native {
namespace {

using compat::Slot;
using compat::untag;
using Slots = std::span<Slot>;

void substitute(Slot& slot, Ref other) {
  if (other && other.get() != untag(slot)) compat::put(slot, other.release());
}

void use_all(Watch& watch, Use use, Slots operands) {
  for (Slot& slot : operands) substitute(slot, prepare(watch, use, untag(slot)));
}

// The interpreter then hands the step back to us, to take as we see fit.
void intercept(Slot& slot) { substitute(slot, proxy_for(untag(slot))); }

// For an instruction that calls `method` with these operands.
void use_method(Watch& watch, PyObject* method, Slot& receiver, Slot* other = nullptr) {
  Arguments arguments{untag(receiver)};
  if (other != nullptr) arguments.values.push_back(Ref::borrow(untag(*other)));
  vet_method(watch, method, arguments);
  substitute(receiver, std::move(arguments.values[0]));
  if (other != nullptr) substitute(*other, std::move(arguments.values[1]));
}

void note_made(Watch& watch, Slot& slot) {
  PyObject* value = untag(slot);
  if (compat::is_owned(slot)) note_result(watch, value);
  // After `a += b`, `a` is still the object that it was.
  if (!watch.overlay.is_empty()) substitute(slot, Ref::borrow(watch.overlay.original_of(value)));
}

void note_start(Watch& watch, Frame* frame) {
  const PyCodeObject* code = compat::code_of(frame);
  for (int at = 0; at < code->co_nlocalsplus - code->co_nfreevars; ++at) {
    PyObject* value = compat::local_of(frame, at);
    if (value == nullptr || !compat::is_owned((&frame->localsplus[0])[at])) continue;
    if (PyCell_Check(value) && Py_REFCNT(value) == 1 && PyCell_GET(value) != nullptr) {
      note_result(watch, PyCell_GET(value));
    }
    note_result(watch, value);
  }
  // The namespace of `class Local:`, which only the frame and `__build_class__` have.
  PyObject* scope = frame->f_locals;
  if ((code->co_flags & CO_OPTIMIZED) == 0 && view_of(code->co_name) != "<module>" &&
      scope != nullptr && PyDict_CheckExact(scope) && PyDict_GET_SIZE(scope) == 0 &&
      Py_REFCNT(scope) == 2) {
    watch.overlay.adopt(scope);
  }
}

void judge_call(Watch& watch, Slots operands, bool is_next) {
  Slot& function = untag(operands[0]) != nullptr ? operands[0] : operands[1];
  watch.calls_directly = is_next && is_python_function(untag(function));
  if (!watch.calls_directly) intercept(function);
}

// Raising an exception sets its traceback, so `raise self.error` is a change.
void judge_raise(const Watch& watch, Slots operands) {
  const Ref error(operands.empty() ? PyErr_GetHandledException() : Py_NewRef(untag(operands[0])));
  if (error && PyExceptionInstance_Check(error.get()) && !is_new(watch, error.get())) {
    refuse({Reason::kBarrier, "raises a stored exception"});
  }
}

void judge_cell(Watch& watch, Slot& cell, bool stores) {
  if (stores && !is_new(watch, untag(cell))) {
    substitute(cell, Ref::borrow(twin_for_change(watch, untag(cell))));
  } else if (!watch.overlay.is_empty()) {
    substitute(cell, Ref::borrow(watch.overlay.twin_of(untag(cell))));
  }
}

void judge_scope(Watch& watch, PyObject* scope, bool stores) {
  if (scope == nullptr || is_new(watch, scope)) return;
  if (stores || watch.overlay.twin_of(scope) != nullptr) {
    refuse({Reason::kBarrier, "uses an older namespace"});
  }
}

void judge_item(Watch& watch, Slot& slot, bool stores) {
  PyObject* container = untag(slot);
  const bool is_dict = PyDict_CheckExact(container);
  if (stores) {
    if (!is_dict || !is_new(watch, container)) intercept(slot);
  } else if (is_dict || PyList_CheckExact(container) || PyTuple_CheckExact(container) ||
             is_scalar(container)) {
    if (!watch.overlay.is_empty()) substitute(slot, Ref::borrow(watch.overlay.twin_of(container)));
  } else if (PyObject* method = class_attribute(container, names().getitem)) {
    if (!is_python_function(method)) intercept(slot);
  }
}

// `"-" * 10**10`
void spend_on_repetition(Watch& watch, PyObject* sequence, PyObject* count) {
  const Py_ssize_t length = builtin_length(sequence);
  if (length <= 0 || !PyLong_Check(count)) return;
  const Py_ssize_t times = PyNumber_AsSsize_t(count, nullptr);
  if (times > watch.left.longest_text / length) refuse({Reason::kBudget});
}

void judge_operator(Watch& watch, const Step& step, Slots operands) {
  PyObject* left = untag(operands.front());
  PyObject* right = untag(operands.back());
  if (step.kind == Step::Kind::kMultiply) {
    spend_on_repetition(watch, left, right);
    spend_on_repetition(watch, right, left);
  }
  if (is_scalar(left) && is_scalar(right)) return;
  if (PyObject* update = step.name != nullptr ? class_attribute(left, step.name) : nullptr) {
    return use_method(watch, update, operands[0], &operands[1]);
  }
  if (step.kind == Step::Kind::kModulo && (PyUnicode_Check(left) || PyBytes_Check(left)) &&
      native_base(left) == Py_TYPE(left)) {
    // `"%(name)s" % vars(self)` formats only what it names.
    const bool names_keys = PyMapping_Check(right) != 0 && !PyTuple_Check(right) &&
                            (PyBytes_Check(left) || utf8_of(left).find("%(") != std::string::npos);
    return substitute(operands[1], names_keys ? proxy_for(right, Gives::kValuesForText)
                                              : prepare(watch, Use::kFormats, right));
  }
  // `table.keys() & rows` takes any iterable.
  const bool draws = PyDictViewSet_Check(left) || PyDictViewSet_Check(right);
  use_all(watch, draws ? Use::kSorts : Use::kReads, operands);
}

void judge_contains(Watch& watch, Slots operands) {
  static PyObject* const contains = intern("__contains__");
  if (PyObject* method = class_attribute(untag(operands[1]), contains)) {
    use_method(watch, method, operands[1], operands.data());
  } else {
    use_all(watch, Use::kSorts, operands.last(1));
  }
}

}  // namespace

void note_result(Watch& watch, PyObject* value) {
  if (Py_REFCNT(value) != 1) return;
  if (PyUnicode_Check(value) || PyBytes_Check(value)) spend_on_text(watch, builtin_length(value));
  if (PyTuple_CheckExact(value)) {  // `itertools.tee(rows)`
    constexpr size_t kMostItems = 8;
    const std::span items = items_of(value);
    for (PyObject* item : items.first(std::min(items.size(), kMostItems))) {
      if (!PyTuple_CheckExact(item)) note_result(watch, item);
    }
    return;
  }
  if (is_scalar(value) || is_new(watch, value)) return;
  watch.overlay.adopt(value);
  spend_on_items(watch, std::max<Py_ssize_t>(builtin_length(value), 0) / 4);
}

void judge(Watch& watch, const Step& step, Frame* frame, Slots operands) {
  static PyObject* const enter = intern("__enter__");
  using enum Step::Kind;
  PyObject* first = operands.empty() ? nullptr : untag(operands[0]);
  switch (step.kind) {
    case kNone:
    case kOther:
      return;
    case kUnknown:
      refuse({Reason::kBarrier, "takes an unknown step"});
    case kStarted:
      return note_start(watch, frame);
    case kMade:
      for (Slot& slot : operands) note_made(watch, slot);
      return;
    case kCaught:
      if (belongs_to_program(first)) throw Interrupt{Ref::borrow(first)};
      return watch.overlay.adopt(first);  // an older one cannot be raised
    case kCallStar:
      use_all(watch, Use::kDraws, operands.last(1));
      // Unpacking anything else may run Python code first.
      return judge_call(
          watch, operands,
          PyTuple_CheckExact(untag(operands.back())) || PyList_CheckExact(untag(operands.back())));
    case kCall:
      return judge_call(watch, operands, /*is_next=*/true);
    case kEnter:
      return use_method(watch, class_attribute(first, enter), operands[0]);
    case kRaise:
      return judge_raise(watch, operands);
    case kLoadAttribute:
      if (!is_plain_load(watch, first, step.name)) intercept(operands[0]);
      return;
    case kLoadInherited:
      return check_inherited(watch, first, step.name);
    case kStoreAttribute:
      if (!is_plain_store(watch, first, step.name)) intercept(operands[0]);
      return;
    case kStoreGlobal:
      if (!is_new(watch, frame->f_globals)) twin_for_change(watch, frame->f_globals);
      return;
    case kLoadName:
    case kStoreName:
      return judge_scope(watch, frame->f_locals, step.kind == kStoreName);
    case kLoadCell:
    case kStoreCell:
      return judge_cell(watch, (&frame->localsplus[0])[step.local], step.kind == kStoreCell);
    case kLoadItem:
    case kStoreItem:
      return judge_item(watch, operands[0], step.kind == kStoreItem);
    case kOperate:
    case kMultiply:
    case kModulo:
      return judge_operator(watch, step, operands);
    case kContains:
      return judge_contains(watch, operands);
    case kAdvance:
      if (watch.overlay.is_empty()) return;
      [[fallthrough]];
    case kTest:
      return use_all(watch, Use::kPeeks, operands);
    case kFormat:
      return use_all(watch, Use::kFormats, operands);
    case kIterate:
      return use_all(watch, Use::kWraps, operands);
    case kUnpack:
      return use_all(watch, Use::kDraws, operands);
    case kMatch:
      return use_all(watch, Use::kInspects, operands);
  }
}

}  // namespace reprlint::native
