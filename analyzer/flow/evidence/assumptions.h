// What the analysis takes for granted. Each assumption excuses one value or one path, and the names
// that it goes by are in the catalog. docs/rules.md lists them for users.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow::assume {

// The data has one item for each dimension, or is bytes of a fixed format.
bool shape_is_short(const Machine& m, Text path);
bool token_is_short(const Machine& m, Text path);

// The items describe the class, and so are as many as its author wrote.
bool items_are_declared(const Machine& m, Text path);

// Code that has compared this data's size with a limit keeps to it.
bool limit_is_respected(const Machine& m, const Origin& data);

// The loop climbs a tree or takes a number apart, and so ends within a logarithm of the data.
bool loop_is_short(const Machine& m, const syntax::While& loop);

// The current path has asked whether something is ready, and was told that it is.
bool polled_is_ready(const Machine& m);

// A shared, reentrant lock that is taken far from the subject guards a library's own cache.
bool lock_is_soon_free(const Machine& m, const Unknown& lock);

// Calling what is stored there forces nothing.
bool reference_is_weak(const Machine& m, Text path);

// A private attribute, asked of an object of any class, is a marker that few objects carry.
bool marker_is_absent(Text name);

// A class's public default, if it is a number or is empty, is there to be set from outside.
bool default_is_replaced(Text name, const Value& value);

}  // namespace reprlint::flow::assume
