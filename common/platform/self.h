// This process.
#pragma once

namespace reprlint::os {

int process_id();

// Whether `number` is a signal for which this process has a handler.
bool catches_signal(int number);

// Puts this thread to sleep until the process ends.
[[noreturn]] void park_thread();

}  // namespace reprlint::os
