#include "runtime/native/render/shared_texts.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>

namespace reprlint::native {
namespace {

struct SharedText {
  size_t hash = 0;
  PyObject* text = nullptr;  // owned
};

struct Remembered {
  PyObject* object = nullptr;  // both are owned
  PyObject* text = nullptr;
};

constinit std::array<SharedText, 4096> shared{};
constinit std::array<Remembered, 1024> remembered{};

Remembered& slot_of(const PyObject* object) {
  const auto address = reinterpret_cast<std::uintptr_t>(object);
  return remembered[(address >> 4U ^ address >> 14U) % remembered.size()];
}

}  // namespace

PyObject* shared_text(std::string_view ascii) {
  const size_t hash = std::hash<std::string_view>()(ascii);
  SharedText& slot = shared[hash % shared.size()];
  if (slot.hash == hash && slot.text != nullptr && ascii_of(slot.text) == ascii) {
    return Py_NewRef(slot.text);
  }
  PyObject* text = PyUnicode_New(std::ssize(ascii), 0x7F);
  if (text == nullptr) return nullptr;
  std::memcpy(PyUnicode_DATA(text), ascii.data(), ascii.size());
  Py_XDECREF(std::exchange(slot, {hash, Py_NewRef(text)}).text);
  return text;
}

Ref remembered_repr(const PyObject* object) {
  const Remembered& slot = slot_of(object);
  return Ref::borrow(slot.object == object ? slot.text : nullptr);
}

void remember_repr(PyObject* object, const Ref& text) {
  const Remembered old = std::exchange(slot_of(object), {Py_NewRef(object), Py_NewRef(text.get())});
  const Ref old_object(old.object);
  const Ref old_text(old.text);
}

}  // namespace reprlint::native
