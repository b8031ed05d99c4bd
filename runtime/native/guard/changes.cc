#include "runtime/native/guard/changes.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace reprlint::native {
namespace {

using Kind = Site::Kind;

// Past these bounds a change counts as unseen, and an object as old.
constexpr size_t kMostNotes = 64;
constexpr size_t kMostItems = 256;
constexpr size_t kMostNewObjects = 256;

// The cell of a free variable, which the frame has not yet copied; null for any other variable.
PyObject* cell_of(const Frame* frame, int local) {
  const PyCodeObject* code = compat::code_of(frame);
  const int index = local - (code->co_nlocalsplus - code->co_nfreevars);
  PyObject* closure = as_function(compat::function_of(frame))->func_closure;
  const bool is_free = index >= 0 && closure != nullptr && index < PyTuple_GET_SIZE(closure);
  return is_free ? PyTuple_GET_ITEM(closure, index) : nullptr;
}

PyObject* root_of(const Frame* frame, const Place& place) {
  if (place.root == Place::Root::kGlobal) {
    PyObject* global = item_of(frame->f_globals, place.object);
    return global != nullptr ? global : item_of(frame->f_builtins, place.object);
  }
  if (place.root != Place::Root::kLocal) return nullptr;
  PyObject* cell = cell_of(frame, place.local);
  PyObject* value = cell != nullptr ? cell : compat::local_of(frame, place.local);
  return value != nullptr && PyCell_Check(value) ? PyCell_GET(value) : value;
}

Ref follow(PyObject* object, const Place::Step& step) {
  if (!step.is_item) {
    return step.key == names().dict ? Ref::borrow(instance_dict(object))
                                    : plain_attribute(object, step.key);
  }
  if (PyDict_CheckExact(object)) return Ref::borrow(item_of(object, step.key));
  Py_ssize_t index = 0;
  if (!(PyList_CheckExact(object) || PyTuple_CheckExact(object)) || !PyLong_CheckExact(step.key) ||
      !compat::read_small_int(step.key, index)) {
    return {};
  }
  if (index < 0) index += Py_SIZE(object);
  if (index < 0 || index >= Py_SIZE(object)) return {};
  return Ref::borrow(PySequence_Fast_GET_ITEM(object, index));
}

bool has_python_method(PyObject* object, PyObject* name) {
  return as_function(_PyType_Lookup(Py_TYPE(object), name)) != nullptr;
}

// Whether the collector's view of the object shows all that it holds.
bool is_transparent(PyObject* object) {
  if (PyDict_Check(object)) return !PyODict_Check(object);
  return PyList_Check(object) || PyAnySet_Check(object) || PyCell_Check(object) ||
         std::string_view(native_base(object)->tp_name) == "collections.deque";
}

// Calls `visit` on each item of a transparent container, until it returns false.
template <typename Visit>
bool for_each_item(PyObject* container, Visit visit) {
  const auto step = [](PyObject* item, void* state) {
    return (*static_cast<Visit*>(state))(item) ? 0 : 1;
  };
  return native_base(container)->tp_traverse(container, step, &visit) == 0;
}

bool is_stream_in_memory(PyObject* object) {
  const std::string_view type = native_base(object)->tp_name;
  return type == "_io.BytesIO" || type == "_io.StringIO";
}

// Whether `object.name = ...` goes to a place that `stored_attribute` reads.
bool stores_plainly(PyObject* object, PyObject* name) {
  if (PyType_Check(object)) return true;
  const PyObject* found = _PyType_Lookup(Py_TYPE(object), name);
  const bool has_setter = found != nullptr && Py_TYPE(found)->tp_descr_set != nullptr &&
                          Py_TYPE(found) != &PyMemberDescr_Type;
  return !has_setter && native_base(object)->tp_setattro == PyObject_GenericSetAttr;
}

bool has_python_setter(PyObject* object, PyObject* name) {
  static PyObject* const setter = intern("__set__");
  PyObject* found = _PyType_Lookup(Py_TYPE(object), name);
  return found != nullptr &&
         (PyObject_TypeCheck(found, &PyProperty_Type) || has_python_method(found, setter));
}

}  // namespace

// Neither field is set if the object cannot be found.
struct Changes::Found {
  Ref old;
  bool is_new = false;
};

// What only a new object refers to is new as well, and so is what it has yet to be given.
Changes::Found Changes::find(const Frame* frame, const Place& place) const {
  Ref object = Ref::borrow(root_of(frame, place));
  if (!object) return {};
  bool made = is_new(object.get());
  for (const Place::Step& step : place.path) {
    Ref next = follow(object.get(), step);
    if (!next) return {.is_new = made && !place.is_result};
    made = (made && Py_REFCNT(next.get()) == 2) || is_new(next.get());
    object = std::move(next);
  }
  if (place.is_result) return {.is_new = PyType_Check(object.get()) != 0};
  return made ? Found{.is_new = true} : Found{std::move(object)};
}

