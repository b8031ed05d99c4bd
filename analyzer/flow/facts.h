// What abstract execution found out about a class. The rules turn these into findings.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/model/class.h"

namespace reprlint::flow {

struct Step {
  const outline::Module* module;
  syntax::Span span;
  std::string_view function;
};

// From the entry point to the cause.
using Trail = std::vector<Step>;

// A function that reached itself again with nothing changed.
struct Recursion {
  Trail trail;
  // The fields whose absence causes it. Empty if it happens on a built instance too.
  std::vector<std::string> unset_fields;
  // If a handler catches it and goes round again: the trail to that second attempt.
  std::optional<Trail> swallowed;
  std::vector<std::string> asked_of_hook;  // the names that `__getattr__` gets in one round
};

// Reprs that go round through other objects.
struct Cycle {
  enum class Kind : std::uint8_t { kPartner, kOwnReference, kFreshInstances };
  Kind kind;
  Trail trail;
  std::vector<const model::Class*> partners;
  std::optional<Trail> swallowed;  // as for a Recursion
};

// A visit to every item of some data.
struct Growth {
  enum class Measure : std::uint8_t {
    kLength,  // of the attribute at `path`, or of the instance if that is empty
    kNone,    // no length is known to predict the cost
    kNesting  // a generated repr, whose field `path` holds more instances of the class
  };
  Measure measure;
  std::string path;
  Trail trail;
};

struct Effect {
  enum class Kind : std::uint8_t { kIo, kBlocks, kConsumes, kChanges, kImports };
  Kind kind;
  std::string does;  // "runs a query", "changes `self.count`"
  Trail trail;
};

struct Raise {
  std::string exception;
  Trail trail;
};

// What one operation does: `repr(x)`, `str(x)`, or looking up an attribute that `x` lacks.
struct Behaviour {
  std::optional<Recursion> recursion;
  std::optional<Cycle> cycle;
  std::optional<Trail> descent;  // to a function that calls itself for each piece of its input
  std::vector<Growth> growth;    // in the order of the visits
  std::vector<Effect> effects;
  std::optional<Raise> raise;  // before `__init__` has finished

  [[nodiscard]] bool is_harmless() const {
    return !recursion && !cycle && !descent && growth.empty() && effects.empty() && !raise;
  }
};

struct Facts {
  Behaviour repr;
  Behaviour lookup;
  std::vector<Effect> str_effects;  // empty if the repr runs `__str__` itself

  // The limit that a walk met, so that something may be missing: "steps" or "nested calls".
  std::string_view limit_met;

  [[nodiscard]] bool is_harmless() const {
    return repr.is_harmless() && lookup.is_harmless() && str_effects.empty();
  }
};

}  // namespace reprlint::flow
