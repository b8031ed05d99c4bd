#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/list/entry.h"
#include "runtime/native/catalog/catalog.h"
#include "runtime/native/python/object.h"
#include "runtime/native/reason.h"

namespace reprlint::native {

// The worst that a generated line says of its type.
enum class Harm : std::uint8_t { kLesser, kHangs, kCrashes };

// A loaded entry, with its attribute names ready for lookups. It lives for good.
struct Rule {
  list::Entry entry;
  bool is_by_person = false;
  Harm harm = Harm::kLesser;
  const catalog::Barrier* known = nullptr;  // if it is one of the catalog's
  std::vector<PyObject*> unless_set;
  std::vector<PyObject*> measured_path;  // of `over=len(a.b)`
};

using Rules = std::vector<const Rule*>;

// False if the function is no barrier.
struct NamedBarrier {
  std::string name;
  const catalog::Barrier* known = nullptr;  // null for one from a list
  bool is_lifted = false;                   // by a `!name barrier` line

  explicit operator bool() const { return !name.empty(); }
  Why why() const {
    return {Reason::kBarrier, known != nullptr ? std::string(known->does) : name, name};
  }
};

// Every list loaded so far, and the catalog's barriers and hazards.
class Exclusions {
 public:
  Exclusions();

  // Adds a list's entries and returns its warnings. Throws os::FileError.
  std::vector<std::string> load(const std::string& path);

  // Changes with each load or `outdate`, so that cached verdicts can tell they are stale.
  unsigned generation() const { return generation_; }
  void outdate() { ++generation_; }

  // The rules that name this class itself; its bases are not considered.
  Rules for_type(PyTypeObject* type) const;
  Rules for_module(PyObject* globals) const;

  NamedBarrier barrier_of(const PyFunctionObject* function) const;

  // The `!name barrier` lines.
  const Rules& lifted() const { return lifted_; }

 private:
  void add(Rule made);
  void collect(std::string_view name, bool barriers, Rules& found) const;

  std::deque<Rule> rules_;
  std::unordered_multimap<std::string_view, const Rule*> by_last_part_;
  std::unordered_multimap<std::string_view, const Rule*> by_name_;
  Rules wildcards_;
  Rules lifted_;
  Rules native_hazards_;
  unsigned generation_ = 1;
  bool names_types_ = false;
};

inline Exclusions& exclusions() { return immortal<Exclusions>(); }

}  // namespace reprlint::native
