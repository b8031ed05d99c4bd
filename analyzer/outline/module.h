// A module's outline: where its statements are and which names they bind. Building one parses
// nothing; a statement is parsed when first asked for. Every member is safe to call from several
// threads, and what it returns lives as long as the module.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/outline/names.h"
#include "analyzer/syntax/skim.h"
#include "analyzer/syntax/tree.h"
#include "analyzer/workspace/file.h"
#include "analyzer/workspace/source_text.h"

namespace reprlint::outline {

struct Class;

// One clause of a compound statement in a module or class body.
struct Branch {
  enum class Kind : std::uint8_t { kIf, kElif, kElse, kTry, kExcept, kFinally, kWith, kOther };
  Kind kind;
  syntax::Span header;
  const Branch* previous;  // the clause before it in the same statement, or null
  const Branch* parent;    // the clause that holds the statement, or null
};

// A simple statement, a `def` or a `class`, directly in a scope or under its branches.
struct Statement {
  enum class Kind : std::uint8_t { kFunction, kClass, kImport, kOther };
  Kind kind;
  syntax::Span span;      // includes decorators
  std::string_view name;  // kFunction and kClass
  const Branch* branch;   // null when unconditional
  const Class* cls;       // kClass
};

// The body of a module or a class. Results are in source order.
class Scope {
 public:
  Scope() = default;
  Scope(std::span<const Statement> statements, std::span<const Mention> mentions)
      : statements_(statements), mentions_(mentions) {}

  // Every statement, docstrings aside.
  [[nodiscard]] std::span<const Statement> statements() const { return statements_; }

  // The statements that may bind, annotate or delete `name`. It may hold extra ones, never fewer.
  [[nodiscard]] std::vector<const Statement*> binding(std::string_view name) const;

  // The statements that begin `name.`, such as `name.x = 1` and `name.extend(...)`.
  [[nodiscard]] std::vector<const Statement*> amending(std::string_view name) const;

  [[nodiscard]] std::vector<const Statement*> star_imports() const;

  [[nodiscard]] std::span<const Mention> mentions() const { return mentions_; }

 private:
  [[nodiscard]] std::vector<const Statement*> mentioning(std::uint32_t key) const;

  std::span<const Statement> statements_;
  std::span<const Mention> mentions_;  // sorted
};

struct Class {
  std::string qualified_name;  // "Outer.Inner", "factory.<locals>.Made"
  syntax::Offset offset;       // of the `class` keyword
  const Statement* statement;
  const Class* outer;         // the class whose body holds this one directly, or null
  const Statement* function;  // the outermost `def` around it, or null
  Scope body;
};

using workspace::Position;

struct Caches;

class Module {
 public:
  // `file` must outlive the module. Given caches, which must too, the module keeps only its
  // imports and class headers in memory, and reads the file again if more is asked for.
  Module(const workspace::File& file, const workspace::Source& source,
         const syntax::Skimmed& skimmed, Caches* caches = nullptr);
  ~Module();

  [[nodiscard]] const workspace::File& file() const { return file_; }
  [[nodiscard]] const Scope& scope() const;

  // Every class statement in source order, those in classes and functions included.
  [[nodiscard]] std::span<const Class* const> classes() const;

  // Parses once. A statement that does not parse is a warning, and is kUnknown in whole or part.
  [[nodiscard]] const syntax::Stmt& parse(const Statement& statement) const;

  // The test of a kIf or kElif branch; null for the others.
  [[nodiscard]] const syntax::Expr* test(const Branch& branch) const;

  // The expression in a string annotation's text, with the span of that string.
  [[nodiscard]] const syntax::Expr& parse_annotation(const syntax::Literal& where) const;

  // Its text, which the slice alone keeps in memory.
  [[nodiscard]] workspace::Slice peek(syntax::Span span) const;

  [[nodiscard]] Position position(syntax::Offset offset) const;

  // The whole line that holds `offset`, without its line ending.
  [[nodiscard]] workspace::Slice line(syntax::Offset offset) const;

  // The earliest problem in what has been parsed so far.
  [[nodiscard]] std::optional<workspace::Warning> warning() const;

 private:
  struct State;
  const workspace::File& file_;
  std::unique_ptr<State> state_;
};

}  // namespace reprlint::outline
