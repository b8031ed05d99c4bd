// Python's tokens, without comments, indentation or the line ends that do not end a statement.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace reprlint::syntax {

struct Token {
  enum class Kind : std::uint8_t {
    kEnd,
    kNewline,
    kName,
    kKeyword,   // but not a soft one, nor None, True or False
    kConstant,  // None, True, False or ...
    kNumber,
    kString,  // a whole literal, an f-string's fields included
    kOpen,
    kClose,
    kOperator,
    kInvalid,
  };
  Kind kind = Kind::kEnd;
  std::string_view text;

  [[nodiscard]] bool ends_line() const { return kind == Kind::kEnd || kind == Kind::kNewline; }
  [[nodiscard]] bool is_atom() const {
    return kind == Kind::kName || kind == Kind::kConstant || kind == Kind::kNumber ||
           kind == Kind::kString;
  }
  [[nodiscard]] bool ends_operand() const { return is_atom() || kind == Kind::kClose; }
};

bool is_keyword(std::string_view word);

// A copy reads ahead without moving the original.
class Tokenizer {
 public:
  // `depth` is the number of brackets taken to be open at the start.
  explicit Tokenizer(std::string_view text, int depth = 0) : text_(text), depth_(depth) {}

  Token next();
  [[nodiscard]] Token peek() const { return Tokenizer(*this).next(); }

  // The number of brackets open after the last token. Closing too many yields kInvalid.
  [[nodiscard]] int depth() const { return depth_; }

  [[nodiscard]] std::size_t offset_of(const Token& token) const {
    return static_cast<std::size_t>(token.text.data() - text_.data());
  }

 private:
  Token take(Token::Kind kind, std::size_t end);
  Token take_word();
  Token take_string(std::size_t quote);
  Token take_number();
  Token take_operator();
  [[nodiscard]] char at(std::size_t i) const { return i < text_.size() ? text_[i] : '\0'; }

  std::string_view text_;
  std::size_t position_ = 0;
  int depth_;
  bool is_in_line_ = false;
};

// Reads through the colon that ends a compound statement's header, and returns it; or else returns
// the token that ends the line.
Token take_header(Tokenizer& tokens);

}  // namespace reprlint::syntax
