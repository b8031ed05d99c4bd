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

// Adds " name=value" for a few of the fields that the object stores, secrets aside. Without
// the setting `stored_fields`, a value that is not None, a boolean or a key is only outlined.
void add_stored_fields(PyObject* object, TypeRecord& record, std::string& facts);

// For a key, or a tuple of them, that came from the object under some other name. Text may be a
// secret whatever it is called, and so may anything that is stored in a field that is withheld.
bool may_be_secret(PyObject* object, TypeRecord& record, PyObject* value);

}  // namespace reprlint::native
