// What one method shows of one field.
#pragma once

#include <string_view>

#include "analyzer/model/field.h"
#include "analyzer/model/method.h"

namespace reprlint::model {

// Adds what the method does with the field `name`.
void survey_method(const Method& method, std::string_view name, Field& field);

// Adds what an annotation in `cls`, which may be null, says that the field is.
void note_annotation(const Class& cls, const syntax::Expr* annotation, Field& field);

}  // namespace reprlint::model
