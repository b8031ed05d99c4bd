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

// Whether `hid` has any use for what it is told.
bool is_tallying();

// For every placeholder, nested ones included.
void hid(const TypeRecord& record, const Why& why);

// At exit: brings the summary up to date, and adds the totals to the log.
void flush();

void reset_after_fork();

}  // namespace reprlint::native::journal
