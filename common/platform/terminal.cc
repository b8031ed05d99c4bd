#include "common/platform/terminal.h"

#include "common/platform/self.h"

namespace reprlint::os {

bool wants_colour(Stream stream) {
  if (environment_variable("NO_COLOR")) return false;
  return environment_variable("FORCE_COLOR") || is_interactive(stream);
}

}  // namespace reprlint::os
