#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/native/python/stack.h"
#include "runtime/native/reason.h"
#include "runtime/native/render/buffer.h"
#include "runtime/native/render/style.h"
#include "runtime/native/types/record.h"

namespace reprlint::native {

// Writes one value's repr: builtins by our own bounded code, listed types as placeholders, and the
// rest under the guard. Within its limits the text is exactly that of `repr()`.
class Writer {
 public:
  Writer(const Style& style, PyThreadState* thread)
      : style_(style.summarises && is_tracing_library(thread) ? for_library(style) : style),
        thread_(thread) {}

  // A new str, or null with an exception set. To be called once. Throws Interrupt.
  PyObject* render(PyObject* object);

  // Why the result is a placeholder for the value itself, if it is.
  Reason hidden_for() const { return hidden_for_; }

 private:
  class Level;

  // writer.cc
  void write(PyObject* object);
  bool write_known(PyObject* object, TypeRecord& record);
  void write_foreign(PyObject* object, TypeRecord& record);
  void write_placeholder(PyObject* object, const Why& why);
  void write_object(PyObject* object, TypeRecord& record);
  void write_failure(PyObject* object);
  void write_native(PyObject* object, reprfunc repr);
  void write_text(Ref text);
  void write_long_or_wide(Ref text);
  void write_address(const PyObject* object);
  bool write_named(PyObject* object);
  void write_int(PyObject* object);
  void write_str(PyObject* object);
  void write_bytes(std::string_view bytes);
  void write_byte_array(PyObject* object);
  void write_omitted(Py_ssize_t count);
  Py_ssize_t room() const;

  // containers.cc. Those that return false have written nothing: the real repr is to run instead.
  bool next_item(Py_ssize_t index, Py_ssize_t size);
  bool write_container(PyObject* object, const Layout& layout);
  void write_sequence_items(PyObject* sequence, Py_ssize_t size);
  void write_iterator_items(PyObject* iterator, Py_ssize_t size, bool as_pairs = false);
  void write_dict_items(PyObject* dict, bool as_keywords, Py_ssize_t written = 0);
  void write_tuple(PyObject* tuple);
  void write_dict(PyObject* dict);
  bool write_iterable(PyObject* object, Shape shape);
  bool write_ordered(PyObject* object, Shape shape);

  // composites.cc. Likewise.
  bool write_fields(PyObject* object, const Layout& layout);
  bool write_holder(PyObject* object, Shape shape);
  bool write_callable(PyObject* object, Shape shape);
  bool write_delegated(PyObject* object, const Layout& layout);
  bool write_wrapper(PyObject* object, Shape shape);
  bool write_module(PyObject* module);
  bool write_weakref(PyObject* object);

  Style style_;
  PyThreadState* thread_;
  Ref whole_;  // the result, if one string from elsewhere is all of it
  Level* level_ = nullptr;
  Reason hidden_for_ = Reason::kNone;
  std::int64_t steps_ = 0;  // of the reprs that have run, inside a library
  Buffer out_;
};

// A container that is being written. Reprs find cycles through a per-thread list, which is costly
// to keep, so a level joins it only if foreign code is about to run.
class Writer::Level {
 public:
  Level(Writer& writer, PyObject* object)
      : writer_(writer),
        outer_(writer.level_),
        object_(object),
        depth_(outer_ != nullptr ? outer_->depth_ + 1 : 1) {
    writer.level_ = this;
  }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() {
    if (entered_) Py_ReprLeave(object_);
    writer_.level_ = outer_;
  }

  // Whether to write `...` for this container: it is inside itself, or too deep.
  bool is_elided() const {
    for (const Level* level = outer_; level != nullptr; level = level->outer_) {
      if (level->object_ == object_) return true;
    }
    return is_too_deep();
  }
  bool is_too_deep() const { return depth_ > writer_.style_.nesting; }

  void announce() {
    for (Level* level = this; level != nullptr && !level->announced_; level = level->outer_) {
      level->announced_ = true;
      const int found = Py_ReprEnter(level->object_);
      level->entered_ = found == 0;
      if (found < 0) PyErr_Clear();
    }
  }

 private:
  Writer& writer_;
  Level* outer_;
  PyObject* object_;
  int depth_;
  bool announced_ = false;
  bool entered_ = false;
};

}  // namespace reprlint::native
