#pragma once

#include <cstddef>
#include <memory_resource>
#include <vector>

#include "analyzer/flow/state/trail.h"
#include "analyzer/flow/state/value.h"

namespace reprlint::flow {

// The unsettled tests that a path has taken one side of.
struct Doubt {
  int choices = 0;  // on the subject's data: some instance does go this way
  int guesses = 0;  // on something the analysis lost track of: perhaps none does

  friend bool operator==(Doubt, Doubt) = default;
};

struct Local {
  Text name;
  Cell* cell;  // null for a name declared `global`
};

// One call, or the evaluation of an attribute of a module or class. It outlives the call, so that
// closures and trails can refer to it.
struct Frame {
  explicit Frame(std::pmr::memory_resource* memory) : locals(memory) {}

  [[nodiscard]] const Local* find(Text local_name) const {
    for (const Local& local : locals) {
      if (is_same_text(local.name, local_name)) return &local;
    }
    return nullptr;
  }

  const Closure* closure = nullptr;  // null unless it is a call
  model::Site site;
  const model::Class* owner = nullptr;
  Text name;
  Arguments arguments;
  std::pmr::vector<Local> locals;
  Frame* enclosing = nullptr;
  bool is_captured = false;
  syntax::Span at;  // what it is evaluating
  Value handling;   // the exception class, within an `except` clause

  Collection* yielded = nullptr;  // in a generator
  Origin yields_grow_with;

  Frame* caller = nullptr;
  syntax::Span called_at;
  int depth = 0;
  int distance = 0;  // calls since the last one that was given the subject or its data

  // The machine's counters on entry.
  Doubt doubt;
  int calls = 0;
  int outer_changes = 0;
  int links_open = 0;
  std::size_t reads = 0;
};

// A moment in a walk, which is cheap to keep and can become a Trail.
struct Mark {
  const Frame* frame = nullptr;
  syntax::Span at;

  [[nodiscard]] Trail trail() const;
};

}  // namespace reprlint::flow
