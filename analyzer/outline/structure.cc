#include "analyzer/outline/structure.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

namespace reprlint::outline {
namespace {

using syntax::Piece;

Branch::Kind branch_kind(std::string_view keyword) {
  using enum Branch::Kind;
  constexpr std::pair<std::string_view, Branch::Kind> kKinds[] = {
      {"if", kIf},         {"elif", kElif},       {"else", kElse}, {"try", kTry},
      {"except", kExcept}, {"finally", kFinally}, {"with", kWith}};
  for (const auto& [word, kind] : kKinds) {
    if (word == keyword) return kind;
  }
  return kOther;
}

class Builder {
 public:
  Builder(std::string_view text, std::span<const Piece> pieces)
      : text_(text), pieces_(pieces), contexts_(pieces.size()) {}

  Structure build() && {
    reserve();
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      if (pieces_[i].kind == Piece::Kind::kClause) {
        add_branch(i);
      } else {
        add_statement(i);
      }
    }
    index_scopes();
    return std::move(built_);
  }

 private:
  // Scope 0 is the module's and scope N that of the Nth class. This one gathers the rest.
  static constexpr std::uint32_t kInFunction = UINT32_MAX;

  // What a piece, or the module, gives to the pieces directly inside it.
  struct Context {
    std::uint32_t scope = 0;
    std::uint32_t definition = Piece::kModule;  // the innermost class or function
    const Branch* branch = nullptr;
    const Statement* function = nullptr;
    const Branch* last_clause = nullptr;
  };

  [[nodiscard]] std::string_view view(syntax::Span span) const {
    return text_.substr(span.begin, span.end - span.begin);
  }

  Context& around(const Piece& piece) {
    return piece.parent == Piece::kModule ? module_ : contexts_[piece.parent];
  }

  // Numbers the scopes and sizes every vector, so that pointers into them hold.
  void reserve() {
    std::vector<std::uint32_t> sizes = {0};
    std::uint32_t local_classes = 0;
    std::size_t clauses = 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const Piece::Kind kind = pieces_[i].kind;
      std::uint32_t scope = around(pieces_[i]).scope;
      if (kind == Piece::Kind::kClause) {
        ++clauses;
      } else if (scope != kInFunction) {
        ++sizes[scope];
      } else if (kind == Piece::Kind::kClass) {
        ++local_classes;
      }
      if (kind == Piece::Kind::kFunction) scope = kInFunction;
      if (kind == Piece::Kind::kClass) {
        scope = static_cast<std::uint32_t>(sizes.size());
        sizes.push_back(0);
      }
      contexts_[i].scope = scope;
    }
    built_.branches.reserve(clauses);
    built_.classes.reserve(sizes.size() - 1);
    starts_.assign(sizes.size() + 1, 0);
    std::partial_sum(sizes.begin(), sizes.end(), starts_.begin() + 1);
    next_ = starts_;
    built_.statements.resize(starts_.back() + local_classes);
    built_.header_ends.resize(built_.statements.size());
    piece_of_.resize(built_.statements.size());
  }

  void add_branch(std::size_t index) {
    using enum Branch::Kind;
    const Piece& piece = pieces_[index];
    Context& outer = around(piece);
    const Branch::Kind kind = branch_kind(view(piece.name));
    const bool continues = kind == kElif || kind == kElse || kind == kExcept || kind == kFinally ||
                           view(piece.name) == "case";
    outer.last_clause = &built_.branches.emplace_back(
        Branch{kind, piece.header, continues ? outer.last_clause : nullptr, outer.branch});
    contexts_[index] = {outer.scope, outer.definition, outer.last_clause, outer.function};
  }

  void add_statement(std::size_t index) {
    const Piece& piece = pieces_[index];
    const Context& outer = around(piece);
    Context& inner = contexts_[index];
    inner.definition = static_cast<std::uint32_t>(index);
    inner.function = outer.function;
    if (outer.scope == kInFunction && piece.kind != Piece::Kind::kClass) return;

    const std::uint32_t slot = outer.scope == kInFunction ? next_.back()++ : next_[outer.scope]++;
    piece_of_[slot] = &piece;
    built_.header_ends[slot] = piece.header.end;
    Statement& statement = built_.statements[slot];
    statement = {Statement::Kind::kOther, piece.span, view(piece.name), outer.branch, nullptr};
    if (piece.kind == Piece::Kind::kClass) {
      const bool is_member = outer.scope != 0 && outer.scope != kInFunction;
      statement.kind = Statement::Kind::kClass;
      statement.cls = &built_.classes.emplace_back(
          Class{qualified_name(piece), piece.header.begin, &statement,
                is_member ? &built_.classes[outer.scope - 1] : nullptr, outer.function, Scope()});
      built_.class_pointers.push_back(statement.cls);
    } else if (piece.kind == Piece::Kind::kFunction) {
      statement.kind = Statement::Kind::kFunction;
      if (inner.function == nullptr) inner.function = &statement;
    } else if (is_import(view(piece.span))) {
      statement.kind = Statement::Kind::kImport;
    }
  }

  std::string qualified_name(const Piece& piece) {
    const std::uint32_t holder = around(piece).definition;
    if (holder == Piece::kModule) return std::string(view(piece.name));
    const bool is_local = pieces_[holder].kind == Piece::Kind::kFunction;
    return qualified_name(pieces_[holder])
        .append(is_local ? ".<locals>." : ".")
        .append(view(piece.name));
  }

  void index_scopes() {
    std::vector<Mention> mentions;
    mentions.reserve(2 * piece_of_.size());
    std::vector<std::size_t> ends = {0};
    std::vector<std::uint32_t> keys;
    for (std::size_t scope = 0; scope + 1 < starts_.size(); ++scope) {
      for (std::uint32_t slot = starts_[scope]; slot < starts_[scope + 1]; ++slot) {
        keys.clear();
        if (piece_of_[slot]->kind == Piece::Kind::kSimple) {
          add_keys(text_, *piece_of_[slot], keys);
        } else {
          keys.push_back(key_of(Role::kBinds, built_.statements[slot].name));
        }
        for (const std::uint32_t key : keys) mentions.push_back({key, slot - starts_[scope]});
      }
      std::ranges::sort(std::span(mentions).subspan(ends.back()), {}, &Mention::order);
      ends.push_back(mentions.size());
    }

    built_.mentions = mentions;  // the copy has no spare capacity
    for (std::size_t scope = 0; scope + 1 < starts_.size(); ++scope) {
      (scope == 0 ? built_.scope : built_.classes[scope - 1].body) = Scope(
          std::span(built_.statements).subspan(starts_[scope], starts_[scope + 1] - starts_[scope]),
          std::span(built_.mentions).subspan(ends[scope], ends[scope + 1] - ends[scope]));
    }
  }

  std::string_view text_;
  std::span<const Piece> pieces_;
  Structure built_;
  Context module_;
  std::vector<Context> contexts_;       // for each piece
  std::vector<std::uint32_t> starts_;   // each scope's first statement, then the end of the last
  std::vector<std::uint32_t> next_;     // where each scope's next statement goes
  std::vector<const Piece*> piece_of_;  // for each statement
};

}  // namespace

Structure build_structure(std::string_view text, std::span<const Piece> pieces) {
  return Builder(text, pieces).build();
}

}  // namespace reprlint::outline
