#pragma once

#include <span>
#include <vector>

#include "runtime/native/guard/stop.h"
#include "runtime/native/python/steps.h"
#include "runtime/native/types/natives.h"

// The one rule: a repr may change what it made. It never changes anything older, and a step that is
// not known to be harmless is refused before it runs.
//
// Every function here throws Refusal, or Raised for an ordinary Python exception. Each is called
// inside `take_step`.
namespace reprlint::native {

using catalog::Use;

// policy.cc: instructions.

// Lets the step go ahead, perhaps with something else in an operand's place.
void judge(Watch& watch, const Step& step, Frame* frame, std::span<compat::Slot> operands);

// For a value that has just been made, or returned, and to which the caller has one reference.
void note_result(Watch& watch, PyObject* value);

// calls.cc: calls.

// Positional ones, and then the values of `keywords`.
struct Arguments {
  std::vector<Ref> values;
  PyObject* keywords = nullptr;  // a tuple of names, borrowed

  Arguments(std::initializer_list<PyObject*> positional);
  Arguments(std::span<PyObject* const> all, PyObject* names);

  size_t positional() const {
    return values.size() - (keywords != nullptr ? static_cast<size_t>(Py_SIZE(keywords)) : 0);
  }
  PyObject* operator[](size_t at) const { return at < positional() ? values[at].get() : nullptr; }
  void prepend(PyObject* value) { values.insert(values.begin(), Ref::borrow(value)); }
  Ref take_first();
};

// As the interpreter would, but the result is null, with an exception set, if the call raised.
Ref call(Watch& watch, PyObject* callable, Arguments arguments);

// Likewise, for `method`, which was found in the class of `arguments[0]`.
Ref call_method(Watch& watch, PyObject* method, Arguments arguments);

// Makes the call as it is.
Ref invoke(PyObject* callable, const Arguments& arguments);

// Lets the native be called, perhaps with other arguments: twins, and proxies for its callbacks.
void vet(Watch& watch, const Native& native, Arguments& arguments);

// Likewise, for a special method that the interpreter is about to call.
void vet_method(Watch& watch, PyObject* method, Arguments& arguments);

// operands.cc: what native code may be given.

bool is_new(const Watch& watch, PyObject* value);

// Whether the value is new, and so is all that it is a view of.
bool may_change(const Watch& watch, PyObject* value);

// Returns what native code is to `use` in the value's place; null if the value itself will do.
Ref prepare(Watch& watch, Use use, PyObject* value);

// The twin that takes an older container's changes, borrowed.
PyObject* twin_for_change(Watch& watch, PyObject* container);

// The trusted libraries that the running frame is part of.
catalog::Libraries running_libraries(const Watch& watch);

// Refuses unless trusted code may have the value, and do to it what such code does.
void hand_over(Watch& watch, PyObject* value);

// Refuses any use of a value such as a DuckDB relation, whose `len` and `shape` run its query.
void check_native_hazard(PyObject* value);

// Refuses if native code that reads this value at any depth would miss the overlay.
void check_deep_read(Watch& watch, PyObject* value);

// Refuses, for a reader that would miss what the repr has stored in `value`.
[[noreturn]] void refuse_to_miss(PyObject* value);

// attributes.cc: attributes and items. Those that return a Ref do so as `call` does.

// Whether the interpreter's own `owner.name` is as good as `load_attribute`.
bool is_plain_load(Watch& watch, PyObject* owner, PyObject* name);
bool is_plain_store(Watch& watch, PyObject* owner, PyObject* name);
void check_inherited(Watch& watch, PyObject* self, PyObject* name);
bool has_overlaid_fields(Watch& watch, PyObject* object);

// Whole steps: `owner.name` and `owner.name = value`, or `del owner.name` if `value` is null.
Ref load_attribute(Watch& watch, PyObject* owner, PyObject* name);
Ref store_attribute(Watch& watch, PyObject* owner, PyObject* name, PyObject* value);

// In the place of a native `__getattribute__`, `__setattr__` or `dict.__getitem__`.
Ref read_field(Watch& watch, const Native& native, const Arguments& arguments);
Ref write_field(Watch& watch, const Native& native, const Arguments& arguments);
Ref read_item(Watch& watch, PyObject* mapping, PyObject* key);

// formatting.cc: text.

// `prepare` for Use::kFormats. A receiver's native formatter is being called, whatever its own is.
Ref prepare_for_text(Watch& watch, PyObject* value, bool is_receiver = false);

// `method` is the name `__repr__`, `__str__` or `__format__`. Returns as `call` does.
Ref make_text(Watch& watch, PyObject* value, PyObject* method, PyObject* spec = nullptr);

// The placeholder for a value that the repr formats, if a list hides it; else null.
Ref placeholder_if_listed(Watch& watch, PyObject* value);

}  // namespace reprlint::native
