#pragma once

#include <cstdint>
#include <vector>

#include "runtime/native/python/instructions.h"

// The places at which a function may change an object, and how to find that object from outside.
namespace reprlint::native {

// An object, named by where the function gets it: `self.pool`, `REGISTRY["a"]`, `Row()`.
struct Place {
  enum class Root : std::uint8_t { kUnknown, kNew, kConstant, kLocal, kGlobal, kNothing };
  struct Step {
    PyObject* key = nullptr;  // borrowed from the code, like every object here
    bool is_item = false;
    friend bool operator==(const Step&, const Step&) = default;
  };

  Root root = Root::kUnknown;
  int local = 0;               // in a Site: an argument or a free variable
  PyObject* object = nullptr;  // the global's name, or the constant
  std::vector<Step> path;
  bool is_result = false;      // of calling what the rest names
  bool through_super = false;  // so the object's own methods are passed over

  friend bool operator==(const Place&, const Place&) = default;
};

struct Site {
  enum class Kind : std::uint8_t {
    kAttribute,  // `place.name = ...`
    kGlobal,     // `name = ...`
    kCell,       // `nonlocal`; the place is the variable
    kItem,       // `place[...] = ...`
    kMethod,     // `place.name(...)`, by a name that containers use for a change
    kStream,     // likewise, for streams
    kFunction,   // `setattr(place, ...)`
    kUpdate,     // `place += ...`
    kDraw,       // `for ... in place`
  };

  Kind kind = Kind::kAttribute;
  Place place;
  PyObject* name = nullptr;
  PyObject* constant = nullptr;  // what is stored, if it is one
  int passed_at = 0;  // it may have run once the frame has reached this offset, and not before
};

// Sites on objects that the function has just made are left out. Throws std::bad_alloc.
std::vector<Site> sites_of(PyCodeObject* code, const Bytecode& bytecode);

}  // namespace reprlint::native
