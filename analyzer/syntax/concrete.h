// tree-sitter's tree for a piece of code, copied into plain data. Nothing else calls tree-sitter.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace reprlint::syntax {

// The grammar's node types, as far as lowering tells them apart.
// clang-format off
enum class Symbol : std::uint8_t {
  kOther,
  // Expressions.
  kAttribute, kBinary, kBoolean, kCall, kComparison, kConditional, kDict, kDictComprehension,
  kEllipsis, kFalse, kGenerator, kIdentifier, kLambda, kList, kListComprehension, kNone, kNumber,
  kParenthesized, kSet, kSetComprehension, kSlice, kString, kStrings, kSubscript, kTrue, kTuple,
  kBareTuple, kType, kUnary, kWalrus, kYield,
  // Statements.
  kAssert, kAssignment, kAugmentedAssignment, kBreak, kClass, kContinue, kDecorated, kDelete,
  kExpressionStatement, kFor, kFunction, kGlobal, kIf, kImport, kImportFrom, kMatch, kNonlocal,
  kPass, kRaise, kReturn, kTry, kWhile, kWith,
  // Their parts.
  kAliasedImport, kArguments, kAsPattern, kBlock, kCasePattern, kClassPattern, kDefaultParameter,
  kDottedName, kDoubleStar, kElse, kExcept, kForClause, kFormatSpec, kIfClause, kInterpolation,
  kKeywordArgument, kKeywordSeparator, kPair, kParameters, kPositionalSeparator, kRelativeImport,
  kTypedParameter, kUnionPattern,
};
// clang-format on

struct ConcreteNode {
  Symbol symbol;
  std::uint32_t begin;  // in the code
  std::uint32_t end;
  std::span<const ConcreteNode> children;  // the named ones; of a string, its fields
};

// Its nodes point to one another, so a copy is of no use.
struct ConcreteTree {
  std::vector<ConcreteNode> nodes;     // the module first; none after an error
  std::optional<std::uint32_t> error;  // where the first is, in the code
};

// The work done is linear in the code.
ConcreteTree parse_concrete(std::string_view code);

}  // namespace reprlint::syntax
