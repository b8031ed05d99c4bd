#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/native/catalog/catalog.h"
#include "runtime/native/python/object.h"

namespace reprlint::native {

// What a repr has made, and what it would have changed.
//
// An object is *new* once it has been seen with no reference but the repr's own. It is held from
// then on, so that nothing older can take its address. A change to an older container goes to its
// *twin*, a private copy. An attribute is an item of some dict, so that covers attributes too.
//
// A guard inside another sees the outer one's twins, and takes all that it made for old.
class Overlay {
 public:
  void start(const Overlay* outer) {
    outer_ = outer != nullptr && !outer->is_empty() ? outer : nullptr;
    has_fields_ = outer_ != nullptr && outer_->has_fields_;
    written_by_ = outer_ != nullptr ? outer_->written_by_ : 0;
  }

  // To be called for a value that has one reference, or that only a new object refers to.
  void adopt(PyObject* value);
  void disown(PyObject* value) { made_.erase(value); }
  bool is_new(const PyObject* value) const { return made_.contains(value); }

  // Whether no read can miss anything.
  bool is_empty() const { return twins_.empty() && slots_.empty() && outer_ == nullptr; }
  // Whether the same may not hold for attributes and globals.
  bool has_fields() const { return has_fields_; }

  // These are borrowed, or null.
  PyObject* twin_of(const PyObject* container) const;
  PyObject* original_of(const PyObject* twin) const;
  PyObject* slots_of(const PyObject* object) const;  // a dict, in which a deleted slot is itself

  // These make one if need be. `writer` is the library whose code asks. Both throw Raised.
  PyObject* own_twin(PyObject* container, catalog::Libraries writer);
  PyObject* own_slots(PyObject* object, catalog::Libraries writer);
  bool has_own_twin(const PyObject* container) const { return twins_.contains(container); }
  catalog::Libraries written_by() const { return written_by_; }

  // False if this new object was asked before, and there has been no further twin since.
  bool may_have_missed_a_twin(const PyObject* value);

  // The rest may run finalizers. This lets go of what the repr has dropped.
  bool has_garbage() const { return weight_ > sweep_at_ || !fragile_.empty(); }
  void sweep();

  // Finalizes new objects now, since nothing would check their finalizers later, and lets go of
  // all.
  void clear();

 private:
  struct Made {
    Ref value;
    const PyObject* original = nullptr;  // if it is a twin
    size_t twins_seen = 0;
  };
  struct Twin {
    Ref original;
    Ref copy;
  };
  using Twins = std::unordered_map<const PyObject*, Twin>;

  static constexpr Py_ssize_t kFirstSweep = 4096;

  const Overlay* outer_ = nullptr;
  std::unordered_map<const PyObject*, Made> made_;
  std::vector<PyObject*> fragile_;  // new objects whose end the repr could notice
  Py_ssize_t weight_ = 0;           // of all that was adopted since the last sweep
  Py_ssize_t sweep_at_ = kFirstSweep;
  Twins twins_;
  Twins slots_;
  bool has_fields_ = false;
  catalog::Libraries written_by_ = 0;
};

// Whether the overlay can copy this container.
bool can_have_twin(PyObject* value);

}  // namespace reprlint::native
