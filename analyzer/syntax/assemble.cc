#include "analyzer/syntax/assemble.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/syntax/fragments.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

using Nodes = std::span<const ConcreteNode>;

constexpr std::size_t kLongestFragment = 2048;  // bounds the depth of its tree

// What one byte of a fragment stands for.
struct Cell {
  std::uint32_t begin;  // in the shape
  std::uint32_t end;
  const ConcreteNode* folded;  // or null
};

// What a folded node looks like in a fragment.
Symbol stand_in(Symbol folded) {
  const bool is_operand =
      folded != Symbol::kBlock && folded != Symbol::kArguments && folded != Symbol::kParameters;
  return is_operand ? Symbol::kIdentifier : folded;
}

// The code that makes a fragment of an item in brackets.
struct Context {
  std::string_view before;
  std::string_view after;
};

constexpr Context kInCall{"a(", ")"};
constexpr Context kInParameters{"def a(", "):pass"};
constexpr Context kInSubscript{"a[", "]"};
constexpr Context kInTuple{"(", ")"};
constexpr Context kInList{"[", "]"};
constexpr Context kInBraces{"{", "}"};

// Fragments in the making lie one above another in `code_` and `cells_`; `base` is where one
// starts.
class Assembler {
 public:
  std::optional<Nodes> run(std::string_view shape, Arena& arena) {
    shape_ = shape;
    arena_ = &arena;
    position_ = 0;
    has_failed_ = false;
    drop(0);
    nodes_.clear();
    const Nodes statements = read_statement(0);
    return has_failed_ || position_ != shape_.size() ? std::nullopt : std::optional(statements);
  }

 private:
  [[nodiscard]] char at(std::size_t offset) const {
    return position_ + offset < shape_.size() ? shape_[position_ + offset] : '\n';
  }

  [[nodiscard]] bool has_line_at(std::size_t level) const {
    return !has_failed_ && position_ < shape_.size() &&
           skip_spaces(shape_, position_) == position_ + level;
  }

  void put(char c, Cell cell) {
    code_ += c;
    if (cells_.size() < code_.size()) cells_.resize(code_.capacity());
    cells_[code_.size() - 1] = cell;
  }

  void put_space() { put(' ', {position_, position_, nullptr}); }

  void end_line() {
    const std::uint32_t end = code_.empty() ? 0 : cells_[code_.size() - 1].end;
    put('\n', {end, end, nullptr});
  }

  void copy(std::size_t size) {
    for (; size > 0; --size, ++position_)
      put(shape_[position_], {position_, position_ + 1, nullptr});
  }

  void put_folded(std::string_view code, const ConcreteNode& node) {
    const ConcreteNode* kept = arena_->make(node);
    for (const char c : code) put(c, {node.begin, node.end, kept});
  }

  // One line, with its decorators, blocks and later clauses. Semicolons make it several statements.
  Nodes read_statement(std::size_t level) {
    constexpr std::string_view kLaterClauses[] = {"elif", "else", "except", "finally"};
    const std::size_t base = code_.size();
    for (bool goes_on = true; goes_on;) {
      position_ += static_cast<std::uint32_t>(level);
      const bool is_decorator = at(0) == '@';
      read_clause(level);
      goes_on = has_line_at(level) &&
                (is_decorator || is_one_of(word_at(shape_, position_ + level), kLaterClauses));
    }
    const ConcreteNode* module = parse(std::string_view(code_).substr(base));
    const Nodes statements = module != nullptr ? graft(module->children, base) : Nodes();
    drop(base);
    return statements;
  }

  void read_clause(std::size_t level) {
    const std::string_view line =
        shape_.substr(position_, find_any<'\n'>(shape_, position_) - position_);
    const std::string_view keyword = word_at(line, 0);
    if (keyword == "case" || contains_text(line, "import")) {
      copy(line.size());  // their dots and brackets are not those of expressions
    } else if ((keyword == "if" || keyword == "elif") && line.ends_with(':')) {
      copy(keyword.size());
      put_space();
      read_condition(position_ - keyword.size() + line.size() - 1);
    }
    while (at(0) != '\n' && !has_failed_) read_token();
    if (has_failed_) return;
    ++position_;

    if (line.starts_with("match")) {
      end_line();
      while (has_line_at(level + 1)) {
        position_ += static_cast<std::uint32_t>(level + 1);
        put_space();
        read_clause(level + 1);
      }
      return;
    }
    if (line.ends_with(':')) read_block(level + 1);
    end_line();
  }

  void read_condition(std::size_t end) {
    const std::size_t base = code_.size();
    while (position_ < end && !has_failed_) read_token();
    const ConcreteNode condition = parse_item(base, code_.size(), kInCall);
    drop(base);
    put_operand(condition);
  }

