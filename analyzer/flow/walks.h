// Single walks: one operation, on one kind of instance.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/flow/state/machine.h"

namespace reprlint::flow {

using Names = std::vector<std::string>;

enum class Operation : std::uint8_t {
  kRepr,
  kStr,
  kLookUpMissing,
  kAssignMissing,
  kInitialise,
  kAllocate
};

// How far a walk follows calls on doubtful paths.
enum class Effort : std::uint8_t { kFull, kOnlyWhatIsCertain };

struct Raise {
  std::string exception;
  Trail trail;
};

struct Walk {
  std::optional<Recursion> recursion;
  std::optional<Cycle> cycle;
  std::optional<Raise> raise;      // on every path
  std::vector<Exit> wrong_errors;  // how each path ends, if all raise and none AttributeError
  Events events;
  std::string_view limit_met;        // "steps" or "nested calls", so that something may be missing
  std::unique_ptr<Machine> machine;  // which owns what the events point to
};

struct BuiltWalk : Walk {
  bool formats_itself = false;
  bool runs_str = false;

  // What it used that a blank instance may lack.
  bool relies_on_construction = false;
  Names fields;
  Names needed_fields;  // those of them that it read with no test and little doubt
};

struct BlankWalk : Walk {
  Names fields;  // that the instance had afterwards
  Names asked;   // the attributes that were looked for
};

// `name` is the attribute that is looked up or assigned, here and below.
BuiltWalk walk_built(const model::Class& cls, Operation operation, Text name = kMissingName);

// The instance has only these fields.
BlankWalk walk_blank(const model::Class& cls, Operation operation, const Names& fields,
                     Effort effort, Text name = kMissingName);

// Calls a module's `__getattr__`.
Walk walk_hook(const model::Definition& hook, std::string_view name);

}  // namespace reprlint::flow