Outlook Changes::enter(const Frame* frame, std::span<const Site> sites, catalog::Owner owner) {
  Outlook outlook;
  for (const Site& site : sites) {
    const Sight sight = look_at(frame, site, owner, outlook);
    if (sight == Sight::kUnseen)
      outlook.unseen_from = std::min(outlook.unseen_from, site.passed_at);
    outlook.may_change = outlook.may_change || sight >= Sight::kNoted;
  }
  return outlook;
}

Changes::Sight Changes::look_at(const Frame* frame, const Site& site, catalog::Owner owner,
                                Outlook& outlook) {
  static PyObject* const set_item = intern("__setitem__");
  if (site.kind == Kind::kGlobal) return note_attribute(frame->f_globals, site, owner);
  if (site.kind == Kind::kCell) return note_contents(cell_of(frame, site.place.local), owner);

  const Found found = find(frame, site.place);
  PyObject* object = found.old.get();
  if (found.is_new) return Sight::kHarmless;
  switch (site.kind) {
    case Kind::kDraw: {
      if (object == nullptr || PyIter_Check(object) == 0) return Sight::kHarmless;
      const Place& place = site.place;
      const bool is_argument = place.root == Place::Root::kLocal && place.local == 0;
      if (is_argument && !place.path.empty()) outlook.draws = &site;
      // A comprehension's caller has answered for it, and the hook sees a generator resume.
      const bool is_comprehension = view_of(compat::code_of(frame)->co_name).starts_with('<') &&
                                    view_of(compat::code_of(frame)->co_name) != "<lambda>";
      static PyObject* const next = intern("__next__");
      const bool is_seen = PyGen_Check(object) || has_python_method(object, next) ||
                           (is_argument && is_comprehension);
      return is_seen ? Sight::kHarmless : Sight::kUnseen;
    }
    case Kind::kStream:
      return object != nullptr && is_stream_in_memory(object) ? Sight::kUnseen : Sight::kHarmless;
    case Kind::kUpdate:
      return object != nullptr && is_transparent(object) ? note_contents(object, owner)
                                                         : Sight::kHarmless;
    default:
      break;
  }
  if (object == nullptr) return Sight::kUnseen;
  if (site.kind == Kind::kAttribute) {
    if (has_python_setter(object, site.name))
      return Sight::kHarmless;  // the hook will see its setter
    return stores_plainly(object, site.name) ? note_attribute(object, site, owner) : Sight::kUnseen;
  }
  if (site.kind == Kind::kMethod && PyModule_Check(object)) return Sight::kHarmless;
  // As in `object.__setattr__(self, ...)`.
  if (site.kind == Kind::kMethod && PyType_Check(object)) {
    return is_new(argument_of(frame, 0)) ? Sight::kHarmless : Sight::kUnseen;
  }
  const bool hook_sees_it =
      site.kind != Kind::kFunction && !site.place.through_super &&
      has_python_method(object, site.kind == Kind::kItem ? set_item : site.name);
  if (hook_sees_it) return Sight::kHarmless;
  return is_transparent(object) ? note_contents(object, owner) : Sight::kUnseen;
}

Ref Changes::Attribute::now() const {
  return is_global ? Ref::borrow(item_of(holder.get(), name.get()))
                   : stored_attribute(holder.get(), name.get());
}

bool Changes::Attribute::holds_flag(const PyObject* value) const {
  return std::ranges::find(flags, value, &Ref::get) != flags.end();
}

Changes::Sight Changes::note_attribute(PyObject* holder, const Site& site, catalog::Owner owner) {
  auto note = std::ranges::find_if(attributes_, [&](const Attribute& known) {
    return known.holder.get() == holder && known.name.get() == site.name && known.owner == owner;
  });
  if (note == attributes_.end()) {
    if (attributes_.size() == kMostNotes) return Sight::kUnseen;
    has_notes_ = true;
    note = attributes_.insert(note, {.holder = Ref::borrow(holder),
                                     .name = Ref::borrow(site.name),
                                     .is_global = site.kind == Kind::kGlobal,
                                     .owner = owner});
    note->before = note->now();
  }
  // A class cannot be told from its bases here, so nothing is put back in one.
  if (site.constant == nullptr || PyType_Check(holder)) return Sight::kNoted;
  if (!note->holds_flag(site.constant)) note->flags.push_back(Ref::borrow(site.constant));
  return Sight::kFlag;
}

