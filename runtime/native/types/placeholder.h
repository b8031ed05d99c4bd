#pragma once

#include <string>
#include <string_view>

#include "runtime/native/reason.h"
#include "runtime/native/types/record.h"

// The text that stands for a hidden value. Nothing here runs Python code.
namespace reprlint::native {

// "<shop.Order (barrier, runs a query) id=7 at 0x7f3b>", where `facts` is " id=7".
std::string placeholder(const PyObject* object, const TypeRecord& record, const Why& why,
                        std::string_view facts = {});

// Adds a number, a short string or a short row of those as `repr()` would, a longer string in part.
// False, adding nothing, for any other value.
bool add_brief(PyObject* value, std::string& out);

// Adds " name=value" for a few of the fields that the object stores, secrets aside.
void add_stored_fields(PyObject* object, TypeRecord& record, std::string& facts);

// Whether `value`, or an item of it, is what the object stores in a field that may not be shown.
bool is_secret_of(PyObject* object, TypeRecord& record, PyObject* value);

}  // namespace reprlint::native
