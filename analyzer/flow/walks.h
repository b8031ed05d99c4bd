// Single walks: one operation, on one kind of instance.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/flow/facts.h"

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

struct Walk : Behaviour {
  std::string_view limit_met;
};

struct BuiltWalk : Walk {
  int steps = 0;
  bool formats_itself = false;
  bool runs_str = false;
  Names name_lists;  // the paths of data whose items or keys are names of attributes

  // What it used that a blank instance may lack.
  bool relies_on_construction = false;
  Names fields;
  Names needed_fields;  // those of them that it read with no test and little doubt
};

struct BlankWalk : Walk {
  Names fields;  // that the instance had afterwards
  Names asked;   // the attributes that were looked for
};

struct ModuleWalk : Walk {
  Names names_compared;  // with the missing name
};

// `name_lists` are those that another walk has found.
BuiltWalk walk_built(const model::Class& cls, Operation operation, const Names& name_lists);

// The instance has only these fields.
BlankWalk walk_blank(const model::Class& cls, Operation operation, const Names& fields,
                     Effort effort);

// Calls a module's `__getattr__`.
ModuleWalk walk_hook(const model::Definition& hook, std::string_view name);

}  // namespace reprlint::flow
