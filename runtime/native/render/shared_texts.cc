#include "runtime/native/render/shared_texts.h"

#include <array>
#include <cstring>
#include <functional>

namespace reprlint::native {
namespace {

struct SharedText {
  size_t hash = 0;
  PyObject* text = nullptr;  // owned
};

constinit std::array<SharedText, 4096> shared{};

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

}  // namespace reprlint::native
