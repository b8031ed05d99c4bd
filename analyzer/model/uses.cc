#include "analyzer/model/uses.h"

#include "analyzer/syntax/tokens.h"
#include "common/support/bytes.h"

namespace reprlint::model {
namespace {

using syntax::Token;
using syntax::Tokenizer;

// Whether `matches` holds for the tokens after some use of the variable.
bool any_use(std::string_view code, std::string_view variable, const auto& matches) {
  if (variable.empty() || !contains_text(code, variable)) return false;
  Tokenizer tokens(code);
  Token previous;
  for (Token token = tokens.next(); token.kind != Token::Kind::kEnd; token = tokens.next()) {
    if (token.text == variable && previous.text != "." && matches(tokens)) return true;
    previous = token;
  }
  return false;
}

}  // namespace

std::vector<AttributeUse> attributes_used(std::string_view code, std::string_view holder) {
  std::vector<AttributeUse> uses;
  any_use(code, holder, [&](Tokenizer rest) {
    if (rest.next().text != ".") return false;
    const std::string_view name = rest.next().text;
    const std::string_view after = rest.next().text;
    uses.push_back({std::string(name), after == "(", after == "="});
    return false;
  });
  return uses;
}

bool calls_method(std::string_view code, std::string_view name) {
  if (!contains_text(code, name)) return false;
  Tokenizer tokens(code);
  for (Token token = tokens.next(); token.kind != Token::Kind::kEnd; token = tokens.next()) {
    if (token.text != ".") continue;
    Tokenizer rest = tokens;
    if (rest.next().text == name && rest.next().text == "(") return true;
  }
  return false;
}

bool uses_whole(std::string_view code, std::string_view variable) {
  return any_use(code, variable, [](const Tokenizer& rest) { return rest.peek().text != "."; });
}

bool uses_variable(std::string_view code, std::string_view variable) {
  return any_use(code, variable, [](const Tokenizer&) { return true; });
}

}  // namespace reprlint::model
