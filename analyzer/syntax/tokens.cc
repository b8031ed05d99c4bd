#include "analyzer/syntax/tokens.h"

#include <algorithm>
#include <array>

#include "analyzer/syntax/strings.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {

using Kind = Token::Kind;

namespace {

// The kind of a word that is not a string's prefix. A perfect hash finds the one candidate.
Kind kind_of(std::string_view word) {
  using namespace std::string_view_literals;
  constexpr std::array kConstants = {"None"sv, "True"sv, "False"sv};
  constexpr std::array kKeywords = {
      "and"sv,      "as"sv,       "assert"sv, "async"sv, "await"sv,  "break"sv,  "class"sv,
      "continue"sv, "def"sv,      "del"sv,    "elif"sv,  "else"sv,   "except"sv, "finally"sv,
      "for"sv,      "from"sv,     "global"sv, "if"sv,    "import"sv, "in"sv,     "is"sv,
      "lambda"sv,   "nonlocal"sv, "not"sv,    "or"sv,    "pass"sv,   "raise"sv,  "return"sv,
      "try"sv,      "while"sv,    "with"sv,   "yield"sv};
  struct Entry {
    std::string_view word;
    Kind kind;
  };
  constexpr std::size_t kSlots = 128;
  constexpr auto kSlotOf = [](std::string_view text) {
    return (std::size_t{static_cast<unsigned char>(text.front())} +
            std::size_t{static_cast<unsigned char>(text.back())} * 11 + text.size()) %
           kSlots;
  };
  static constexpr auto kTable = [&] {
    std::array<Entry, kSlots> table{};
    for (const std::string_view each : kConstants) table[kSlotOf(each)] = {each, Kind::kConstant};
    for (const std::string_view each : kKeywords) table[kSlotOf(each)] = {each, Kind::kKeyword};
    return table;
  }();
  static_assert(std::ranges::count(kTable, ""sv, &Entry::word) ==
                    kSlots - kConstants.size() - kKeywords.size(),
                "each word has a slot to itself");
  const Entry& entry = kTable[kSlotOf(word)];
  return is_same_text(entry.word, word) ? entry.kind : Kind::kName;
}

}  // namespace

bool is_keyword(std::string_view word) { return !word.empty() && kind_of(word) == Kind::kKeyword; }

Token Tokenizer::next() {
  while (position_ < text_.size()) {
    const char c = text_[position_];
    if (c == ' ') {
      ++position_;
      continue;
    }
    if (is_word_byte(c)) return is_digit(c) ? take_number() : take_word();
    switch (c) {
      case '\n':
        if (depth_ == 0 && is_in_line_) {
          const Token newline = take(Kind::kNewline, position_ + 1);
          position_ = skip_spaces(text_, position_);
          return newline;
        }
        position_ = skip_spaces(text_, position_ + 1);
        break;
      case '\t':
      case '\f':
        ++position_;
        break;
      case '#':
        position_ = find_any<'\n'>(text_, position_);
        break;
      case '\\':
        if (at(position_ + 1) != '\n') return take(Kind::kInvalid, position_ + 1);
        position_ += 2;
        break;
      case '"':
      case '\'':
        return take_string(position_);
      case '(':
      case '[':
      case '{':
        ++depth_;
        return take(Kind::kOpen, position_ + 1);
      case ')':
      case ']':
      case '}':
        if (depth_ == 0) return take(Kind::kInvalid, position_ + 1);
        --depth_;
        return take(Kind::kClose, position_ + 1);
      default:
        return take_operator();
    }
  }
  return take(Kind::kEnd, position_);
}

Token Tokenizer::take(Kind kind, std::size_t end) {
  const Token token{kind, {text_.data() + position_, end - position_}};
  position_ = end;
  is_in_line_ = kind != Kind::kNewline;
  return token;
}

Token Tokenizer::take_word() {
  const std::size_t end = skip_word(text_, position_);
  const std::string_view word(text_.data() + position_, end - position_);
  if ((at(end) == '"' || at(end) == '\'') && is_string_prefix(word)) return take_string(end);
  return take(kind_of(word), end);
}

Token Tokenizer::take_string(std::size_t quote) {
  const StringEnd end = find_string_end(text_, quote);
  return take(end.is_valid ? Kind::kString : Kind::kInvalid, end.position);
}

Token Tokenizer::take_number() {
  std::size_t i = position_;
  const auto lower = [&] { return static_cast<char>(at(i) | 0x20); };
  const auto skip_digits = [&](bool is_hex) {
    while (is_digit(at(i)) || at(i) == '_' || (is_hex && lower() >= 'a' && lower() <= 'f')) ++i;
  };
  skip_digits(false);
  if (i == position_ + 1 && text_[position_] == '0' &&
      (lower() == 'x' || lower() == 'b' || (lower() == 'o' && at(i + 1) != 'r'))) {
    const bool is_hex = lower() == 'x';
    ++i;
    skip_digits(is_hex);
    return take(Kind::kNumber, i);
  }
  if (at(i) == '.') ++i;
  skip_digits(false);
  const std::size_t exponent = i + (at(i + 1) == '+' || at(i + 1) == '-' ? 2 : 1);
  if (lower() == 'e' && is_digit(at(exponent))) i = exponent;
  skip_digits(false);
  if (lower() == 'j') ++i;
  return take(Kind::kNumber, i);
}

Token Tokenizer::take_operator() {
  const char c = text_[position_];
  std::size_t end = position_ + 1;
  switch (c) {
    case '.':
      if (is_digit(at(end))) return take_number();
      if (at(end) == '.' && at(end + 1) == '.') return take(Kind::kConstant, end + 2);
      [[fallthrough]];
    case ',':
    case ';':
    case '~':
      return take(Kind::kOperator, end);
    case '-':
      if (at(end) == '>') return take(Kind::kOperator, end + 1);
      break;
    case '*':
    case '/':
    case '<':
    case '>':
      if (at(end) == c) ++end;
      break;
    case '!':
      if (at(end) != '=') return take(Kind::kInvalid, end);
      break;
    default:
      if (!bytes::is_in<'=', ':', '+', '%', '&', '|', '^', '@'>(c))
        return take(Kind::kInvalid, end);
  }
  return take(Kind::kOperator, at(end) == '=' ? end + 1 : end);
}

Token take_header(Tokenizer& tokens) {
  for (int lambdas = 0;;) {
    const Token token = tokens.next();
    if (token.ends_line()) return token;
    if (tokens.depth() != 0) continue;
    if (token.text == "lambda") ++lambdas;
    if (token.text == ":" && lambdas-- == 0) return token;
  }
}

}  // namespace reprlint::syntax
