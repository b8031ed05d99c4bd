// What one method shows of one field.
#pragma once

#include <string_view>

#include "analyzer/fields/field.h"
#include "analyzer/fields/method.h"

namespace reprlint::fields {

// Adds what the method does with the field `name`.
void survey_method(const Method& method, std::string_view name, Field& field);

// `None`, `[]` or `{}`. The expression may be null.
bool is_empty_value(const syntax::Expr* value);

// Adds what an annotation in `cls`, which may be null, says that the field is.
void note_annotation(const model::Class& cls, const syntax::Expr* annotation, Field& field);

}  // namespace reprlint::fields