Changes::Sight Changes::note_contents(PyObject* container, catalog::Owner owner) {
  if (container == nullptr) return Sight::kUnseen;
  const bool is_known = std::ranges::any_of(contents_, [&](const Contents& known) {
    return known.container.get() == container && known.owner == owner;
  });
  if (is_known) return Sight::kNoted;
  if (contents_.size() == kMostNotes) return Sight::kUnseen;
  size_t count = 0;
  if (!for_each_item(container, [&count](PyObject*) { return ++count <= kMostItems; })) {
    return Sight::kUnseen;
  }
  Contents note{.container = Ref::borrow(container), .owner = owner};
  note.before.reserve(count);
  for_each_item(container, [&note](PyObject* item) {
    note.before.push_back(Ref::borrow(item));
    return true;
  });
  has_notes_ = true;
  contents_.push_back(std::move(note));
  return Sight::kNoted;
}

void Changes::withdraw_excuses() {
  if ((unseen_ & ~catalog::bit_of(catalog::kPlain)) != 0) lose_track();
  for (Attribute& note : attributes_) note.owner = catalog::kNobody;
  for (Contents& note : contents_) note.owner = catalog::kNobody;
}

void Changes::note_new(const void* object) {
  has_notes_ = true;
  if (new_objects_.size() < kMostNewObjects) return new_objects_.push_back(object);
  new_objects_[oldest_new_++ % kMostNewObjects] = object;
}

bool Changes::is_new(const void* object) const {
  return std::ranges::find(new_objects_, object) != new_objects_.end();
}

void Changes::note_lock(const PyObject* lock, int change) {
  has_notes_ = true;
  const auto known = std::ranges::find(locks_, lock, &Lock::lock);
  if (known != locks_.end()) {
    known->held += change;
    if (known->held == 0) locks_.erase(known);
  } else if (change < 0 || locks_.size() == kMostNotes) {
    lose_track();  // releasing the program's lock lets another thread go on
  } else {
    locks_.push_back({lock, change});
  }
}

bool Changes::is_unchanged(catalog::Owners excused) const {
  const auto is_excused = [excused](catalog::Owner owner) {
    return (excused & catalog::bit_of(owner)) != 0;
  };
  const auto same_value = [&](const Attribute& note) {
    if (is_excused(note.owner)) return true;
    const Ref now = note.now();
    return now.get() == note.before.get() || note.holds_flag(now.get());
  };
  const auto same_items = [&](const Contents& note) {
    if (is_excused(note.owner)) return true;
    size_t count = 0;
    const auto is_next = [&](PyObject* item) {
      const size_t at = count++;
      return at < note.before.size() && note.before[at].get() == item;
    };
    return for_each_item(note.container.get(), is_next) && count == note.before.size();
  };
  return (unseen_ & ~excused) == 0 && locks_.empty() &&
         std::ranges::all_of(attributes_, same_value) && std::ranges::all_of(contents_, same_items);
}

bool Changes::is_untouched() const {
  return is_unchanged(0) && std::ranges::all_of(attributes_, [](const Attribute& note) {
           return note.now().get() == note.before.get();
         });
}

void Changes::put_back(catalog::Owners excused) {
  for (const Attribute& note : attributes_) {
    const Ref now = note.now();
    if ((excused & catalog::bit_of(note.owner)) != 0 || now.get() == note.before.get() ||
        !note.holds_flag(now.get())) {
      continue;
    }
    PyObject* holder = note.holder.get();
    const int status = !note.is_global
                           ? PyObject_GenericSetAttr(holder, note.name.get(), note.before.get())
                       : note.before ? PyDict_SetItem(holder, note.name.get(), note.before.get())
                                     : PyDict_DelItem(holder, note.name.get());
    if (status != 0) PyErr_Clear();
  }
}

bool Changes::may_keep(const Frame* frame, std::span<const Site> sites) const {
  return std::ranges::any_of(sites, [&](const Site& site) {
    if (site.constant != nullptr) return false;
    return site.kind == Kind::kGlobal ||
           (site.kind == Kind::kAttribute && find(frame, site.place).old);
  });
}

[[gnu::noinline]] void Changes::clear() {
  unseen_ = 0;
  has_notes_ = false;
  locks_.clear();
  new_objects_.clear();
  oldest_new_ = 0;
  // Letting go may run a finalizer, and so another repr that uses this very object.
  const std::vector<Attribute> attributes = std::move(attributes_);
  const std::vector<Contents> contents = std::move(contents_);
}

}  // namespace reprlint::native
