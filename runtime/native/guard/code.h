#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/native/python/bytecode.h"
#include "runtime/native/python/frames.h"

namespace reprlint::native {

enum class Role : std::uint8_t {
  kOrdinary,
  kFormatter,     // `__repr__`, `__str__`, `__format__`
  kFormatHelper,  // `__repr_args__` and the like, and comprehensions
  kGetattr,       // `__getattr__`, `__getattribute__`
  kContext,       // `__enter__`, `__exit__`
  kFinalizer,     // `__del__`
  kImport,        // importlib's entry for a module that may be new
  kImportLock,    // its wait for a module that is still being imported
  kBarrier,
};

// What we know of a code object. It is freed along with that object.
struct CodeRecord {
  Role role = Role::kOrdinary;
  unsigned generation = 0;          // of the exclusions
  std::string barrier;              // its name, if it is one
  std::vector<PyObject*> iterated;  // the attributes that it iterates over
  std::optional<Body> body;         // read only once a repr is in trouble
};

// Neither runs Python code. Both throw std::bad_alloc.
CodeRecord& record_of(const Frame* frame);
const Body& body_of(const Frame* frame);

// Whether the running frame is at one of its `handler_lines`.
bool is_in_handler(Frame* frame);

}  // namespace reprlint::native
