#include "analyzer/syntax/assemble.h"

#include <array>
#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "analyzer/support/bytes.h"
#include "analyzer/support/text.h"

namespace reprlint::syntax {
namespace {

using Nodes = std::span<const ConcreteNode>;

constexpr std::size_t kLongestFragment = 2048;  // bounds the depth of its tree
constexpr std::size_t kMostCachedBytes = 1'000'000;

// The tree of a fragment, valid until this thread asks for another.
const ConcreteTree& parse_fragment(std::string_view code) {
  static std::mutex mutex;
  static std::unordered_map<std::string, ConcreteTree> shared;
  static std::size_t cached_bytes = 0;
  thread_local std::unordered_map<std::string_view, const ConcreteTree*> known;
  thread_local ConcreteTree uncached;

  if (const auto found = known.find(code); found != known.end()) return *found->second;
  std::unique_lock lock(mutex);
  auto entry = shared.find(std::string(code));
  if (entry == shared.end()) {
    lock.unlock();
    uncached = parse_concrete(code);
    lock.lock();
    if (cached_bytes > kMostCachedBytes) return uncached;
    cached_bytes += code.size();
    entry = shared.try_emplace(std::string(code), std::move(uncached)).first;
  }
  return *known.emplace(entry->first, &entry->second).first->second;
}

// What one byte of a fragment stands for.
struct Cell {
  std::uint32_t begin;  // in the shape
  std::uint32_t end;
  const ConcreteNode* folded;  // or null
};

// Fragments in the making lie one above another in `code_` and `cells_`; `base` is where one
// starts.
class Assembler {
 public:
  Assembler(std::string_view shape, Arena& arena, std::vector<Cell>& cells)
      : shape_(shape), arena_(arena), cells_(cells) {
    cells_.clear();
  }

  std::optional<Nodes> run() {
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

  void put(char c, const Cell& cell) {
    code_ += c;
    cells_.push_back(cell);
  }

  void put_space() { put(' ', {position_, position_, nullptr}); }

  void end_line() {
    const std::uint32_t end = cells_.empty() ? 0 : cells_.back().end;
    put('\n', {end, end, nullptr});
  }

  void copy(std::size_t size) {
    for (; size > 0; --size, ++position_)
      put(shape_[position_], {position_, position_ + 1, nullptr});
  }

  void put_folded(std::string_view code, const ConcreteNode& node) {
    const ConcreteNode* kept = arena_.make(node);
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
    const ConcreteNode* module = finish(base);
    const Nodes statements = module != nullptr ? graft(module->children, base) : Nodes();
    drop(base);
    return statements;
  }

  void read_clause(std::size_t level) {
    const std::string_view line =
        shape_.substr(position_, shape_.find('\n', position_) - position_);
    // Their dots and brackets are not those of expressions.
    if (line.starts_with("case") || line.find("import") != std::string_view::npos)
      copy(line.size());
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

  void read_block(std::size_t level) {
    std::vector<ConcreteNode> statements;
    while (has_line_at(level)) {
      const Nodes more = read_statement(level);
      statements.insert(statements.end(), more.begin(), more.end());
    }
    has_failed_ |= statements.empty();
    if (has_failed_) return;
    put_folded("pass", {Symbol::kBlock, statements.front().begin, statements.back().end,
                        arena_.copy(statements)});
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
      // What follows the name is no call.
      if ((word == "def" || word == "class") && at(0) == ' ' && at(2) == '(') copy(3);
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
      operand = read_brackets(nullptr);
    }
    while (!has_failed_) {
      if (at(0) == ' ' && at(1) == '.') ++position_;
      if (at(0) == '.' && at(1) == 'a' && !is_word_byte(at(2))) {
        position_ += 2;
        const std::array<ConcreteNode, 2> parts = {operand,
                                                   {Symbol::kIdentifier, position_ - 1, position_}};
        operand = {Symbol::kAttribute, operand.begin, position_, arena_.copy(Nodes(parts))};
      } else if (at(0) == '(' || at(0) == '[') {
        operand = read_brackets(&operand);
      } else {
        break;
      }
    }

    if (!code_.empty() && is_word_byte(code_.back())) put_space();
    if (operand.symbol == Symbol::kIdentifier || operand.symbol == Symbol::kLiteral) {
      put(operand.symbol == Symbol::kLiteral ? '0' : 'a', {operand.begin, operand.end, nullptr});
    } else {
      put_folded("a", operand);
    }
  }

  // A bracket and what it holds, as a call or subscript of `subject` if there is one.
  ConcreteNode read_brackets(const ConcreteNode* subject) {
    const std::size_t base = code_.size();
    if (subject != nullptr) put_folded("a", *subject);
    copy(1);
    while (!has_failed_ && !bytes::is_in<')', ']', '}', '\n'>(at(0))) read_token();
    has_failed_ |= at(0) == '\n';
    if (!has_failed_) copy(1);

    const ConcreteNode* module = finish(base);
    const Nodes expression =
        module != nullptr ? graft(module->children[0].children, base) : Nodes();
    drop(base);
    has_failed_ |= expression.size() != 1;
    return has_failed_ ? ConcreteNode{} : expression[0];
  }

  // The root of the fragment's own tree, or null.
  const ConcreteNode* finish(std::size_t base) {
    has_failed_ |= code_.size() - base > kLongestFragment;
    if (has_failed_) return nullptr;
    const ConcreteTree& tree = parse_fragment(std::string_view(code_).substr(base));
    has_failed_ = tree.error || tree.nodes[0].children.empty();
    return has_failed_ ? nullptr : tree.nodes.data();
  }

  void drop(std::size_t base) {
    code_.resize(base);
    cells_.resize(base);
  }

  // Copies nodes of a fragment's tree to their place in the shape, and unfolds what was folded.
  Nodes graft(Nodes nodes, std::size_t base) {
    const std::span<ConcreteNode> copies = arena_.copy(nodes);
    for (ConcreteNode& node : copies) {
      if (node.begin == node.end) {
        has_failed_ = true;
        break;
      }
      const Cell& first = cells_[base + node.begin];
      const bool stands_in =
          first.folded != nullptr &&
          node.symbol ==
              (first.folded->symbol == Symbol::kBlock ? Symbol::kBlock : Symbol::kIdentifier);
      node = stands_in ? *first.folded
                       : ConcreteNode{node.symbol, first.begin, cells_[base + node.end - 1].end,
                                      graft(node.children, base)};
    }
    return copies;
  }

  std::string_view shape_;
  std::uint32_t position_ = 0;
  Arena& arena_;
  std::string code_;
  std::vector<Cell>& cells_;
  bool has_failed_ = false;
};

}  // namespace

std::optional<Nodes> assemble(std::string_view shape, Arena& arena) {
  thread_local std::vector<Cell> cells;
  return Assembler(shape, arena, cells).run();
}

}  // namespace reprlint::syntax
