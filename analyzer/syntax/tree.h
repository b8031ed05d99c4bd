// Python's syntax, reduced to what analysis needs. Nodes are immutable, and they and their text
// live as long as the Parser that made them. A pointer is null only where it says so.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace reprlint::syntax {

// A byte position in a module's decoded text.
using Offset = std::uint32_t;

struct Span {
  Offset begin = 0;
  Offset end = 0;
};

template <typename KindType>
struct Node {
  KindType kind;
  Span span;

  // This node as a T, or null if it is something else.
  template <typename T>
  [[nodiscard]] const T* as() const {
    return kind == T::kKind ? static_cast<const T*>(this) : nullptr;
  }
};

enum class ExprKind : std::uint8_t {
  kUnknown,  // could not be parsed, or nested too deeply: a plain Expr
  kName,
  kLiteral,
  kFormattedString,
  kInterpolation,
  kAttribute,
  kSubscript,
  kSlice,
  kCall,
  kUnary,
  kBinary,
  kLogical,
  kCompare,
  kConditional,
  kLambda,
  kDisplay,
  kDict,
  kComprehension,
  kStarred,
  kWalrus,
  kYield,
};

enum class StmtKind : std::uint8_t {
  kUnknown,   // could not be parsed, or nested too deeply: a plain Stmt
  kPass,      // a plain Stmt; also a `type X = ...` statement
  kBreak,     // a plain Stmt
  kContinue,  // a plain Stmt
  kExpression,
  kAssign,
  kAugmentedAssign,
  kDelete,
  kReturn,
  kRaise,
  kAssert,
  kIf,
  kFor,
  kWhile,
  kTry,
  kWith,
  kMatch,
  kImport,
  kGlobal,
  kFunctionDef,
  kClassDef,
};

using Expr = Node<ExprKind>;
using Stmt = Node<StmtKind>;
using Exprs = std::span<const Expr* const>;

class Parser;

// A statement of a block, which is parsed when its tree is first asked for. Thread-safe.
class Deferred {
 public:
  Deferred() = default;

  // As written, with its blocks. Empty for a statement that nobody wrote, such as a lambda's.
  [[nodiscard]] std::string_view source() const { return source_; }

  [[nodiscard]] const Stmt& tree() const {
    const Stmt* tree = tree_.load(std::memory_order_acquire);
    return tree != nullptr ? *tree : parse();
  }

 private:
  friend class Lowering;
  [[nodiscard]] const Stmt& parse() const;

  mutable std::atomic<const Stmt*> tree_ = nullptr;
  Parser* parser_ = nullptr;
  std::string_view source_;
  Offset offset_ = 0;
  std::uint32_t indentation_ = 0;  // in levels
};

// A range of `const Stmt*`. Reading one parses it, so a walk pays only for what it reaches. A
// docstring is left out, unless it is all that the block holds.
class Block {
 public:
  struct Iterator {
    using value_type = const Stmt*;
    using difference_type = std::ptrdiff_t;

    const Stmt* operator*() const { return &at->tree(); }
    Iterator& operator++() { return *this = {at + 1}; }
    Iterator operator++(int) { return {at++}; }
    friend bool operator==(Iterator, Iterator) = default;

    const Deferred* at = nullptr;
  };

  Block() = default;
  explicit Block(std::span<const Deferred> statements) : statements_(statements) {}

  [[nodiscard]] Iterator begin() const { return {statements_.data()}; }
  [[nodiscard]] Iterator end() const { return {statements_.data() + size()}; }
  [[nodiscard]] std::size_t size() const { return statements_.size(); }
  [[nodiscard]] bool empty() const { return statements_.empty(); }
  [[nodiscard]] const Stmt* front() const { return &statements_.front().tree(); }
  [[nodiscard]] const Stmt* back() const { return &statements_.back().tree(); }
  [[nodiscard]] Block first(std::size_t count) const { return Block(statements_.first(count)); }
  [[nodiscard]] Block subspan(std::size_t skip) const { return Block(statements_.subspan(skip)); }
  [[nodiscard]] std::span<const Deferred> deferred() const { return statements_; }

 private:
  std::span<const Deferred> statements_;
};

// Expressions. Parentheses leave no node. Private names are not mangled.

struct Name : Expr {
  static constexpr auto kKind = ExprKind::kName;
  std::string_view id;
};

