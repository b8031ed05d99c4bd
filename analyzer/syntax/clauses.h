// Finds the headers of one statement, and the statements in its blocks, from lines and indentation.
// Spans are offsets into the text that is given.
#pragma once

#include <string_view>
#include <vector>

#include "analyzer/syntax/tree.h"

namespace reprlint::syntax {

// A header with its block. A decorator and a simple statement are each a header alone.
struct Clause {
  Span header;
  std::vector<Span> block;
  bool is_case = false;  // the one kind that is indented under the clause before it
};

// `statement` starts at its first token.
std::vector<Clause> split_clauses(std::string_view statement);

std::vector<Span> split_module(std::string_view text);

}  // namespace reprlint::syntax