  void read_block(std::size_t level) {
    const std::size_t first = nodes_.size();
    while (has_line_at(level)) {
      const Nodes more = read_statement(level);
      nodes_.insert(nodes_.end(), more.begin(), more.end());
    }
    const Nodes statements = take_nodes(first);
    has_failed_ |= statements.empty();
    if (has_failed_) return;
    put_folded("pass",
               {Symbol::kBlock, statements.front().begin, statements.back().end, statements});
  }

  // Copies a token, or folds the operand that it starts.
  void read_token() {
    const char c = at(0);
    if (c == '0' || (c == 'a' && !is_word_byte(at(1))) || bytes::is_in<'(', '[', '{'>(c)) {
      read_operand();
    } else if (is_word_byte(c)) {
      const std::string_view word = word_at(shape_, position_);
      if (!code_.empty() && is_word_byte(code_.back())) put_space();
      copy(word.size());
      if ((word == "def" || word == "class") && at(0) == ' ' && at(2) == '(') {
        copy(2);
        put_folded("()", word == "def" ? read_list(Symbol::kParameters, kInParameters)
                                       : read_list(Symbol::kArguments, kInCall));
      }
    } else if (c == '.') {
      has_failed_ |= at(1) != '.' || at(2) != '.';
      if (!has_failed_) copy(3);
    } else {
      copy(1);
    }
  }

  void read_operand() {
    const char first = at(0);
    ConcreteNode operand{first == '0' ? Symbol::kLiteral : Symbol::kIdentifier, position_,
                         position_ + 1};
    if (first == 'a' || first == '0') {
      ++position_;
    } else {
      operand = read_display();
    }
    while (!has_failed_) {
      if (at(0) == ' ' && at(1) == '.') ++position_;
      if (at(0) == '.' && at(1) == 'a' && !is_word_byte(at(2))) {
        position_ += 2;
        const std::array<ConcreteNode, 2> parts = {operand,
                                                   {Symbol::kIdentifier, position_ - 1, position_}};
        operand = {Symbol::kAttribute, operand.begin, position_, arena_->copy(Nodes(parts))};
      } else if (at(0) == '(') {
        const std::array parts = {operand, read_list(Symbol::kArguments, kInCall)};
        operand = {Symbol::kCall, operand.begin, position_, arena_->copy(Nodes(parts))};
      } else if (at(0) == '[') {
        const std::uint32_t begin = operand.begin;
        operand = read_list(Symbol::kSubscript, kInSubscript, &operand);
        operand.begin = begin;
        has_failed_ |= operand.children.size() < 2;
      } else {
        break;
      }
    }
    put_operand(operand);
  }

  void put_operand(const ConcreteNode& operand) {
    if (!code_.empty() && is_word_byte(code_.back())) put_space();
    if (operand.symbol == Symbol::kIdentifier || operand.symbol == Symbol::kLiteral) {
      put(operand.symbol == Symbol::kLiteral ? '0' : 'a', {operand.begin, operand.end, nullptr});
    } else {
      put_folded("a", operand);
    }
  }

  ConcreteNode read_display() {
    if (at(0) == '[') return read_list(Symbol::kList, kInList);
    if (at(0) == '(') return read_list(Symbol::kTuple, kInTuple);
    ConcreteNode braces = read_list(Symbol::kDict, kInBraces);
    if (braces.symbol == Symbol::kDict && !braces.children.empty() &&
        braces.children[0].symbol != Symbol::kPair) {
      braces.symbol = Symbol::kSet;
    }
    return braces;
  }

  // A bracket as a node of that symbol, whose children are `subject`, if any, and its items. A
  // comprehension, and parentheses that make no tuple, are nodes of their own.
  ConcreteNode read_list(Symbol symbol, const Context& context,
                         const ConcreteNode* subject = nullptr) {
    const std::uint32_t begin = position_;
    const std::size_t base = code_.size();
    copy(1);
    while (!has_failed_ && !bytes::is_in<')', ']', '}', '\n'>(at(0))) read_token();
    has_failed_ |= at(0) != context.after[0];
    if (has_failed_) return {};
    const std::size_t end = code_.size();
    copy(1);

    const std::string_view inside = std::string_view(code_).substr(base + 1, end - base - 1);
    const std::size_t first = nodes_.size();
    if (subject != nullptr) nodes_.push_back(*subject);
    if (has_own_commas(inside)) {
      add_whole(base + 1, end, context);
    } else {
      for (std::size_t start = base + 1; start < end && !has_failed_;) {
        std::size_t comma = start;
        while (comma < end && code_[comma] != ',') ++comma;
        nodes_.push_back(parse_item(start, comma, context));
        start = comma + 1;
      }
    }
    ConcreteNode list{symbol, begin, position_, take_nodes(first)};
    if (list.children.size() == 1 && list.children[0].begin == begin) {
      list = list.children[0];
    } else if (symbol == Symbol::kTuple && list.children.size() == 1 && !inside.ends_with(',')) {
      list.symbol = Symbol::kParenthesized;
    }
    drop(base);
    return list;
  }

