#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/platform/clock.h"
#include "common/platform/self.h"
#include "runtime/native/python/compat.h"

namespace reprlint::native {

// Drops the last reference, which may run a finalizer: see `call_python`.
void destroy(PyObject* object);

// An owned reference, or null.
class Ref {
 public:
  Ref() = default;
  explicit Ref(PyObject* owned) : object_(owned) {}
  static Ref borrow(PyObject* object) { return Ref(Py_XNewRef(object)); }

  Ref(const Ref& other) : object_(Py_XNewRef(other.object_)) {}
  Ref(Ref&& other) noexcept : object_(other.release()) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  [[gnu::always_inline]] ~Ref() {
    if (object_ == nullptr) return;
    if (compat::kFreeThreaded || Py_REFCNT(object_) == 1) {
      destroy(object_);
    } else {
      Py_DECREF(object_);
    }
  }

  explicit operator bool() const { return object_ != nullptr; }
  PyObject* get() const { return object_; }
  PyObject* release() { return std::exchange(object_, nullptr); }

 private:
  PyObject* object_ = nullptr;
};

// The process's one T, never destroyed: we are still called while the interpreter shuts down.
template <typename T>
[[gnu::always_inline]] inline T& immortal() {
  static T* const instance = new T;
  return *instance;
}

// Returns `call()`, a C call that may run Python code. Older interpreters end a daemon thread at
// exit by unwinding its stack, which would run our destructors without the GIL; it sleeps instead.
template <typename Call>
auto call_python(Call call) {
  struct ParkIfUnwound {
    bool returned = false;
    ~ParkIfUnwound() {
      if (!returned) os::park_thread();
    }
  } scope;
  const auto result = call();
  scope.returned = true;
  return result;
}

// Returns `wait()`, during which other threads run.
template <typename Wait>
auto without_gil(Wait wait) {
  return call_python([&wait] {
    PyThreadState* thread = PyEval_SaveThread();
    const auto result = wait();
    PyEval_RestoreThread(thread);
    return result;
  });
}

void nap_without_gil(os::Duration duration);

template <typename T>
PyObject* as_object(T* object) {
  return reinterpret_cast<PyObject*>(object);
}

inline PyFunctionObject* as_function(PyObject* object) {
  const bool is_function = object != nullptr && PyFunction_Check(object);
  return is_function ? reinterpret_cast<PyFunctionObject*>(object) : nullptr;
}

// A function that is written in Python, bound or not.
inline bool is_python_function(PyObject* object) {
  if (object != nullptr && PyMethod_Check(object)) object = PyMethod_GET_FUNCTION(object);
  return as_function(object) != nullptr;
}

// A value that holds no other, and never changes.
inline bool is_scalar(PyObject* value) {
  const PyTypeObject* type = Py_TYPE(value);
  return type == &PyUnicode_Type || type == &PyLong_Type || value == Py_None ||
         type == &PyBool_Type || type == &PyFloat_Type || type == &PyBytes_Type;
}

// What the value's class has under this name; borrowed, or null.
inline PyObject* class_attribute(PyObject* value, PyObject* name) {
  return _PyType_Lookup(Py_TYPE(value), name);
}

inline PyCodeObject* code_of(const PyFunctionObject* function) {
  return reinterpret_cast<PyCodeObject*>(function->func_code);
}

// The text of a str that is all ASCII.
inline std::string_view ascii_of(PyObject* text) {
  return {static_cast<const char*>(PyUnicode_DATA(text)),
          static_cast<size_t>(PyUnicode_GET_LENGTH(text))};
}

// Of a tuple or a list; borrowed.
inline std::span<PyObject* const> items_of(PyObject* sequence) {
  return {PySequence_Fast_ITEMS(sequence), static_cast<size_t>(Py_SIZE(sequence))};
}

// None of the functions below runs Python code or leaves an exception set.

// A str's UTF-8, which lives as long as it does. Empty for anything else, or if it has surrogates.
std::string_view view_of(PyObject* text);

// A str's UTF-8, with any lone surrogate written as `\udXXX`. Empty for anything else.
std::string utf8_of(PyObject* text);

// A new str, in which invalid UTF-8 is replaced. Null if memory has run out.
Ref str_of(std::string_view text);

// An interned string, kept for good. Throws std::bad_alloc.
PyObject* intern(std::string_view text);

// The names in "a.b.c", interned likewise.
std::vector<PyObject*> attribute_path(std::string_view dotted);

// The length of a builtin string or container, or of its subclass's instance; else -1.
Py_ssize_t builtin_length(PyObject* value);

// `dict[key]`, borrowed; null if either is missing.
PyObject* item_of(PyObject* dict, PyObject* key);

// The globals of the imported module of this name, borrowed, or null.
PyObject* module_globals(PyObject* name);

// Whether the module's body has yet to finish.
bool is_being_imported(PyObject* module);

// What a class statement put in the class itself, borrowed; null for a static type.
inline PyObject* own_dict(PyTypeObject* type) {
  return PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE) != 0 ? type->tp_dict : nullptr;
}

// The object's nearest native base. Its slots are safe where a subclass's are not.
inline PyTypeObject* native_base(PyObject* object) {
  PyTypeObject* type = Py_TYPE(object);
  while (PyType_HasFeature(type, Py_TPFLAGS_IMMUTABLETYPE) == 0) type = type->tp_base;
  return type;
}

inline bool is_thread_local(PyObject* object) {
  return std::string_view(native_base(object)->tp_name) == "_thread._local";
}

// The instance's `__dict__`, borrowed, or null.
PyObject* instance_dict(PyObject* object);

// The value stored in the instance, in a slot or its `__dict__`. For a class, in it or a base.
Ref stored_attribute(PyObject* object, PyObject* name);

// What an ordinary lookup would give, if that is a stored value or a plain default in the class.
Ref plain_attribute(PyObject* object, PyObject* name);

// Names that are looked up often.
struct Names {
  PyObject* repr = intern("__repr__");
  PyObject* str = intern("__str__");
  PyObject* format = intern("__format__");
  PyObject* name = intern("__name__");
  PyObject* module = intern("__module__");
  PyObject* file = intern("__file__");
  PyObject* dict = intern("__dict__");
  PyObject* init = intern("__init__");
  PyObject* make = intern("__new__");
  PyObject* call = intern("__call__");
  PyObject* get = intern("__get__");
  PyObject* getattr = intern("__getattr__");
  PyObject* getattribute = intern("__getattribute__");
  PyObject* getitem = intern("__getitem__");
  PyObject* setitem = intern("__setitem__");
  PyObject* iter = intern("__iter__");
  PyObject* next = intern("__next__");
  PyObject* fget = intern("fget");
};

inline const Names& names() { return immortal<Names>(); }

}  // namespace reprlint::native
