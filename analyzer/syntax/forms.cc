#include "analyzer/syntax/forms.h"

#include <algorithm>
#include <array>
#include <span>

#include "analyzer/syntax/repair.h"
#include "analyzer/syntax/strings.h"
#include "analyzer/syntax/tokens.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

// Longer code seldom has a twin.
constexpr std::size_t kLongestCode = 1024;

// Whether the grammar would read the same with any other such token in its place.
bool is_interchangeable(const Token& token) {
  if (token.kind != Token::Kind::kName && token.kind != Token::Kind::kString) return false;
  if (find_any<'\0', '\\', kNonAscii>(token.text, 0) < token.text.size()) return false;
  if (token.kind == Token::Kind::kName) return !is_misread_name(token.text);
  return !string_style(token.text, word_at(token.text, 0).size()).has_fields;
}

}  // namespace

// The code, with one byte for each interchangeable token.
class FormCache::Form {
 public:
  explicit Form(std::string_view code) {
    std::size_t copied = 0;
    const auto copy_to = [&](std::size_t end) {
      for (; copied < end; ++copied) add(code[copied], copied);
    };
    Tokenizer tokens(code);
    for (Token token = tokens.next(); token.kind != Token::Kind::kEnd; token = tokens.next()) {
      const std::size_t begin = tokens.offset_of(token);
      const std::size_t end = begin + token.text.size();
      // The grammar reads Python 2's `1L` and `ur""` as one token.
      const bool touches_literal = (begin > 0 && is_word_byte(code[begin - 1])) ||
                                   (end < code.size() && bytes::is_in<'"', '\''>(code[end]));
      if (touches_literal || !is_interchangeable(token)) continue;
      copy_to(begin);
      add(token.kind == Token::Kind::kName ? '\1' : '\2', begin);
      copied = end;
    }
    copy_to(code.size());
    origins_[size_] = static_cast<std::uint16_t>(code.size());
  }

  [[nodiscard]] std::string_view text() const { return {text_.data(), size_}; }
  [[nodiscard]] std::uint32_t to_code(std::uint16_t position) const { return origins_[position]; }

  [[nodiscard]] std::uint16_t from_code(std::uint32_t position) const {
    const auto origins = std::span(origins_).first(size_);
    return static_cast<std::uint16_t>(std::ranges::lower_bound(origins, position) -
                                      origins.begin());
  }

 private:
  void add(char byte, std::size_t origin) {
    text_[size_] = byte;
    origins_[size_++] = static_cast<std::uint16_t>(origin);
  }

  std::array<char, kLongestCode> text_;
  std::array<std::uint16_t, kLongestCode + 1> origins_;  // of each byte, and of the end
  std::size_t size_ = 0;
};

std::vector<FormCache::Node> FormCache::remember(const ConcreteTree& tree, const Form& form) {
  std::vector<Node> nodes;
  nodes.reserve(tree.nodes.size());
  for (const ConcreteNode& node : tree.nodes) {
    nodes.push_back({node.symbol, form.from_code(node.begin), form.from_code(node.end),
                     static_cast<std::uint16_t>(node.children.data() - tree.nodes.data()),
                     static_cast<std::uint16_t>(node.children.size())});
  }
  return nodes;
}

ConcreteTree FormCache::parse(std::string_view code) const {
  if (code.size() > kLongestCode) return parse_concrete(code);
  const Form form(code);
  const std::vector<Node>& known =
      trees_.get(form.text(), [&] { return remember(parse_concrete(code), form); });
  if (known.empty()) return parse_concrete(code);

  ConcreteTree tree{std::vector<ConcreteNode>(known.size())};
  std::ranges::transform(known, tree.nodes.begin(), [&](const Node& node) {
    return ConcreteNode{node.symbol, form.to_code(node.begin), form.to_code(node.end),
                        std::span(tree.nodes).subspan(node.first_child, node.children)};
  });
  return tree;
}

}  // namespace reprlint::syntax
