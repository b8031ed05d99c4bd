#pragma once

#include <cstdint>

#include "runtime/native/python/object.h"

// A proxy takes a value's place, on a frame's stack or among a native's arguments. Whatever native
// code then does to it, be that a call, a lookup, a store or a draw, comes back to the policy.
namespace reprlint::native {

// What is to be made of the values that native code gets from a proxy.
enum class Gives : std::uint8_t {
  kValues,
  kValuesForText,  // `"%(name)s" % proxy`
  kProxies,        // `"{0.name[1]}".format(proxy)`
  kItems,          // `list(proxy)`
  kItemsToRead,    // `sorted(proxy)`
  kItemsToDraw,    // `dict(proxy)`
};

// Once, before any other use. False, with an exception set, on failure.
bool prepare_proxies();

// Throws Raised.
Ref proxy_for(PyObject* value, Gives gives = Gives::kValues);

bool is_proxy(const PyObject* value);

// Borrowed.
PyObject* behind_proxy(PyObject* proxy);

}  // namespace reprlint::native
