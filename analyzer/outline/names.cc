#include "analyzer/outline/names.h"

#include "analyzer/syntax/tokens.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::outline {
namespace {

using syntax::Token;
using syntax::Tokenizer;
using Keys = std::vector<std::uint32_t>;

void add_imported(Tokenizer tokens, Keys& keys) {
  Token token = tokens.next();
  while (!token.ends_line() && token.text != "import") token = tokens.next();
  std::string_view bound;  // by the item being read
  for (std::string_view previous; !token.ends_line(); previous = token.text) {
    token = tokens.next();
    if (token.kind == Token::Kind::kName && previous != ".") bound = token.text;
    if (token.text == "*") keys.push_back(key_of(Role::kImportsAll, {}));
    if ((token.text == "," || token.ends_line()) && !bound.empty()) {
      keys.push_back(key_of(Role::kBinds, bound));
      bound = {};
    }
  }
}

void skip_brackets(Tokenizer& tokens) {
  const int outside = tokens.depth() - 1;
  while (tokens.depth() > outside && tokens.next().kind != Token::Kind::kEnd) {
  }
}

// The names in a list of targets, up to any annotation, that are not part of something longer.
void add_targets(Tokenizer tokens, Keys& keys) {
  Token previous;
  for (Token token = tokens.next();
       !token.ends_line() && token.text != ":" && token.text != "lambda";) {
    if (token.kind == Token::Kind::kOpen && previous.ends_operand()) {
      skip_brackets(tokens);
      token.kind = Token::Kind::kClose;
    }
    const Token next = tokens.next();
    if (token.kind == Token::Kind::kName && previous.text != "." && next.text != "." &&
        next.kind != Token::Kind::kOpen) {
      keys.push_back(key_of(Role::kBinds, token.text));
    }
    previous = token;
    token = next;
  }
}

void add_walrus_targets(Tokenizer tokens, Keys& keys) {
  Token previous;
  for (Token token = tokens.next(); !token.ends_line(); token = tokens.next()) {
    if (token.text == ":=") keys.push_back(key_of(Role::kBinds, previous.text));
    previous = token;
  }
}

}  // namespace

bool is_import(std::string_view statement) {
  if (statement.empty() || !bytes::is_in<'f', 'i', 'l'>(statement.front())) return false;
  std::string_view word = word_at(statement, 0);
  if (word == "lazy") word = Tokenizer(statement.substr(word.size())).next().text;
  return word == "import" || word == "from";
}

void add_keys(std::string_view text, const syntax::Piece& piece, Keys& keys) {
  const auto part = [&](syntax::Offset end) {
    return text.substr(piece.span.begin, end - piece.span.begin);
  };
  const Tokenizer whole(part(piece.span.end));
  if (is_import(part(piece.span.end))) {
    add_imported(whole, keys);
    return;
  }

  // Most statements are `name = value`.
  const std::string_view name = word_at(text, piece.span.begin);
  if (piece.targets_end == piece.span.begin + name.size() + 1 && !piece.has_walrus &&
      text[piece.targets_end - 1] == ' ' && is_identifier(name)) {
    keys.push_back(key_of(Role::kBinds, name));
    return;
  }

  Tokenizer start = whole;
  Token first = start.next();
  while (first.text == "(") first = start.next();
  Token second = start.next();
  while (second.text == ")") second = start.next();
  const bool is_name = first.kind == Token::Kind::kName;

  if (is_name && second.text == ".") keys.push_back(key_of(Role::kAmends, first.text));
  if (piece.has_walrus) add_walrus_targets(whole, keys);
  if (first.text == "type" && second.kind == Token::Kind::kName) {
    keys.push_back(key_of(Role::kBinds, second.text));
  } else if (piece.targets_end != 0) {
    add_targets(Tokenizer(part(piece.targets_end)), keys);
  } else if (first.text == "del" || (is_name && second.text == ":")) {
    add_targets(whole, keys);
  }
}

}  // namespace reprlint::outline
