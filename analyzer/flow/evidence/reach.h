// Which calls a walk follows. One that it does not follow gives an Unknown.
#pragma once

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

// Whether the arguments include the subject, its data, or something made from them.
bool concerns_subject(const Machine& m, const Arguments& arguments);

// The same for a call about to start, counting what its closure can see.
bool concerns_subject(const Machine& m, const Frame& frame);

// Whether the path rests on so many guesses that nothing on it would be reported.
bool is_too_doubtful(const Machine& m);

bool should_follow(Machine& m, const Frame& frame);

// Whether to follow the repr of another object that existed before the walk.
bool should_show(const Machine& m, const Instance& other);

// A call that is not followed may set any field of the new instances that it is given.
void forget_fields(const Machine& m, const Arguments& arguments);

}  // namespace reprlint::flow
