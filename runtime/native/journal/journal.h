#pragma once

#include <string>

#include "runtime/native/reason.h"
#include "runtime/native/types/record.h"

// Says what was hidden, why, and on whose line. Nothing here runs Python code or records a value
// from the program. A file that cannot be written is reported once and then left alone.
namespace reprlint::native::journal {

// Each is off when empty. Paths are absolute, since the program may change its directory.
struct Options {
  std::string log_path;
  std::string summary_path;  // read by `reprlint run`
  std::string debug_type;    // a pattern
  bool current_location = false;
};

void start(Options options);

// Before a repr that runs foreign code.
void about_to_run(const TypeRecord& record);

// For every placeholder, nested ones included. `spent` is the time lost before giving up.
void hid(const TypeRecord& record, Reason reason, os::Duration spent = {});

// Brings the summary up to date.
void flush();

void reset_after_fork();

}  // namespace reprlint::native::journal
