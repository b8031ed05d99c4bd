#pragma once

#include <cstdint>

#include "runtime/native/catalog/catalog.h"
#include "runtime/native/python/frames.h"
#include "runtime/native/types/exclusions.h"

namespace reprlint::native {

enum class Role : std::uint8_t {
  kOrdinary,
  kFormatter,       // `__repr__`, `__str__`, `__format__`
  kGivesItems,      // `__iter__` and the like, from whose result native code draws
  kContextManager,  // `__enter__`, `__exit__`
  kFinalizer,       // `__del__`
  kImport,          // importlib's entry for a module that may be new
  kImportLock,      // its wait for a module that another thread is importing
  kShowsWarning,
  kTrusted,  // by the catalog, whoever calls it
};

// What we know of a code object. It is freed along with that object.
struct CodeRecord {
  unsigned generation = 0;  // of the exclusions
  Role role = Role::kOrdinary;
  NamedBarrier barrier;
  catalog::Libraries libraries = 0;  // the trusted ones that it is part of
  bool is_standard = false;          // part of the standard library
  bool is_copy = false;              // it is itself a checked copy
  Ref copy;                          // made when it is first needed
};

// None of these runs Python code. They throw std::bad_alloc.
CodeRecord& record_of(const Frame* frame);
void mark_as_copy(PyCodeObject* code);
bool is_checked_copy(PyCodeObject* code);

// The trusted libraries that a module is part of.
catalog::Libraries libraries_of(std::string_view module);

// Gives the frame a function like its own, but with this code and these globals. Throws Raised.
void refit(Frame* frame, PyCodeObject* code, PyObject* globals);

}  // namespace reprlint::native
