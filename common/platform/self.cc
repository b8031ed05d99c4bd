#include "common/platform/self.h"

#include "common/support/text.h"

namespace reprlint::os {

std::vector<Path> paths_in_variable(const char* name) {
  std::vector<Path> paths;
  const std::string value = environment_variable(name).value_or("");
  for (std::string_view rest = value; !rest.empty();) {
    const std::string_view path = take_until(rest, kPathListSeparator);
    if (!path.empty()) paths.emplace_back(path);
  }
  return paths;
}

}  // namespace reprlint::os
