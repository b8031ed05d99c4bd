#pragma once

#include <climits>
#include <span>
#include <vector>

#include "runtime/native/catalog/catalog.h"
#include "runtime/native/python/frames.h"
#include "runtime/native/python/sites.h"

namespace reprlint::native {

inline constexpr int kNever = INT_MAX;

// What a frame that is about to run may do to objects older than the repr.
struct Outlook {
  int unseen_from = kNever;     // from this offset on, it may have made a change that we cannot see
  bool may_change = false;      // anything at all, but for setting flags
  const Site* draws = nullptr;  // from an iterator that its first argument holds
};

// Tells whether a repr has changed anything that existed before it.
//
// No hook sees a store, so as each frame starts we find the objects that its sites name, and keep
// what they hold. Only a repr that is to be stopped pays for comparing. Nothing here runs Python
// code, but for the finalizers that `put_back` and `clear` may release.
class Changes {
 public:
  Outlook enter(const Frame* frame, std::span<const Site> sites, catalog::Owner owner);

  // Something may have changed that cannot be compared or put back.
  void lose_track(catalog::Owner owner = catalog::kNobody) { unseen_ |= catalog::bit_of(owner); }
  bool has_lost_track(catalog::Owner owner = catalog::kNobody) const {
    return (unseen_ & catalog::bit_of(owner)) != 0;
  }

  // What libraries have done so far now counts as the repr's own doing.
  void withdraw_excuses();

  void note_new(const void* object);
  bool is_new(const void* object) const;

  // `change` is 1 for an acquire and -1 for a release.
  void note_lock(const PyObject* lock, int change);

  // Whether all is as it was, apart from flags and from what the `excused` did.
  bool is_unchanged(catalog::Owners excused) const;

  // Undoes each store of a constant. Any other value may be all that is left of something.
  void put_back(catalog::Owners excused);

  // Whether the frame stores a computed value in an older object.
  bool may_keep(const Frame* frame, std::span<const Site> sites) const;

  // Whether all is as it was, flags too.
  bool is_untouched() const;

  bool is_empty() const { return unseen_ == 0 && !has_notes_; }
  void clear();

 private:
  struct Attribute {
    Ref holder;  // an object, or a module's globals
    Ref name;
    Ref before;
    std::vector<Ref> flags;  // the constants that may be stored there
    bool is_global = false;
    catalog::Owner owner = catalog::kNobody;

    Ref now() const;
    bool holds_flag(const PyObject* value) const;
  };

  struct Contents {
    Ref container;
    std::vector<Ref> before;
    catalog::Owner owner = catalog::kNobody;
  };

  struct Lock {
    const PyObject* lock = nullptr;
    int held = 0;
  };

  struct Found;
  enum class Sight : unsigned char { kHarmless, kFlag, kNoted, kUnseen };

  Found find(const Frame* frame, const Place& place) const;
  Sight look_at(const Frame* frame, const Site& site, catalog::Owner owner, Outlook& outlook);
  Sight note_attribute(PyObject* holder, const Site& site, catalog::Owner owner);
  Sight note_contents(PyObject* container, catalog::Owner owner);

  catalog::Owners unseen_ = 0;
  bool has_notes_ = false;
  std::vector<Attribute> attributes_;
  std::vector<Contents> contents_;
  std::vector<Lock> locks_;
  std::vector<const void*> new_objects_;  // the latest; an older object has no such address
  size_t oldest_new_ = 0;
};

}  // namespace reprlint::native
