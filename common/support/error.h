#pragma once

#include <stdexcept>

namespace reprlint {

// A command could not run. The message names the cause; the command line prints it and exits 2.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace reprlint
