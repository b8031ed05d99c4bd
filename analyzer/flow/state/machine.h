// The state of one walk: one abstract execution of `repr(x)` or of a lookup on `x`.
//
// The machine follows one path at a time. Where a test is not settled it takes each side in turn,
// and a Junction merges them again. A path that returns, raises or breaks is parked as an Exit
// until the construct that receives it; until another is resumed the machine is not live, and
// every operation does nothing and gives Unset.
#pragma once

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <memory_resource>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analyzer/flow/state/events.h"
#include "analyzer/flow/state/frame.h"
#include "analyzer/flow/state/store.h"
#include "analyzer/model/program.h"

namespace reprlint::flow {

struct Path {
  Store::Version version;
  Doubt doubt;
};

struct Exit {
  enum class Kind : std::uint8_t { kReturn, kRaise, kBreak, kContinue };
  Kind kind;
  Value value;  // what is returned, or the class that is raised
  Path path;
  Mark mark;
};

// Past these no finding is reported. A blank instance's recursion may guess once in each round.
inline constexpr int kMaxGuessesOnBuilt = 1;
inline constexpr int kMaxGuessesOnBlank = 3;

// Thrown to end a walk early.
struct Halt : std::exception {
  explicit Halt(bool exhausted) : is_exhausted(exhausted) {}
  bool is_exhausted;
};

// What decides how a walk goes on, and which further walks are made.
struct Notes {
  std::vector<Origin> sizes_compared;                   // with a limit: `len(rows) > 20`
  std::vector<std::pair<Text, const Unknown*>> tested;  // for truth, and what gave each
  std::vector<Text> names_compared;  // with the missing name, which a hook may treat specially

  // It took something for granted, besides the subject's fields, because the subject is built.
  bool relies_on_construction = false;
  bool formats_subject_again = false;
  bool runs_subjects_str = false;
  bool is_too_deep = false;  // a call that is sure to be made was not followed
  std::optional<Recursion> recursion;
  std::optional<Cycle> cycle;
  const Frame* recursion_root = nullptr;  // the first call of the function that recursed
  const Frame* cycle_root = nullptr;
};

class Machine {
 public:
  static constexpr int kMaxSteps = 100'000;
  static constexpr int kMaxNesting = 1'000;

  explicit Machine(const model::Program& model);

  [[nodiscard]] const catalog::Catalog& catalog() const { return program->catalog(); }
  [[nodiscard]] const model::Class& builtin_class(Text name) const;

  [[nodiscard]] bool is_live() const { return is_live_; }
  [[nodiscard]] int steps() const { return steps_; }
  [[nodiscard]] bool is_subject_built() const { return subject != nullptr && subject->is_built; }
  [[nodiscard]] Doubt doubt() const { return doubt_; }
  [[nodiscard]] Path path() const { return {store.version(), doubt_}; }
  [[nodiscard]] Mark mark() const { return {frame, frame->at}; }
  void resume(const Path& path);

  // Each parks the current path in `exits`.
  void leave(Exit::Kind kind, const Value& value = {});
  Value raise(Text builtin_exception);
  // Goes on with all its guesses used up, as after `self.__class__ = Other`.
  void lose_track() { doubt_.guesses += kMaxGuessesOnBlank; }

  void abandon() { is_live_ = false; }

  // Whether the exit raises `base` or a subclass of it.
  [[nodiscard]] bool raises(const Exit& exit, Text base) const;

  // Removes the exits from `first` on that match, asking about each once and in order.
  void remove_exits(std::size_t first, const auto& matches) {
    std::size_t kept = first;
    for (std::size_t i = first; i < exits.size(); ++i) {
      if (!matches(exits[i])) exits[kept++] = exits[i];
    }
    exits.resize(kept);
  }

  // The same, and returns them.
  std::vector<Exit> take_exits(std::size_t first, const auto& matches) {
    std::vector<Exit> taken;
    remove_exits(first, [&](const Exit& exit) {
      const bool is_taken = matches(exit);
      if (is_taken) taken.push_back(exit);
      return is_taken;
    });
    return taken;
  }

  Instance* make_instance(const model::Class& cls, bool is_built, Origin origin = {});

  // Counts one step and one level of nesting while it lives. Throws Halt past either limit.
  class Step {
   public:
    explicit Step(Machine& machine) : machine_(&machine) {
      if (++machine.steps_ > kMaxSteps || machine.nesting_ >= kMaxNesting) halt();
      ++machine.nesting_;
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { --machine_->nesting_; }

   private:
    [[noreturn, gnu::cold]] static void halt() { throw Halt(true); }

    Machine* machine_;
  };

  const model::Program* program;
  Heap heap;
  Store store{heap};
  Frame* frame;
  std::vector<Exit> exits;
  Instance* subject = nullptr;
  bool is_allocating_subject = false;  // `object.__new__` is to give the subject
  bool seeks_only_certainty = false;   // what happens on doubtful paths hardly matters
  Events events;
  Notes notes;

  int calls = 0;                    // made so far
  int opaque_operations = 0;        // so far, each of which might have raised anything
  int opaque_lookups = 0;           // those of them that might have raised AttributeError
  int accumulations = 0;            // so far, by `append`, `yield` or `+=`
  int outer_changes = 0;            // writes so far to objects that the walk did not make
  int links_open = 0;               // model::Links that the current path is inside of
  int definitions_open = 0;         // module or class attributes that are being evaluated
  int others_shown = 0;             // reprs of the subject's collaborators that are under way
  int steps_in_others = 0;          // taken in those that have ended
  Cell has_passed_on_missing_name;  // the missing name has been handed to unknown code
  Cell recursion_catcher;           // the depth of the frame that last caught a RecursionError

  // While a metaclass is run to see what it makes of one method: that, and what it is so far.
  const model::Definition* rewrapped = nullptr;
  Value rewrapped_as;

  std::forward_list<fields::Type> declared_types;  // that Unknowns point to
  std::pmr::unordered_map<const model::Definition*, Value> definitions{heap.memory()};
  std::pmr::unordered_map<const model::Module*, Collection*> globals{heap.memory()};
  std::pmr::unordered_map<const void*, int> doubtful_calls{heap.memory()};

 private:
  bool is_live_ = true;
  Doubt doubt_;
  int steps_ = 0;
  int nesting_ = 0;
};

}  // namespace reprlint::flow
