// Decodes any bytes as a source file.

#include <string>

#include "analyzer/workspace/text.h"
#include "common/platform/file.h"
#include "tests/fuzz/target.h"

namespace reprlint::fuzz {

void exercise(std::string_view input) {
  std::string text(input);
  const auto problem = workspace::decode(text);
  require(!problem || !problem->reason.empty(), "a problem has a reason");
  if (problem && problem->is_fatal) return;
  require(text.find('\r') == std::string::npos, "every line ends with a line feed");
  require(os::to_utf8(text, "UTF-8") == text, "the text is UTF-8");
  require(text.size() <= 4 * input.size(), "no byte becomes more than a character");
}

}  // namespace reprlint::fuzz
