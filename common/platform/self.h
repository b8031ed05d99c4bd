// This process and its surroundings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/platform/path.h"

namespace reprlint::os {

// Called first in `main`. Makes the standard streams pass bytes unchanged, and returns the words
// after the program's name, in UTF-8.
std::vector<std::string> start_program(int argc, char** argv);

// Absent when the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);

// The paths in a variable such as PYTHONPATH, without empty ones.
std::vector<Path> paths_in_variable(const char* name);

std::optional<Path> home_folder();

// Where this user's programs keep what they can make again.
std::optional<Path> cache_folder();

// The running executable; empty if the system does not say.
Path own_executable();

int process_id();

// Whether `number` is a signal for which this process has a handler.
bool catches_signal(int number);

// Puts this thread to sleep until the process ends.
[[noreturn]] void park_thread();

}  // namespace reprlint::os
