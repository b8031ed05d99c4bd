// Decodes any bytes as a source file.

#include <string>

#include "analyzer/workspace/decode.h"
#include "common/platform/encoding.h"
#include "tests/fuzz/target.h"

namespace reprlint::fuzz {

void exercise(std::string_view input) {
  const workspace::Source source = workspace::decode_module(std::string(input));
  require(!source.text == !source.problem.empty(), "there is either a text or a reason");
  if (!source.text) return;
  const std::string_view text = source.text->text();
  require(text.find('\r') == std::string::npos, "every line ends with a line feed");
  require(os::convert(text, "UTF-8", "UTF-8") == text, "the text is UTF-8");
  require(text.size() <= 4 * input.size(), "no byte becomes more than a character");
}

}  // namespace reprlint::fuzz
