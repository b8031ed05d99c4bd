// Skims any text, outlines it, and parses every statement in it.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "analyzer/outline/module.h"
#include "analyzer/syntax/bodies.h"
#include "analyzer/syntax/clauses.h"
#include "analyzer/syntax/parse.h"
#include "analyzer/syntax/skim.h"
#include "tests/fuzz/target.h"
#include "tests/unit/syntax/print.h"

namespace reprlint::fuzz {
namespace {

bool holds(syntax::Span outer, syntax::Span inner) {
  return outer.begin <= inner.begin && inner.begin <= inner.end && inner.end <= outer.end;
}

void check_pieces(const std::vector<syntax::Piece>& pieces, syntax::Span whole) {
  for (const syntax::Piece& piece : pieces) {
    const bool is_top = piece.parent == syntax::Piece::kModule;
    require(holds(is_top ? whole : pieces.at(piece.parent).span, piece.span),
            "a piece lies within its parent");
    require(piece.kind == syntax::Piece::Kind::kSimple ||
                (holds(piece.span, piece.header) && holds(piece.header, piece.name)),
            "a name lies within its header, and that within its piece");
  }
}

// What an outline is made from: all but what functions hold, unless that is a class.
std::vector<std::array<syntax::Offset, 3>> outlined(const std::vector<syntax::Piece>& pieces) {
  using enum syntax::Piece::Kind;
  std::vector<std::array<syntax::Offset, 3>> spans;
  for (const syntax::Piece& piece : pieces) {
    const bool is_local =
        piece.parent != syntax::Piece::kModule && pieces[piece.parent].kind == kFunction;
    if (!is_local || piece.kind == kClass)
      spans.push_back({piece.span.begin, piece.header.end, piece.span.end});
  }
  return spans;
}

void check_skipping(std::string_view input, const syntax::Skimmed& careful) {
  const syntax::Skimmed quick = syntax::skim(input, syntax::Care::kSkipsBodies);
  check_pieces(quick.pieces, {0, static_cast<syntax::Offset>(input.size())});
  if (careful.problem || syntax::find_syntax_error(input)) return;
  require(outlined(quick.pieces) == outlined(careful.pieces), "skipping bodies changes no outline");
  require(syntax::may_hold_class(input) ||
              std::ranges::count(careful.pieces, syntax::Piece::Kind::kClass,
                                 &syntax::Piece::kind) == 0,
          "no class is overlooked");
}

// The cache lasts from one input to the next, so that each meets the forms of the others.
void check_forms(std::string_view input) {
  static const syntax::FormCache kForms;
  for (const syntax::Span span : syntax::split_module(input)) {
    const syntax::Excerpt statement{input.substr(span.begin, span.end - span.begin)};
    require(syntax::print(syntax::Parser(&kForms).statement(statement)) ==
                syntax::print(syntax::Parser().statement(statement)),
            "a remembered tree is the one that parsing gives");
  }
}

void parse_all(const outline::Module& module, const outline::Scope& scope) {
  for (const outline::Statement& statement : scope.statements()) {
    const syntax::Stmt& tree = module.parse(statement);
    require(holds(statement.span, tree.span), "a tree lies within its statement");
    require(!syntax::print(tree).empty(), "a tree can be walked");
    require(tree.kind != syntax::StmtKind::kUnknown || module.warning(), "a failure is reported");
    require(statement.name.empty() ||
                std::ranges::count(scope.binding(statement.name), &statement) == 1,
            "a definition binds its name");
    if (const syntax::Expr* test =
            statement.branch != nullptr ? module.test(*statement.branch) : nullptr) {
      require(!syntax::print(*test).empty(), "a test can be walked");
    }
  }
}

}  // namespace

void exercise(std::string_view input) {
  const syntax::Skimmed skimmed = syntax::skim(input);
  const syntax::Span whole{0, static_cast<syntax::Offset>(input.size())};
  check_pieces(skimmed.pieces, whole);
  for (const auto& problem : {skimmed.problem, syntax::find_syntax_error(input)}) {
    require(!problem || problem->offset <= whole.end, "a problem lies within the text");
  }

  check_skipping(input, skimmed);
  check_forms(input);

  const workspace::File file;
  const outline::Module module(
      file, {std::make_shared<const workspace::SourceText>(std::string(input))}, skimmed);
  parse_all(module, module.scope());
  for (const outline::Class* cls : module.classes()) {
    require(module.line(cls->offset).find('\n') == std::string_view::npos, "a line is one line");
    require(holds(whole, module.parse(*cls->statement).span), "a class lies within the text");
    parse_all(module, cls->body);
  }
}

}  // namespace reprlint::fuzz
