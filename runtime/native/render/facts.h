#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/native/reason.h"
#include "runtime/native/types/record.h"

// What can be said about a value whose repr is not shown. A summary is read under the guard, so
// all three throw Interrupt. The record must be pinned.
namespace reprlint::native {

// The value's placeholder, with its summary or its stored fields.
std::string describe(PyObject* object, TypeRecord& record, const Why& why);

// False of an array that is on a device, or is still being computed.
bool is_at_hand(PyObject* object, TypeRecord& record);

// How many elements the value has, if its summary tells.
std::optional<std::int64_t> size_of(PyObject* object, TypeRecord& record);

}  // namespace reprlint::native
