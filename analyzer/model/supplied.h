// Special methods that a class gets from code outside its body.
#pragma once

#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::model {

// Whether a decorator, the metaclass or a base's `__init_subclass__` has a statement such as
// `cls.__repr__ = describe`. Only running it tells what the class gets.
bool may_be_given_repr(const Class& cls);

// `Formula.__repr__ = preview`, where `Formula` is another module's. The owner of each is the
// class.
std::vector<Definition> foreign_amendments(const Module& module);

}  // namespace reprlint::model
