#pragma once

#include <span>
#include <string_view>

#include "runtime/native/catalog/catalog.h"
#include "runtime/native/guard/watch.h"

// Makes native functions barriers.
//
// The C function in each one's method table is replaced by one that first asks whether any repr is
// running. That reaches every name for the function, however early it was bound, and stays for
// good.
namespace reprlint::native::natives {

// Covers the catalog's functions in the modules imported since the last call. Cheap if there are
// none. Runs no Python code.
void cover_new_modules();

// A call of one of them, whatever its convention. All is borrowed, and trivially destructible.
struct Call {
  const catalog::Barrier* barrier = nullptr;
  PyObject* self = nullptr;  // the module, for a function
  std::span<PyObject* const> positional;
  PyObject* keywords = nullptr;  // a dict; or a tuple of names, whose values follow `positional`
  PyObject* (*original)(const void* state) = nullptr;
  const void* state = nullptr;

  PyObject* pass() const { return original(state); }

  // The argument with this position or name, or null.
  PyObject* argument(size_t position, std::string_view name) const;
};

// Asks the object the barrier's `only_if`. Throws Interrupt.
bool is_due(Watch& watch, const catalog::Barrier& barrier, PyObject* object);

// Refuses the call or makes it, given that some thread is inside a repr.
PyObject* judge(const Call& call);

}  // namespace reprlint::native::natives
