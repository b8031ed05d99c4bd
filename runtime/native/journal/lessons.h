#pragma once

#include <string>
#include <string_view>

#include "runtime/native/reason.h"
#include "runtime/native/types/record.h"

// What the user is told when a type's repr turns out to be a hazard, and what goes in their list.
namespace reprlint::native::journal {

// Writes "reprlint: MESSAGE" to standard error, bypassing `sys.stderr`, which is the program's.
void say(std::string_view message);

// Lessons are merged into the list at this absolute path from now on.
void learn_into(std::string path);

struct Lesson {
  PyObject* object = nullptr;  // the instance at fault
  Reason reason = Reason::kNone;
  std::string_view barrier;
  std::string_view missing_attribute;
};

// Acts on the first lesson for each type and reason. It is saved at once, in case we are killed.
void learn(TypeRecord& record, const Lesson& lesson);

}  // namespace reprlint::native::journal