struct Literal : Expr {
  static constexpr auto kKind = ExprKind::kLiteral;
  enum class Type : std::uint8_t { kNone, kBool, kInt, kStr, kBytes, kEllipsis, kOtherNumber };
  Type type;
  std::int64_t number;    // kBool and kInt; an integer that does not fit is kOtherNumber
  std::string_view text;  // kStr and kBytes: escapes decoded, adjacent literals joined
};

// An f-string. `{x=}` is lowered to the text "x=" and `{x!r}`.
struct FormattedString : Expr {
  static constexpr auto kKind = ExprKind::kFormattedString;
  Exprs parts;       // each a Literal or an Interpolation
  bool is_template;  // a t-string, which formats nothing
};

struct Interpolation : Expr {
  static constexpr auto kKind = ExprKind::kInterpolation;
  const Expr* value;
  char conversion;  // 'r', 's', 'a' or 0
  bool has_format_spec;
};

struct Attribute : Expr {
  static constexpr auto kKind = ExprKind::kAttribute;
  const Expr* object;
  std::string_view name;
};

struct Subscript : Expr {
  static constexpr auto kKind = ExprKind::kSubscript;
  const Expr* object;
  const Expr* index;  // a tuple Display for `x[a, b]`
};

struct Slice : Expr {
  static constexpr auto kKind = ExprKind::kSlice;
  const Expr* lower;  // each may be null
  const Expr* upper;
  const Expr* step;
};

struct Argument {
  enum class Form : std::uint8_t { kPositional, kKeyword, kStar, kDoubleStar };
  Form form;
  std::string_view keyword;
  const Expr* value;
};

struct Call : Expr {
  static constexpr auto kKind = ExprKind::kCall;
  const Expr* callee;
  std::span<const Argument> arguments;
};

struct Unary : Expr {
  static constexpr auto kKind = ExprKind::kUnary;
  std::string_view op;  // "not", "-", "+", "~" or "await"
  const Expr* operand;
};

struct Binary : Expr {
  static constexpr auto kKind = ExprKind::kBinary;
  std::string_view op;  // as written: "+", "%", "//", ...
  const Expr* left;
  const Expr* right;
};

struct Logical : Expr {
  static constexpr auto kKind = ExprKind::kLogical;
  bool is_and;
  const Expr* left;
  const Expr* right;
};

struct Compare : Expr {
  static constexpr auto kKind = ExprKind::kCompare;
  enum class Op : std::uint8_t { kEq, kNe, kLt, kLe, kGt, kGe, kIs, kIsNot, kIn, kNotIn };
  Exprs operands;
  std::span<const Op> ops;  // one fewer than the operands
};

struct Conditional : Expr {
  static constexpr auto kKind = ExprKind::kConditional;
  const Expr* test;
  const Expr* then;
  const Expr* otherwise;
};

struct Parameter {
  enum class Form : std::uint8_t { kPositional, kKeywordOnly, kStar, kDoubleStar };
  Form form;
  std::string_view name;
  const Expr* annotation;     // may be null
  const Expr* default_value;  // may be null
};

// What a `def` and a `lambda` share. A lambda is named "<lambda>" and its body is one Return.
struct Function {
  std::string_view name;
  Offset offset;  // of `def`, `async` or `lambda`
  std::span<const Parameter> parameters;
  const Expr* returns;  // may be null
  Block body;           // never empty
  bool is_generator;
  bool is_async;
};

struct Lambda : Expr {
  static constexpr auto kKind = ExprKind::kLambda;
  Function function;
};

enum class Container : std::uint8_t { kTuple, kList, kSet, kDict, kGenerator };

// A tuple, list or set written out, as a value or as a target.
struct Display : Expr {
  static constexpr auto kKind = ExprKind::kDisplay;
  Container container;
  Exprs elements;
};

struct Dict : Expr {
  static constexpr auto kKind = ExprKind::kDict;
  struct Item {
    const Expr* key;  // null for `**value`
    const Expr* value;
  };
  std::span<const Item> items;
};

struct Comprehension : Expr {
  static constexpr auto kKind = ExprKind::kComprehension;
  struct Clause {
    const Expr* target;
    const Expr* iterable;
    Exprs conditions;
  };
  Container container;
  const Expr* key;  // null unless a dict
  const Expr* element;
  std::span<const Clause> clauses;
};

