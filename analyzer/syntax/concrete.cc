#include "analyzer/syntax/concrete.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

extern "C" const TSLanguage* tree_sitter_python();

namespace reprlint::syntax {
namespace {

constexpr std::pair<std::string_view, Symbol> kSymbols[] = {
    {"aliased_import", Symbol::kAliasedImport},
    {"argument_list", Symbol::kArguments},
    {"as_pattern", Symbol::kAsPattern},
    {"assert_statement", Symbol::kAssert},
    {"assignment", Symbol::kAssignment},
    {"attribute", Symbol::kAttribute},
    {"augmented_assignment", Symbol::kAugmentedAssignment},
    {"binary_operator", Symbol::kBinary},
    {"block", Symbol::kBlock},
    {"boolean_operator", Symbol::kBoolean},
    {"break_statement", Symbol::kBreak},
    {"call", Symbol::kCall},
    {"case_pattern", Symbol::kCasePattern},
    {"class_definition", Symbol::kClass},
    {"class_pattern", Symbol::kClassPattern},
    {"comparison_operator", Symbol::kComparison},
    {"concatenated_string", Symbol::kStrings},
    {"conditional_expression", Symbol::kConditional},
    {"continue_statement", Symbol::kContinue},
    {"decorated_definition", Symbol::kDecorated},
    {"default_parameter", Symbol::kDefaultParameter},
    {"delete_statement", Symbol::kDelete},
    {"dictionary", Symbol::kDict},
    {"dictionary_comprehension", Symbol::kDictComprehension},
    {"dictionary_splat", Symbol::kDoubleStar},
    {"dictionary_splat_pattern", Symbol::kDoubleStar},
    {"dotted_name", Symbol::kDottedName},
    {"ellipsis", Symbol::kEllipsis},
    {"else_clause", Symbol::kElse},
    {"except_clause", Symbol::kExcept},
    {"expression_list", Symbol::kBareTuple},
    {"expression_statement", Symbol::kExpressionStatement},
    {"false", Symbol::kFalse},
    {"float", Symbol::kNumber},
    {"for_in_clause", Symbol::kForClause},
    {"for_statement", Symbol::kFor},
    {"format_specifier", Symbol::kFormatSpec},
    {"function_definition", Symbol::kFunction},
    {"generator_expression", Symbol::kGenerator},
    {"global_statement", Symbol::kGlobal},
    {"identifier", Symbol::kIdentifier},
    {"if_clause", Symbol::kIfClause},
    {"if_statement", Symbol::kIf},
    {"import_from_statement", Symbol::kImportFrom},
    {"import_statement", Symbol::kImport},
    {"integer", Symbol::kNumber},
    {"interpolation", Symbol::kInterpolation},
    {"keyword_argument", Symbol::kKeywordArgument},
    {"keyword_separator", Symbol::kKeywordSeparator},
    {"lambda", Symbol::kLambda},
    {"list", Symbol::kList},
    {"list_comprehension", Symbol::kListComprehension},
    {"list_pattern", Symbol::kList},
    {"match_statement", Symbol::kMatch},
    {"named_expression", Symbol::kWalrus},
    {"none", Symbol::kNone},
    {"nonlocal_statement", Symbol::kNonlocal},
    {"not_operator", Symbol::kUnary},
    {"pair", Symbol::kPair},
    {"parameters", Symbol::kParameters},
    {"parenthesized_expression", Symbol::kParenthesized},
    {"pass_statement", Symbol::kPass},
    {"pattern_list", Symbol::kBareTuple},
    {"positional_separator", Symbol::kPositionalSeparator},
    {"raise_statement", Symbol::kRaise},
    {"relative_import", Symbol::kRelativeImport},
    {"return_statement", Symbol::kReturn},
    {"set", Symbol::kSet},
    {"set_comprehension", Symbol::kSetComprehension},
    {"slice", Symbol::kSlice},
    {"string", Symbol::kString},
    {"subscript", Symbol::kSubscript},
    {"true", Symbol::kTrue},
    {"try_statement", Symbol::kTry},
    {"tuple", Symbol::kTuple},
    {"tuple_pattern", Symbol::kTuple},
    {"type", Symbol::kType},
    {"typed_default_parameter", Symbol::kDefaultParameter},
    {"typed_parameter", Symbol::kTypedParameter},
    {"unary_operator", Symbol::kUnary},
    {"union_pattern", Symbol::kUnionPattern},
    {"while_statement", Symbol::kWhile},
    {"with_statement", Symbol::kWith},
    {"yield", Symbol::kYield},
};

Symbol symbol_of(TSNode node) {
  static const std::vector<Symbol> by_id = [] {
    std::vector<Symbol> table(ts_language_symbol_count(tree_sitter_python()), Symbol::kOther);
    for (std::size_t id = 0; id < table.size(); ++id) {
      const std::string_view name =
          ts_language_symbol_name(tree_sitter_python(), static_cast<TSSymbol>(id));
      const auto* found =
          std::ranges::lower_bound(kSymbols, name, {}, [](auto& row) { return row.first; });
      if (found != std::end(kSymbols) && found->first == name) table[id] = found->second;
    }
    return table;
  }();
  return by_id[ts_node_symbol(node)];
}

struct Deleter {
  void operator()(TSParser* parser) const { ts_parser_delete(parser); }
  void operator()(TSTree* tree) const { ts_tree_delete(tree); }
};

class Cursor {
 public:
  explicit Cursor(TSNode node) : cursor_(ts_tree_cursor_new(node)) {}
  ~Cursor() { ts_tree_cursor_delete(&cursor_); }
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  void for_each_child(TSNode parent, const auto& visit) {
    ts_tree_cursor_reset(&cursor_, parent);
    for (bool more = ts_tree_cursor_goto_first_child(&cursor_); more;
         more = ts_tree_cursor_goto_next_sibling(&cursor_)) {
      visit(ts_tree_cursor_current_node(&cursor_));
    }
  }

