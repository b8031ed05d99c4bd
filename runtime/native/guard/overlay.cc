#include "runtime/native/guard/overlay.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "runtime/native/guard/stop.h"

namespace reprlint::native {
namespace {

constexpr size_t kMostFragile = 16;

bool is_from_collections(const PyTypeObject* type) {
  const std::string_view name = type->tp_name;
  return name == "collections.deque" || name == "collections.defaultdict" || type == &PyODict_Type;
}

// The twin of a subclass's instance is of the builtin class, and only that class's methods get it.
Ref copy_of(PyObject* container) {
  if (is_from_collections(Py_TYPE(container))) {
    return or_raise(PyObject_CallMethod(container, "copy", nullptr));
  }
  if (PyCell_Check(container)) return or_raise(PyCell_New(PyCell_GET(container)));
  if (PyList_Check(container)) return or_raise(PyList_GetSlice(container, 0, PY_SSIZE_T_MAX));
  if (PySet_Check(container)) return or_raise(PySet_New(container));
  if (PyByteArray_Check(container)) return or_raise(PyByteArray_FromObject(container));
  if (PyDict_CheckExact(container)) return or_raise(PyDict_Copy(container));
  Ref copy = or_raise(PyDict_New());
  PyObject* key = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t at = 0; PyDict_Next(container, &at, &key, &value) != 0;) {
    if (PyDict_SetItem(copy.get(), key, value) != 0) throw Raised();
  }
  return copy;
}

// Finalizers may use the map again, so its items die only once it is in order.
template <typename Map>
void empty_out(Map& map) {
  constexpr size_t kMostBucketsKept = 256;
  while (!map.empty()) [[maybe_unused]]
    const auto item = map.extract(map.begin());
  if (map.bucket_count() > kMostBucketsKept) map = Map();
}

}  // namespace

bool can_have_twin(PyObject* value) {
  const PyTypeObject* base = native_base(value);
  return base == &PyList_Type || base == &PyDict_Type || base == &PySet_Type ||
         PyByteArray_CheckExact(value) || is_from_collections(Py_TYPE(value));
}

void Overlay::adopt(PyObject* value) {
  const auto [at, is_added] = made_.try_emplace(value);
  if (!is_added) return;
  at->second.value = Ref::borrow(value);
  weight_ += 1 + std::max<Py_ssize_t>(builtin_length(value), 0);
  // A view keeps a bytearray from growing.
  if (Py_TYPE(value)->tp_finalize != nullptr || PyMemoryView_Check(value)) {
    if (fragile_.size() == kMostFragile) fragile_.erase(fragile_.begin());
    fragile_.push_back(value);
  }
}

PyObject* Overlay::twin_of(const PyObject* container) const {
  if (const auto found = twins_.find(container); found != twins_.end()) {
    return found->second.copy.get();
  }
  return outer_ != nullptr ? outer_->twin_of(container) : nullptr;
}

PyObject* Overlay::original_of(const PyObject* twin) const {
  const auto found = made_.find(twin);
  return found != made_.end() ? const_cast<PyObject*>(found->second.original) : nullptr;
}

PyObject* Overlay::slots_of(const PyObject* object) const {
  if (const auto found = slots_.find(object); found != slots_.end())
    return found->second.copy.get();
  return outer_ != nullptr ? outer_->slots_of(object) : nullptr;
}

PyObject* Overlay::own_twin(PyObject* container, catalog::Libraries writer) {
  written_by_ |= writer;
  if (const auto found = twins_.find(container); found != twins_.end()) {
    return found->second.copy.get();
  }
  PyObject* outers = twin_of(container);
  Ref copy = copy_of(outers != nullptr ? outers : container);
  adopt(copy.get());
  made_[copy.get()].original = container;
  has_fields_ = has_fields_ || PyDict_Check(container);
  return (twins_[container] = {Ref::borrow(container), std::move(copy)}).copy.get();
}

PyObject* Overlay::own_slots(PyObject* object, catalog::Libraries writer) {
  written_by_ |= writer;
  has_fields_ = true;
  if (!slots_.contains(object)) {
    PyObject* outers = slots_of(object);
    slots_[object] = {Ref::borrow(object),
                      or_raise(outers != nullptr ? PyDict_Copy(outers) : PyDict_New())};
  }
  return slots_of(object);
}

bool Overlay::may_have_missed_a_twin(const PyObject* value) {
  const auto found = made_.find(value);
  const size_t mark = twins_.size() + 1;
  return found == made_.end() || std::exchange(found->second.twins_seen, mark) != mark;
}

void Overlay::sweep() {
  std::vector<Ref> dropped;
  const auto drop = [&](const PyObject* value) {
    const auto found = made_.find(value);
    if (found == made_.end()) return true;
    if (Py_REFCNT(found->second.value.get()) > 1) return false;
    dropped.push_back(std::move(found->second.value));
    made_.erase(found);
    return true;
  };
  std::erase_if(fragile_, drop);
  if (weight_ <= sweep_at_) return;
  for (auto at = made_.begin(); at != made_.end();) drop((at++)->first);
  weight_ = 0;
  sweep_at_ = std::max(kFirstSweep, std::ssize(made_));
}

void Overlay::clear() {
  if (made_.empty() && slots_.empty()) return;
  std::vector<Ref> with_finalizers;
  for (const auto& [address, made] : made_) {
    PyTypeObject* type = Py_TYPE(made.value.get());
    if (type->tp_finalize != nullptr && type != native_base(made.value.get())) {
      with_finalizers.push_back(made.value);
    }
  }
  for (const Ref& value : with_finalizers) {
    call_python([&value] { return PyObject_CallFinalizer(value.get()), true; });
  }
  with_finalizers.clear();
  fragile_.clear();
  while (!made_.empty() || !twins_.empty() || !slots_.empty()) {
    empty_out(twins_);
    empty_out(slots_);
    empty_out(made_);
  }
  weight_ = 0;
  sweep_at_ = kFirstSweep;
}

}  // namespace reprlint::native
