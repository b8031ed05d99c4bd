#pragma once

#include <string>

#include "runtime/native/catalog/catalog.h"
#include "runtime/native/python/object.h"
#include "runtime/native/reason.h"

// Finds a native function in the catalog. Nothing here runs Python code.
namespace reprlint::native {

// It lives for good.
struct Native {
  std::string name;                        // as the catalog spells it
  const catalog::Native* entry = nullptr;  // null if the catalog has none
  PyTypeObject* owner = nullptr;           // the class of a method or a constructor
  PyObject* unbound = nullptr;             // for a builtin method, what takes its receiver first
  bool takes_receiver = false;

  bool is_refused() const { return entry == nullptr || entry->use == catalog::Use::kRefused; }
  Why why() const {
    const bool has_words = entry != nullptr && !entry->does.empty();
    return {Reason::kBarrier, has_words ? std::string(entry->does) : name, name};
  }

  // Whether a list has `!name barrier` for it.
  bool is_lifted() const;
};

// Whether this is a function or a method, bound or not, that is written in C or compiled to it.
bool is_native_function(PyObject* callable);

// For such a function, or for a native class, which stands for its constructor.
const Native& native_of(PyObject* callable);

}  // namespace reprlint::native
