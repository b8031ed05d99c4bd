// Goes through every part of a tree, in source order.
#pragma once

#include <functional>
#include <string_view>

#include "analyzer/syntax/tree.h"

namespace reprlint::syntax {

// Given a statement's source, blocks included. Returning false saves parsing it, and so is right
// only if the text proves that the statement holds nothing of interest.
using MayMatter = std::function<bool(std::string_view source)>;

// For statements in which the word occurs, if only in a comment or a string.
MayMatter mentioning(std::string_view word);
bool mentions(std::string_view source, std::string_view word);

// The next occurrence of the word that is not part of a longer one, or the text's size.
std::size_t find_word(std::string_view text, std::string_view word, std::size_t from);

// The statements of a block and of the blocks inside it. A `def` is visited, but not its body.
void for_each_statement(Block block, const MayMatter& may_matter,
                        const std::function<void(const Stmt&)>& visit);

using ExpressionVisitor = std::function<void(const Expr&)>;

// The expression and every one inside it.
void for_each_expression(const Expr& expr, const ExpressionVisitor& visit);

// Every expression in a block, in its nested functions too. Annotations are left out.
void for_each_expression(Block block, const MayMatter& may_matter, const ExpressionVisitor& visit);

}  // namespace reprlint::syntax
