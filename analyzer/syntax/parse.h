// Parses a module's statements, each when it is first wanted.
#pragma once

#include <mutex>
#include <optional>
#include <string_view>

#include "analyzer/syntax/forms.h"
#include "analyzer/syntax/problem.h"
#include "analyzer/syntax/tree.h"
#include "common/support/arena.h"

namespace reprlint::syntax {

// Part of a module's text. Trees point into it, so it must live as long as they do.
struct Excerpt {
  std::string_view text;
  Offset offset = 0;  // of its first byte in the module
};

// Owns the trees of one module. What does not parse becomes a kUnknown node, and a problem.
// Thread-safe.
class Parser {
 public:
  // `forms` must outlive it.
  explicit Parser(const FormCache* forms = nullptr) : forms_(forms) {}

  // The statements in its blocks are left until they are read.
  const Stmt& statement(Excerpt excerpt);

  // `header` is the class's decorators and header, through the colon; `end` is that of its body.
  const Stmt& class_header(Excerpt header, Offset end);

  const Expr& expression(Excerpt excerpt);

  // The expression that a string holds, if any. Each of its nodes has the string's span.
  const Expr& annotation(const Literal& string);

  // The earliest in what has been parsed so far.
  [[nodiscard]] std::optional<Problem> problem() const;

 private:
  friend class Deferred;
  friend class Lowering;
  friend std::optional<Problem> find_syntax_error(std::string_view text, const FormCache* forms);

  const FormCache* forms_;
  mutable std::mutex mutex_;
  Arena arena_;
  std::optional<Problem> problem_;
};

// Parses a whole module, only to find its first syntax error.
std::optional<Problem> find_syntax_error(std::string_view text, const FormCache* forms = nullptr);

}  // namespace reprlint::syntax
