// Values that a walk did not make, but whose class the source or the catalog shows.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analyzer/flow/state/junction.h"

namespace reprlint::flow {

// Notes what an annotation in the function says of the value, if nothing more is known of it.
void annotate(Machine& m, const Value& value, const syntax::Expr* annotation,
              const Closure& function);

// What the value may be that is worth following: mostly a built instance of each of its classes.
std::span<const Value> candidates(Machine& m, Unknown& unknown);

// What the items of a collection are, or null.
const fields::Type* item_type(Machine& m, Unknown& collection);

// Runs `body` on each candidate as one possibility, beside that of giving `otherwise`.
template <typename Body>
Value follow(Machine& m, Unknown& unknown, const Value& otherwise, Body body) {
  const std::span<const Value> values = candidates(m, unknown);
  if (values.empty()) return otherwise;
  Junction junction(m);
  const Path branch = junction.branch(unknown.origin.is_data());
  for (const Value& value : values) junction.run(branch, [&] { return body(value); });
  junction.run(branch, [&] { return otherwise; });
  return junction.merge();
}

// Runs the first of these special methods that each of the value's classes has, for its effects.
void follow_special(Machine& m, Unknown& unknown, std::initializer_list<Text> methods,
                    std::initializer_list<Value> arguments = {});

// The name under which the catalog may describe the members of the value or the class, or "".
Text library_type(Machine& m, Unknown& unknown);
Text library_type(const model::Class& cls);

// Notes the effect that the catalog gives to a special method of the value's library type.
void note_library_effect(Machine& m, Unknown& unknown, Text method);

// Notes that the subject's data is asked for a member that the catalog does not describe.
void note_if_undescribed(Machine& m, Text type, Text name, const Origin& holder);

// Before `method` is called on an argument with no annotation: if a class of the module has that
// method, looks at what the module gives the constructor.
void infer_from_callers(Machine& m, Unknown& unknown, Text method);

// The classes and functions that methods put in the field: `Link`, for `self.link_class = Link`.
std::vector<Value> stored_callees(Machine& m, const Unknown& field);

// The member `name` of a library's type: the catalog's callable, or else `attribute`.
Value read_library_member(Machine& m, Text type, Text name, Unknown* attribute);

// Calls a method that `self`'s class only declares, as subclasses nearby define it.
Value call_in_subclasses(Machine& m, const Instance& self, Text name, const Arguments& arguments);

// Calls the method of an object of unknown class, if just one class of the current module has it.
std::optional<Value> call_only_method_named(Machine& m, const Unknown& receiver, Text name,
                                            const Arguments& arguments);

}  // namespace reprlint::flow
