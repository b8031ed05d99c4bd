#pragma once

#include <string>
#include <string_view>

#include "runtime/native/reason.h"
#include "runtime/native/types/record.h"

// What the user is told when a type's repr turns out to be a hazard, and what goes in their list.
namespace reprlint::native::journal {

// Writes "reprlint: MESSAGE" to standard error, bypassing `sys.stderr`, which is the program's.
void say(std::string_view message);

// Keeps a message until `say_notices`, which is called for every value.
void say_at_first_use(std::string message);
void say_notices();

// Lessons are merged into the list at this absolute path from now on.
void learn_into(std::string path);

// The setting that would show more values hidden for this reason; empty if there is none.
std::string_view setting_for(const Why& why);

// What a user can do to see a value that is hidden for this reason; may be empty.
std::string way_to_show(const TypeRecord& record, const Why& why);

struct Lesson {
  PyObject* object = nullptr;  // the instance at fault
  Why why;
  std::string_view missing_attribute;
};

// Acts on the first lesson of each kind for a type. It is saved at once, in case we are killed.
// Throws Interrupt.
void learn(TypeRecord& record, const Lesson& lesson);

}  // namespace reprlint::native::journal
