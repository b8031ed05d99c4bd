#include "runtime/native/guard/loans.h"

#include <algorithm>

#include "runtime/native/guard/stop.h"

namespace reprlint::native {
namespace {

// Calls the method as the lock's native class has it, whatever a subclass does.
PyObject* call_on_lock(PyObject* lock, PyObject* name, PyObject* argument = nullptr) {
  PyObject* method = nullptr;
  for (PyTypeObject* type = Py_TYPE(lock); type != nullptr; type = type->tp_base) {
    method = _PyType_Lookup(type, name);
    if (method != nullptr && Py_IS_TYPE(method, &PyMethodDescr_Type)) break;
  }
  if (method == nullptr) return PyErr_Format(PyExc_TypeError, "expected a lock");
  return PyObject_CallFunctionObjArgs(method, lock, argument, nullptr);
}

PyObject* release(PyObject* lock) {
  static PyObject* const name = intern("release");
  return call_on_lock(lock, name);
}

}  // namespace

// No other thread runs between this trial and the repr's own call.
bool Loans::take_lock(PyObject* lock) {
  static PyObject* const acquire = intern("acquire");
  if (or_raise(call_on_lock(lock, acquire, Py_False)).get() != Py_True) return false;
  or_raise(release(lock));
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
