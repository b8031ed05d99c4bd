// What a walk meets, in order. The interpreter judges none of it: the rules do, once it has ended.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analyzer/flow/state/frame.h"

namespace reprlint::flow {

// `self.size`, or `self.table.size`.
struct Read {
  Text path;
  const model::Class* cls;  // of the instance that was asked for `name`
  Text name;
  bool is_missing;
  bool is_too_doubtful;
};

// A write to the subject or to something that it holds.
struct Change {
  enum class Form : std::uint8_t {
    kAssign,   // `self.text = x`
    kStore,    // `self.cache[key] = x`
    kAdjust,   // `+=`
    kModify,   // `append`, `sort`
    kUndo,     // `pop`, `del`, `seek`: a change, unless it takes back an earlier one
    kConsume,  // `next`, `read`
  };
  Form form;
  Origin target;
  Value value;
  bool is_keyed_by_missing_name = false;
  Mark mark;
  Doubt doubt;
  std::size_t reads = 0;  // the number of reads made before it
};

// `for row in self.rows`, or `repr(self.rows)`: every item of some of the subject's data is gone
// through.
struct Visit {
  Origin data;
  bool is_bytes;
  bool is_in_other_repr;                   // than the subject's
  std::span<const Origin> sizes_compared;  // so far, as by `len(self.rows) > 20`
  Mark mark;
};

// A call that has an effect by the catalog, such as `open(path)`. Or `self._compute()`, a call of
// something that the subject was given, which has no `effect` or `does`.
struct Call {
  catalog::Effect effect = catalog::Effect::kNone;
  Text does;                      // "runs a query"
  Trait receiver = Trait::kNone;  // of a method
  Text stored_at;                 // "_compute"
  bool has_arguments = false;     // of the latter kind, as is the next
  Value result;
  std::span<const Text> confirmed;  // "done", on a path that lies under `if future.done():`
  Mark mark;
  bool may_label = false;  // it is `self.customer`, which the catalog lets `__str__` load
  bool is_minor = false;   // by the catalog, as `os.path.exists(path)` is
};

struct Events {
  std::vector<Read> reads;
  std::vector<Change> changes;
  std::vector<Visit> visits;
  std::vector<Call> calls;
  std::vector<const Frame*> self_calls;  // that a function makes of itself
  std::vector<Text> looked_up;           // "rows", for `self.rows` but not `self.__dict__["rows"]`
  std::vector<Text> searched;            // "cache", for `key in self.cache`
  std::vector<Text> name_lists;          // "columns", for `getattr(self, c) for c in self.columns`
  std::vector<Text> nested;       // "rows", for `for cell in row` within `for row in self.rows`
  std::vector<Text> undescribed;  // libraries' types that were used, of which nothing is known
  Quotes shown;                   // in the text that the walk gave
};

// A function that reached itself again with nothing changed.
struct Recursion {
  Trail trail;
  // The fields whose absence causes it. Empty if it happens on a built instance too.
  std::vector<std::string> unset_fields;
  // If a handler catches it and goes round again: the trail to that second attempt.
  std::optional<Trail> swallowed;
  std::vector<std::string> asked_of_hook;  // the names that `__getattr__` gets in one round
  bool ends_once_set = false;              // a walk with all of `unset_fields` did not recurse
  bool is_retry = false;                   // `__getattr__` fetches, and then looks again
};

// Reprs that go round through other objects.
struct Cycle {
  enum class Kind : std::uint8_t { kPartner, kOwnReference, kFreshInstances };
  Kind kind;
  Trail trail;
  std::vector<const model::Class*> partners;
  std::optional<Trail> swallowed;  // as for a Recursion
};

}  // namespace reprlint::flow