 private:
  TSTreeCursor cursor_;
};

// Breadth first, so that siblings lie together and no depth of nesting exhausts the stack.
std::vector<ConcreteNode> flatten(TSNode root) {
  std::vector<TSNode> queue = {root};
  std::vector<std::size_t> first_child;
  Cursor cursor(root);
  for (std::size_t i = 0; i < queue.size(); ++i) {
    first_child.push_back(queue.size());
    if (ts_node_named_child_count(queue[i]) == 0) continue;
    const bool is_string = symbol_of(queue[i]) == Symbol::kString;
    cursor.for_each_child(queue[i], [&](TSNode child) {
      if (is_string && symbol_of(child) != Symbol::kInterpolation) return;
      if (ts_node_is_named(child) && !ts_node_is_extra(child)) queue.push_back(child);
    });
  }
  first_child.push_back(queue.size());

  std::vector<ConcreteNode> nodes(queue.size());
  for (std::size_t i = 0; i < queue.size(); ++i) {
    nodes[i] = {symbol_of(queue[i]), ts_node_start_byte(queue[i]), ts_node_end_byte(queue[i]),
                std::span(nodes).subspan(first_child[i], first_child[i + 1] - first_child[i])};
  }
  return nodes;
}

std::uint32_t first_error(TSNode node) {
  Cursor cursor(node);
  while (true) {
    std::optional<TSNode> faulty;
    cursor.for_each_child(node, [&](TSNode child) {
      if (!faulty && ts_node_has_error(child)) faulty = child;
    });
    if (!faulty) return ts_node_is_error(node) ? ts_node_end_byte(node) : ts_node_start_byte(node);
    node = *faulty;
  }
}

// tree-sitter reports progress every hundred operations. Valid code takes a few for each byte;
// recovering from errors can take a number that is quadratic, and we use none of its results.
struct Budget {
  std::size_t reports;
  std::uint32_t reached = 0;

  static bool is_spent(TSParseState* state) {
    constexpr std::size_t kReportsAfterError = 20;
    Budget& budget = *static_cast<Budget*>(state->payload);
    if (state->has_error) {
      budget.reports = std::min(budget.reports, kReportsAfterError);
    } else {
      budget.reached = state->current_byte_offset;
    }
    if (budget.reports > 0) --budget.reports;
    return budget.reports == 0;
  }
};

const char* read_code(void* payload, std::uint32_t offset, TSPoint /*point*/, std::uint32_t* size) {
  const auto code = *static_cast<std::string_view*>(payload);
  const std::string_view rest = code.substr(std::min<std::size_t>(offset, code.size()));
  *size = static_cast<std::uint32_t>(rest.size());
  return rest.data();
}

}  // namespace

ConcreteTree parse_concrete(std::string_view code) {
  thread_local const auto parser = [] {
    std::unique_ptr<TSParser, Deleter> made(ts_parser_new());
    ts_parser_set_language(made.get(), tree_sitter_python());
    return made;
  }();
  Budget budget{.reports = 20 + (code.size() / 4)};
  const std::unique_ptr<TSTree, Deleter> tree(ts_parser_parse_with_options(
      parser.get(), nullptr, {&code, read_code, TSInputEncodingUTF8, nullptr},
      {&budget, Budget::is_spent}));
  if (!tree) {
    ts_parser_reset(parser.get());
    return {.error = budget.reached};
  }
  const TSNode root = ts_tree_root_node(tree.get());
  if (ts_node_has_error(root)) return {.error = first_error(root)};
  return {.nodes = flatten(root)};
}

}  // namespace reprlint::syntax
