#pragma once

#include <algorithm>
#include <charconv>
#include <cstring>
#include <string_view>
#include <vector>

#include "common/support/system.h"
#include "runtime/native/python/object.h"
#include "runtime/native/render/shared_texts.h"

namespace reprlint::native {

// UTF-8 text being built. An ordinary repr never leaves the stack.
class Buffer {
 public:
  Buffer() {}  // NOLINT(modernize-use-equals-default): `= default` may zero `stack_`
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  Py_ssize_t size() const { return end_ - begin_; }

  // Where up to `count` more bytes may be written; `commit` then says where they ended.
  char* reserve(size_t count) {
    if (static_cast<std::ptrdiff_t>(count) > limit_ - end_) grow(count);
    return end_;
  }
  void commit(char* end) { end_ = end; }

  void add(std::string_view text) { commit(std::ranges::copy(text, reserve(text.size())).out); }

  template <typename Integer>
  void add_number(Integer number, int base = 10) {
    constexpr size_t kMostDigits = 24;
    char* start = reserve(kMostDigits);
    commit(std::to_chars(start, start + kMostDigits, number, base).ptr);
  }

  // As the interpreter writes one, which is as its C library does.
  void add_address(const void* address) {
    const auto number = reinterpret_cast<std::uintptr_t>(address);
    add("0x");
    if constexpr (!kIsWindows) return add_number(number, 16);
    constexpr size_t kDigits = 2 * sizeof number;
    char* at = reserve(kDigits);
    for (size_t left = kDigits; left-- > 0;)
      *at++ = "0123456789ABCDEF"[(number >> (4 * left)) % 16];
    commit(at);
  }

  // A new str, or null with an exception set.
  PyObject* to_str(bool is_shared) const {
    unsigned char bits = 0;
    for (const char* at = begin_; at != end_; ++at) bits |= static_cast<unsigned char>(*at);
    if (bits >= 0x80 || size() < 2) return PyUnicode_DecodeUTF8(begin_, size(), "replace");
    if (is_shared) return shared_text({begin_, end_});
    PyObject* text = PyUnicode_New(size(), 0x7F);
    if (text != nullptr) std::memcpy(PyUnicode_DATA(text), begin_, static_cast<size_t>(size()));
    return text;
  }

 private:
  [[gnu::noinline]] void grow(size_t more) {
    const Py_ssize_t used = size();
    std::vector<char> larger(2 * (static_cast<size_t>(used) + more));
    std::copy(begin_, end_, larger.data());
    heap_.swap(larger);
    begin_ = heap_.data();
    end_ = begin_ + used;
    limit_ = begin_ + heap_.size();
  }

  static constexpr size_t kStackSize = 2048;

  char* begin_ = stack_;
  char* end_ = begin_;
  char* limit_ = begin_ + kStackSize;
  std::vector<char> heap_;
  char stack_[kStackSize];
};

}  // namespace reprlint::native
