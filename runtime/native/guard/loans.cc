#include "runtime/native/guard/loans.h"

#include <algorithm>

#include "runtime/native/guard/policy.h"
#include "runtime/native/guard/stop.h"

namespace reprlint::native {
namespace {

// Calls the method as the lock's native class has it, whatever a subclass does.
Ref call_on_lock(PyObject* name, const Arguments& arguments) {
  PyObject* method = nullptr;
  for (PyTypeObject* type = Py_TYPE(arguments[0]); type != nullptr; type = type->tp_base) {
    method = _PyType_Lookup(type, name);
    if (method != nullptr && Py_IS_TYPE(method, &PyMethodDescr_Type)) break;
  }
  if (method == nullptr) return Ref(PyErr_Format(PyExc_TypeError, "expected a lock"));
  return invoke(method, arguments);
}

PyObject* release(PyObject* lock) {
  static PyObject* const name = intern("release");
  return call_on_lock(name, {lock}).release();
}

}  // namespace

// No other thread runs between this trial and the repr's own call.
bool Loans::take_lock(const Arguments& arguments) {
  PyObject* lock = arguments[0];
  static PyObject* const acquire = intern("acquire");
  if (or_raise(call_on_lock(acquire, {lock, Py_False}).release()).get() != Py_True) return false;
  or_raise(release(lock));
  // `acquire(False, timeout=1)` raises, and must leave no loan.
  if (arguments.values.size() > 1) {
    if (or_raise(call_on_lock(acquire, arguments).release()).get() != Py_True) return false;
    or_raise(release(lock));
  }
  locks_.push_back(Ref::borrow(lock));
  return true;
}

bool Loans::release_lock(PyObject* lock) {
  const auto found = std::ranges::find(locks_, lock, &Ref::get);
  if (found == locks_.end()) return false;
  locks_.erase(found);
  return true;
}

void Loans::copy_context() {
  if (context_) return;
  Ref copy = or_raise(PyContext_CopyCurrent());
  if (PyContext_Enter(copy.get()) != 0) throw Raised();
  context_ = std::move(copy);
}

void Loans::give_back() {
  for (; !locks_.empty(); locks_.pop_back()) {
    if (!Ref(release(locks_.back().get()))) PyErr_Clear();
  }
  if (context_ && PyContext_Exit(context_.get()) != 0) PyErr_Clear();
  context_ = Ref();
  has_decimal_context_ = false;
}

}  // namespace reprlint::native
