#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/list/entry.h"
#include "runtime/native/python/object.h"

namespace reprlint::native {

// A loaded entry, with its attribute names ready for lookups. It lives for good.
struct Rule {
  list::Entry entry;
  std::vector<PyObject*> unless_set;
  std::vector<PyObject*> measured_path;  // of `over=len(a.b)`
};

using Rules = std::vector<const Rule*>;

// Every list loaded so far, and the catalog's barriers.
class Exclusions {
 public:
  Exclusions();

  // Adds a list's entries and returns its warnings. Throws os::FileError.
  std::vector<std::string> load(const std::string& path);

  // Changes with each load, so that cached verdicts can tell they are stale.
  unsigned generation() const { return generation_; }
  bool names_types() const { return names_types_; }

  // The rules that name this class itself; its bases are not considered.
  Rules for_type(PyTypeObject* type) const;
  Rules for_module(PyObject* globals) const;

  // The name under which this function is a barrier; empty if it is none.
  std::string barrier_name(PyCodeObject* code, PyObject* globals) const;

 private:
  void add(list::Entry entry);
  void collect(std::string_view name, bool barriers, Rules& found) const;

  std::deque<Rule> rules_;
  std::unordered_multimap<std::string_view, const Rule*> by_last_part_;
  std::unordered_multimap<std::string_view, const Rule*> by_name_;
  Rules wildcards_;
  unsigned generation_ = 1;
  bool names_types_ = false;
};

inline Exclusions& exclusions() { return immortal<Exclusions>(); }

}  // namespace reprlint::native
