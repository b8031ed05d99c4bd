#pragma once

#include <cstdint>
#include <vector>

#include "runtime/native/python/object.h"

namespace reprlint::native {

// Which repr a type has, among those that we can write ourselves. A subclass that does not replace
// its base's repr has the base's shape.
enum class Shape : std::uint8_t {
  kForeign,    // any other: it runs under the guard
  kGenerated,  // likewise, unless it is too long: then its fields are written as a dataclass's are
  kInert,      // native, short, and runs no other code
  kObject,     // `object.__repr__`
  kFunction,
  kClass,
  kInt,
  kFloat,
  kStr,
  kBytes,
  kByteArray,
  kArray,
  kList,
  kTuple,
  kDict,
  kFrozenDict,
  kSet,
  kDeque,
  kDefaultDict,
  kOrderedDict,
  kCounter,
  kChainMap,
  kDictView,
  kOrderedView,
  kMappingProxy,
  kReprOfField,  // `return repr(self.data)`, as in UserList
  kField,        // `return self.name`
  kNamedTuple,
  kDataclass,
  kNamespace,
  kException,
  kPartial,
  kMethod,
  kSlice,
  kWeakref,
  kModule,
};

struct Layout {
  Shape shape = Shape::kForeign;
  Ref fields;  // a tuple of names for a named tuple, a dataclass or the like; one name for the two
               // Fields
  Ref code;    // for those two, what that was read from: a reloader may swap a function's code
};

// Runs no Python code and imports nothing.
Layout layout_of(PyTypeObject* type);

}  // namespace reprlint::native
