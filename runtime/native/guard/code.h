#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/native/catalog/catalog.h"
#include "runtime/native/python/frames.h"
#include "runtime/native/python/handlers.h"
#include "runtime/native/python/sites.h"
#include "runtime/native/types/exclusions.h"

namespace reprlint::native {

enum class Role : std::uint8_t {
  kOrdinary,
  kFormatter,     // `__repr__`, `__str__`, `__format__`
  kFormatHelper,  // `__repr_args__` and the like, and comprehensions
  kGetattr,       // `__getattr__`, `__getattribute__`
  kInit,
  kEnter,
  kExit,
  kCachedProperty,  // such a descriptor's `__get__`
  kFinalizer,       // `__del__`
  kImport,          // importlib's entry for a module that may be new
  kImportLock,      // its wait for a module that is still being imported
  kBarrier,
};

// What we know of a code object. It is freed along with that object.
struct CodeRecord {
  unsigned generation = 0;  // of the exclusions
  Role role = Role::kOrdinary;
  std::optional<catalog::Owner> owner;  // the standard library's helpers have their caller's
  bool loops = false;
  std::vector<Site> sites;
  NamedBarrier barrier;
  Bytecode bytecode;
  std::optional<HandlerLines> handlers;  // read only once a repr is in trouble
};

// Neither runs Python code. Both throw std::bad_alloc.
CodeRecord& record_of(const Frame* frame);
const HandlerLines& handlers_of(const Frame* frame);

// Whether the running frame is at one of these lines.
bool is_at(Frame* frame, const std::vector<int>& lines);

}  // namespace reprlint::native