  // Whether a comma in it may be part of an item.
  static bool has_own_commas(std::string_view items) {
    if (std::ranges::none_of(items, bytes::is_in<'f', 'l'>)) return false;
    constexpr std::string_view kWords[] = {"for", "lambda", "yield"};
    return std::ranges::any_of(kWords, [&](auto word) { return contains_text(items, word); });
  }

  // The one node that this stretch of the code makes.
  ConcreteNode parse_item(std::size_t begin, std::size_t end, const Context& context) {
    if (end == begin + 1 && (code_[begin] == 'a' || code_[begin] == '0')) {
      const Cell& cell = cells_[begin];
      const Symbol symbol = code_[begin] == 'a' ? Symbol::kIdentifier : Symbol::kLiteral;
      has_failed_ |= &context == &kInParameters && (cell.folded || symbol == Symbol::kLiteral);
      return cell.folded != nullptr ? *cell.folded : ConcreteNode{symbol, cell.begin, cell.end};
    }
    const Nodes nodes = parse_part(begin, end, context);
    has_failed_ |= nodes.size() != 1 || nodes[0].begin < cells_[begin].begin;
    return has_failed_ ? ConcreteNode{} : nodes[0];
  }

  void add_whole(std::size_t begin, std::size_t end, const Context& context) {
    const Nodes nodes = parse_part(begin, end, context);
    nodes_.insert(nodes_.end(), nodes.begin(), nodes.end());
  }

  // The nodes of a stretch of the code, parsed in its context; or the comprehension that it makes
  // with the brackets around it.
  Nodes parse_part(std::size_t begin, std::size_t end, const Context& context) {
    has_failed_ |= begin == end;
    if (has_failed_) return {};
    fragment_.assign(context.before).append(code_, begin, end - begin).append(context.after);
    const ConcreteNode* holder = parse(fragment_);
    if (holder == nullptr) return {};
    // The innermost node that holds the opening bracket.
    const std::size_t bracket = context.before.size() - 1;
    for (Nodes inner = holder->children; !inner.empty();) {
      if (inner[0].begin > bracket) break;
      const bool holds_bracket = inner[0].end > bracket;
      if (holds_bracket) holder = inner.data();
      inner = holds_bracket ? inner[0].children : inner.subspan(1);
    }
    const bool is_comprehension =
        holder->children.size() > 1 && holder->children[1].symbol == Symbol::kForClause;
    const Nodes nodes =
        is_comprehension ? Nodes(holder, 1)
                         : holder->children.subspan(holder->symbol == Symbol::kSubscript ? 1 : 0);
    has_failed_ |= is_comprehension && code_[begin - 1] != context.before.back();
    return has_failed_ ? Nodes() : graft(nodes, begin - context.before.size());
  }

  Nodes take_nodes(std::size_t first) {
    const Nodes taken = arena_->copy(Nodes(nodes_).subspan(first));
    nodes_.resize(first);
    return taken;
  }

  // The root of the fragment's own tree, or null.
  const ConcreteNode* parse(std::string_view fragment) {
    has_failed_ |= fragment.size() > kLongestFragment;
    if (has_failed_) return nullptr;
    const ConcreteTree& tree = parse_fragment(fragment);
    has_failed_ = tree.error || tree.nodes[0].children.empty();
    return has_failed_ ? nullptr : tree.nodes.data();
  }

  void drop(std::size_t base) { code_.erase(base); }

  // Copies nodes of a fragment's tree to their place in the shape, and unfolds what was folded.
  Nodes graft(Nodes nodes, std::size_t base) {
    const std::span<ConcreteNode> copies = arena_->copy(nodes);
    for (ConcreteNode& node : copies) {
      if (node.begin == node.end) {
        has_failed_ = true;
        break;
      }
      const Cell& first = cells_[base + node.begin];
      const bool stands_in =
          first.folded != nullptr && node.symbol == stand_in(first.folded->symbol);
      node = stands_in ? *first.folded
                       : ConcreteNode{node.symbol, first.begin, cells_[base + node.end - 1].end,
                                      graft(node.children, base)};
    }
    return copies;
  }

  std::string_view shape_;
  std::uint32_t position_ = 0;
  Arena* arena_ = nullptr;
  std::string code_;
  std::vector<Cell> cells_;          // one for each byte of the code, and spare ones
  std::vector<ConcreteNode> nodes_;  // of the blocks and brackets that are open
  std::string fragment_;
  bool has_failed_ = false;
};

}  // namespace

std::optional<Nodes> assemble(std::string_view shape, Arena& arena) {
  thread_local Assembler assembler;  // kept for its buffers
  return assembler.run(shape, arena);
}

}  // namespace reprlint::syntax
