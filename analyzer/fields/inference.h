#pragma once

#include "analyzer/fields/method.h"
#include "analyzer/fields/type.h"

namespace reprlint::fields {

// What an expression in the method is, by annotations, constructor calls and the catalog. It looks
// a few assignments and calls away, and runs nothing.
Type infer_type(const Method& method, const syntax::Expr& expr);

}  // namespace reprlint::fields
