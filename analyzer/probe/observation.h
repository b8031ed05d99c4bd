// What workers report, before it is turned into findings.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/finding.h"

namespace reprlint::probe {

enum class Trial { kRepr, kLookup, kSize };

// From the least grave to the most.
enum class Outcome {
  kUntried,  // no instance could be made
  kFine,
  kBounded,  // the cost stayed level from one size to the other
  kRaises,
  kGrows,
  kEffect,
  kMemory,
  kRecursion,
  kCrash,
  kHang,
};

constexpr std::string_view name_of(Outcome outcome) {
  constexpr std::string_view kNames[] = {"untried", "fine",   "bounded",   "raises", "grows",
                                         "effect",  "memory", "recursion", "crash",  "hang"};
  return kNames[static_cast<std::size_t>(outcome)];
}

struct Cost {
  std::size_t size = 0;
  std::size_t characters = 0;
  double seconds = 0;
};

struct Observation {
  Outcome outcome = Outcome::kUntried;
  bool recursed = false;    // also of a recursion that went on to hang or crash
  bool fatal = false;       // it ended its fork, or had to be killed
  std::string detail;       // the exception's name, the signal, or the action that was attempted
  std::string audit_event;  // kEffect
  std::string recipe;       // Python that makes the instance; `$cls` stands for the class
  std::vector<std::string> missing;
  std::vector<rules::Step> trail;
  std::string sized_field;  // kSize: empty for the instance's own length
  std::vector<Cost> costs;  // kSize
};

struct Description {
  std::string type;    // as a scan names it
  rules::Place place;  // its file is empty if it has no class statement
  std::vector<std::string> imports;
  std::string expression;                // gives the class, after `imports`
  std::map<Trial, rules::Step> entries;  // the function that a trial calls first, if in Python
};

// A class, or a module that has a `__getattr__`.
struct Subject {
  std::string id;    // within its worker
  std::string name;  // from `__module__` and `__qualname__`
  bool is_class = true;
  std::vector<std::string> bases;  // the rest of its MRO, named likewise
  std::vector<Trial> trials;       // those that would run code of its own
  std::map<Trial, Observation> observations;
  std::optional<Description> description;  // only where a finding may need it
};

}  // namespace reprlint::probe