struct Starred : Expr {
  static constexpr auto kKind = ExprKind::kStarred;
  const Expr* value;
};

struct Walrus : Expr {
  static constexpr auto kKind = ExprKind::kWalrus;
  std::string_view name;
  const Expr* value;
};

struct Yield : Expr {
  static constexpr auto kKind = ExprKind::kYield;
  const Expr* value;  // may be null
  bool is_from;
};

// Statements. The async forms of `for` and `with` lower to the plain ones.

struct ExpressionStatement : Stmt {
  static constexpr auto kKind = StmtKind::kExpression;
  const Expr* value;
};

struct Assign : Stmt {
  static constexpr auto kKind = StmtKind::kAssign;
  Exprs targets;           // several for `a = b = value`
  const Expr* annotation;  // may be null
  const Expr* value;       // null for a bare annotation
};

struct AugmentedAssign : Stmt {
  static constexpr auto kKind = StmtKind::kAugmentedAssign;
  std::string_view op;  // without the "="
  const Expr* target;
  const Expr* value;
};

struct Delete : Stmt {
  static constexpr auto kKind = StmtKind::kDelete;
  Exprs targets;
};

struct Return : Stmt {
  static constexpr auto kKind = StmtKind::kReturn;
  const Expr* value;  // may be null
};

struct Raise : Stmt {
  static constexpr auto kKind = StmtKind::kRaise;
  const Expr* exception;  // null when re-raising
};

struct Assert : Stmt {
  static constexpr auto kKind = StmtKind::kAssert;
  const Expr* test;
  const Expr* message;  // may be null
};

struct If : Stmt {
  static constexpr auto kKind = StmtKind::kIf;
  struct Clause {
    const Expr* test;
    Block body;
  };
  std::span<const Clause> clauses;  // the `if`, then each `elif`
  Block otherwise;
};

struct For : Stmt {
  static constexpr auto kKind = StmtKind::kFor;
  const Expr* target;
  const Expr* iterable;
  Block body;
  Block otherwise;
};

struct While : Stmt {
  static constexpr auto kKind = StmtKind::kWhile;
  const Expr* test;
  Block body;
  Block otherwise;
};

struct Try : Stmt {
  static constexpr auto kKind = StmtKind::kTry;
  struct Handler {
    Offset offset;
    const Expr* type;       // null for a bare `except:`
    std::string_view name;  // may be empty
    Block body;
  };
  Block body;
  std::span<const Handler> handlers;
  Block otherwise;
  Block finally;
};

struct With : Stmt {
  static constexpr auto kKind = StmtKind::kWith;
  struct Item {
    const Expr* context;
    const Expr* target;  // may be null
  };
  std::span<const Item> items;
  Block body;
};

struct Match : Stmt {
  static constexpr auto kKind = StmtKind::kMatch;
  struct Case {
    Exprs values;  // the alternatives of a pattern made only of literals and dotted names
    std::span<const std::string_view> captures;
    bool is_irrefutable;  // `_` or a bare capture
    const Expr* guard;    // may be null
    Block body;
  };
  const Expr* subject;
  std::span<const Case> cases;
};

// `import a.b as c` and `from ..a import b as c`.
struct Import : Stmt {
  static constexpr auto kKind = StmtKind::kImport;
  struct Alias {
    std::string_view name;     // dotted in a plain import; "*" for a star import
    std::string_view as_name;  // may be empty
  };
  std::optional<std::string_view> from;  // without leading dots; empty in `from . import x`
  int level;                             // the number of leading dots
  std::span<const Alias> aliases;
};

struct Global : Stmt {
  static constexpr auto kKind = StmtKind::kGlobal;
  std::span<const std::string_view> names;
  bool is_nonlocal;
};

struct FunctionDef : Stmt {
  static constexpr auto kKind = StmtKind::kFunctionDef;
  Exprs decorators;  // outermost first
  Function function;
};

// The header alone: a class's body is an outline::Scope.
struct ClassDef : Stmt {
  static constexpr auto kKind = StmtKind::kClassDef;
  Exprs decorators;  // outermost first
  std::string_view name;
  std::span<const Argument> arguments;
  bool has_type_parameters;
};

}  // namespace reprlint::syntax
