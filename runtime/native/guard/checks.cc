#include "runtime/native/guard/checks.h"

#include <algorithm>
#include <vector>

#include "runtime/native/guard/evaluate.h"
#include "runtime/native/guard/policy.h"
#include "runtime/native/guard/stop.h"
#include "runtime/native/python/steps.h"

namespace reprlint::native {
namespace {

struct Check {
  PyObject base;
  Step step;
  bool is_rehearsal;
};

constinit PyTypeObject* check_type = nullptr;

// The interpreter keeps its stack pointer to itself, but the check is on top of the stack.
std::span<compat::Slot> operands_of(const PyObject* check, const Step& step, Frame* frame) {
  if (step.count == 0) return {};
  compat::Slot* top = &frame->localsplus[0] + compat::code_of(frame)->co_nlocalsplus;
  while (compat::untag(*top) != check) ++top;
  return {top - step.skip - step.count, static_cast<size_t>(step.count)};
}

[[gnu::noinline]] PyObject* rehearse(PyObject* self, const Step& step, Frame* frame) {
  const std::span operands = operands_of(self, step, frame);
  const compat::Slot* bottom = &frame->localsplus[0] + compat::code_of(frame)->co_nlocalsplus;
  const auto nulls =
      std::ranges::count(operands, nullptr, [](compat::Slot slot) { return compat::untag(slot); });
  const bool is_call = step.kind == Step::Kind::kCall || step.kind == Step::Kind::kCallStar;
  if (operands.empty() || (operands.data() >= bottom && nulls <= (is_call && step.count > 1))) {
    return Py_NewRef(Py_None);
  }
  return PyErr_Format(PyExc_SystemError, "a check has missed its operands");
}

PyObject* run_check(PyObject* self) {
  const Check& check = *reinterpret_cast<Check*>(self);
  PyThreadState* thread = PyThreadState_Get();
  Frame* frame = compat::running_frame(thread);
  if (check.is_rehearsal) return rehearse(self, check.step, frame);
  // Outside the guard this is a generator that some repr left behind, and it must do no more.
  Watch* watch = watches().find(thread);
  if (watch == nullptr || watch->mode != Mode::kChecked || watch->stopped) {
    PyErr_SetNone(cut_exception());
    return nullptr;
  }
  return take_step(*watch, [&] {
    take_up(*watch);
    spend(*watch, 1);
    judge(*watch, check.step, frame, operands_of(self, check.step, frame));
    return Ref::borrow(Py_None);
  });
}

Ref check_for(const Step& step, bool is_rehearsal) {
  if (step.kind == Step::Kind::kNone) return {};
  auto* check = PyObject_New(Check, check_type);
  if (check == nullptr) throw std::bad_alloc();
  check->step = step;
  check->is_rehearsal = is_rehearsal;
  return Ref(as_object(check));
}

}  // namespace

bool prepare_checks() {
  PyType_Slot slots[] = {{Py_nb_negative, reinterpret_cast<void*>(run_check)}, {}};
  PyType_Spec spec{"reprlint._native.Check", sizeof(Check), 0,
                   Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
  check_type = reinterpret_cast<PyTypeObject*>(PyType_FromSpec(&spec));
  return check_type != nullptr;
}

Ref checked_copy(PyCodeObject* code, bool is_rehearsal) {
  const std::vector<Instruction> instructions = instructions_of(code);
  std::vector<Checks> checks;
  checks.reserve(instructions.size());
  for (const Instruction& instruction : instructions) {
    checks.push_back({check_for(step_of(code, instruction), is_rehearsal),
                      check_for(step_after(code, instruction), is_rehearsal)});
  }
  return with_checks(code, instructions, checks);
}

}  // namespace reprlint::native
