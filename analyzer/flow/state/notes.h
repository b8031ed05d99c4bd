// What a walk notes down as it goes, before anything is judged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "analyzer/flow/state/frame.h"

namespace reprlint::flow {

// A look at one of the subject's attributes.
struct Read {
  Text path;
  const model::Class* cls;  // of the instance that was asked for `name`
  Text name;
  bool is_missing;
  bool is_hopeless;
};

// A write to the subject or to something that it holds.
struct Change {
  enum class Form : std::uint8_t {
    kAssign,   // an attribute is given a value, as a cache does
    kStore,    // a key is given a value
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

// A visit to every item of some of the subject's data.
struct Visit {
  Text path;
  bool is_measured;  // the data is at `path`; otherwise its size was computed somehow
  Mark mark;
};

struct Notes {
  std::vector<Read> reads;
  std::vector<Change> changes;
  std::vector<Effect> effects;
  std::vector<Visit> visits;     // the first to each
  std::vector<Text> name_lists;  // the paths of data whose items are names of attributes
  std::vector<Text> searched;    // the paths of data that was asked for a key
  std::vector<Origin> limited;   // sizes that were compared with a limit
  std::vector<std::pair<Text, const Unknown*>> tested;  // for truth, and what gave each

  // It took something for granted, besides the subject's fields, because the subject is built.
  bool relies_on_construction = false;
  bool formats_subject_again = false;
  bool runs_subjects_str = false;
  bool is_too_deep = false;  // a call that is sure to be made was not followed
  std::optional<Recursion> recursion;
  std::optional<Cycle> cycle;
  const Frame* recursion_root = nullptr;  // the first call of the function that recursed
  const Frame* cycle_root = nullptr;
  std::optional<Trail> descent;

  std::vector<Text> names_compared;  // with the missing name, which a hook may treat specially
};

}  // namespace reprlint::flow
