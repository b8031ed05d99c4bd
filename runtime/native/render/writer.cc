#include "runtime/native/render/writer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "runtime/native/guard/conditions.h"
#include "runtime/native/guard/interrupt.h"
#include "runtime/native/journal/journal.h"
#include "runtime/native/render/facts.h"
#include "runtime/native/render/foreign.h"
#include "runtime/native/settings.h"
#include "runtime/native/types/placeholder.h"

namespace reprlint::native {
namespace {

constexpr Py_ssize_t kLeastRoom = 40;     // an item that has been started is worth this much
constexpr Py_ssize_t kMostDigits = 4000;  // conversion is quadratic

bool needs_escape(char c, char quote) {
  const auto byte = static_cast<unsigned char>(c);
  return byte < ' ' || byte > '~' || c == quote || c == '\\';
}

// Whether `needs_escape` holds for any of eight bytes, by the usual tests for a zero or low byte.
bool any_needs_escape(std::string_view bytes, char quote) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  std::uint64_t word = 0;
  std::memcpy(&word, bytes.data(), std::min(bytes.size(), sizeof word));
  const auto equal = [word](char c) {
    return (word ^ kOnes * static_cast<unsigned char>(c)) - kOnes;
  };
  return ((word | (word + kOnes) | (word - kOnes * ' ') | equal(quote) | equal('\\')) &
          kOnes << 7U) != 0;
}

// As `repr` quotes bytes, or a str that is all ASCII.
void write_quoted(std::string_view text, Buffer& out) {
  constexpr size_t kWord = 8;
  constexpr size_t kLongestEscape = 4;
  constexpr std::string_view kDigits = "0123456789abcdef";
  const bool prefers_double =
      text.find('\'') != std::string_view::npos && text.find('"') == std::string_view::npos;
  const char quote = prefers_double ? '"' : '\'';
  out.add({&quote, 1});
  for (; !text.empty(); text.remove_prefix(std::min(kWord, text.size()))) {
    char* end = out.reserve(kLongestEscape * kWord);
    if (text.size() >= kWord && !any_needs_escape(text.substr(0, kWord), quote)) {
      out.commit(std::copy_n(text.begin(), kWord, end));
      continue;
    }
    for (const char c : text.substr(0, kWord)) {
      const unsigned byte = static_cast<unsigned char>(c);
      if (!needs_escape(c, quote)) {
        *end++ = c;
      } else if (c == quote || c == '\\') {
        end = std::ranges::copy(std::array{'\\', c}, end).out;
      } else if (c == '\t' || c == '\n' || c == '\r') {
        end = std::ranges::copy(std::array{'\\', "tn  r"[c - '\t']}, end).out;
      } else {
        end =
            std::ranges::copy(std::array{'\\', 'x', kDigits[byte >> 4U], kDigits[byte & 0xFU]}, end)
                .out;
      }
    }
    out.commit(end);
  }
  out.add({&quote, 1});
}

std::string_view bytes_of(PyObject* bytes) {
  return {PyBytes_AS_STRING(bytes), static_cast<size_t>(Py_SIZE(bytes))};
}

// `repr` writes these without an exponent, in the fewest digits that read back the same.
bool write_plain_float(double number, Buffer& out) {
  const double magnitude = std::fabs(number);
  if (number != 0 && !(magnitude >= 1e-4 && magnitude < 1e15)) return false;
  std::array<char, 32> digits{};
  const char* end =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed)
          .ptr;
  const std::string_view text(digits.data(), end);
  out.add(text);
  if (text.find('.') == std::string_view::npos) out.add(".0");
  return true;
}

}  // namespace

PyObject* Writer::render(PyObject* object) {
  write(object);
  // It is a tracer that keeps what it is given.
  const bool is_kept = thread_->tracing > 0 && style_.summarises;
  if (!whole_) return out_.to_str(is_kept);
  const bool is_new = Py_REFCNT(whole_.get()) == 1 && PyUnicode_GET_LENGTH(whole_.get()) > 1;
  return is_kept && is_new ? shared_text(ascii_of(whole_.get())) : whole_.release();
}

Py_ssize_t Writer::room() const { return std::max(style_.length - out_.size(), kLeastRoom); }

void Writer::write(PyObject* object) {
  // A tracer passes NULL for a deleted parameter, and a tuple holds it while being filled.
  if (object == nullptr) return out_.add("<NULL>");
  PyTypeObject* type = Py_TYPE(object);
  if (type == &PyUnicode_Type) return write_str(object);
  if (type == &PyLong_Type) return write_int(object);
  if (type == &PyBytes_Type) return write_bytes(bytes_of(object));
  if (object == Py_None) return out_.add("None");
  if (type == &PyBool_Type) return out_.add(object == Py_True ? "True" : "False");

  // Foreign code may empty the container that holds it.
  const Ref keep = Ref::borrow(object);
  TypeRecord& record = record_of(type);
  const Pin pin(record);
  if (record.listed) {
    if (const Why why = listed_why(object, record)) return write_placeholder(object, why);
    if (Py_TYPE(object) != type) return write_placeholder(object, {Reason::kListed});
  }
  if (record.layout.shape <= Shape::kGenerated || !write_known(object, record))
    write_foreign(object, record);
}

[[gnu::noinline]] bool Writer::write_known(PyObject* object, TypeRecord& record) {
  switch (record.layout.shape) {
    case Shape::kInert:
      write_native(object, Py_TYPE(object)->tp_repr);
      return true;
    case Shape::kObject:
      write_object(object, record);
      return true;
    case Shape::kFunction:
    case Shape::kClass:
      if (!write_named(object)) write_native(object, Py_TYPE(object)->tp_repr);
      return true;
    case Shape::kInt:
      write_int(object);
      return true;
    case Shape::kFloat:
      if (!write_plain_float(PyFloat_AS_DOUBLE(object), out_)) {
        write_native(object, PyFloat_Type.tp_repr);
      }
      return true;
    case Shape::kStr:
      write_str(object);
      return true;
    case Shape::kBytes:
      write_bytes(bytes_of(object));
      return true;
    case Shape::kByteArray:
      write_byte_array(object);
      return true;
    default:
      return write_container(object, Layout(record.layout));
  }
}

void Writer::write_foreign(PyObject* object, TypeRecord& record) {
  if (level_ != nullptr) level_->announce();
  Attempt attempt = foreign_repr(object, record, style_, thread_);
  if (style_.is_in_library) steps_ += attempt.steps;
  if (attempt.value) return write_text(std::move(attempt.value));
  const Trouble& trouble = *attempt.trouble;
  if (record.layout.shape == Shape::kGenerated && trouble.stopped.reason == Reason::kBudget &&
      write_fields(object, Layout(record.layout))) {
    return;
  }
  write_placeholder(object, trouble.error ? why_of_error(trouble.error.get()) : trouble.stopped);
}

[[gnu::noinline]] void Writer::write_placeholder(PyObject* object, const Why& why) {
  TypeRecord& record = record_of(Py_TYPE(object));
  const Pin pin(record);
  if (level_ == nullptr) hidden_for_ = why.reason;
  journal::hid(record, why);
  out_.add(describe(object, record, why));
}

// One that has no repr of its own. With its fields it shows more than `repr()` would, not less.
void Writer::write_object(PyObject* object, TypeRecord& record) {
  if (settings.object_fields) {
    std::string fields;
    add_stored_fields(object, record, fields);
    if (!fields.empty()) return out_.add(placeholder(object, record, {Reason::kSummary}, fields));
  }
  out_.add(record.object_prefix);
  write_address(object);
}

// For a call on `object` that has just raised.
[[gnu::noinline]] void Writer::write_failure(PyObject* object) {
  const Ref error = dismiss_error();
  write_placeholder(object, error ? why_of_error(error.get()) : Why{Reason::kError});
}

void Writer::write_native(PyObject* object, reprfunc repr) {
  Ref text(call_python([=] { return repr(object); }));
  if (text) return write_text(std::move(text));
  write_failure(object);
}

void Writer::write_text(Ref text) {
  if (!PyUnicode_CheckExact(text.get()) || !PyUnicode_IS_ASCII(text.get()) ||
      PyUnicode_GET_LENGTH(text.get()) > kForeignAllowance * room()) {
    return write_long_or_wide(std::move(text));
  }
  if (level_ == nullptr) {
    whole_ = std::move(text);
  } else {
    out_.add(ascii_of(text.get()));
  }
}

[[gnu::noinline]] void Writer::write_long_or_wide(Ref text) {
  const Py_ssize_t length = PyUnicode_GET_LENGTH(text.get());
  const Py_ssize_t shown = std::min(length, kForeignAllowance * room());
  if (shown < length) {
    text = Ref(PyUnicode_Substring(text.get(), 0, shown));
    if (!text) dismiss_error();
  }
  out_.add(utf8_of(text.get()));
  if (shown < length) write_omitted(length - shown);
}

void Writer::write_omitted(Py_ssize_t count) {
  out_.add("... ");
  out_.add_number(count);
  out_.add(" more");
}

void Writer::write_address(const PyObject* object) {
  out_.add(" at ");
  out_.add_address(object);
  out_.add(">");
}

// A function or a class. They are common, and the interpreter's formatting is slow.
bool Writer::write_named(PyObject* object) {
  const auto is_short = [this](std::string_view name) {
    return !name.empty() && std::ssize(name) <= room();
  };
  if (const PyFunctionObject* function = as_function(object)) {
    const std::string_view name = view_of(function->func_qualname);
    if (!is_short(name)) return false;
    out_.add("<function ");
    out_.add(name);
    write_address(object);
    return true;
  }
  auto* type = reinterpret_cast<PyTypeObject*>(object);
  std::string_view module;
  std::string_view name = type->tp_name != nullptr ? type->tp_name : "";
  if (PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE) != 0) {
    module = view_of(item_of(type->tp_dict, names().module));
    name = view_of(reinterpret_cast<PyHeapTypeObject*>(type)->ht_qualname);
    if (!is_short(module) || module == "builtins") return false;
  }
  if (!is_short(name)) return false;
  out_.add("<class '");
  out_.add(module);
  out_.add(module.empty() ? "" : ".");
  out_.add(name);
  out_.add("'>");
  return true;
}

void Writer::write_int(PyObject* object) {
  if (Py_ssize_t small = 0; compat::read_small_int(object, small)) return out_.add_number(small);
  int overflow = 0;
  const long long number = PyLong_AsLongLongAndOverflow(object, &overflow);
  if (overflow == 0) return out_.add_number(number);
  const auto bits = static_cast<Py_ssize_t>(_PyLong_NumBits(object));
  constexpr double kDigitsPerBit = 0.30103;
  if (static_cast<double>(bits) * kDigitsPerBit >
      static_cast<double>(std::clamp(style_.length, kLeastRoom, kMostDigits))) {
    return write_placeholder(object, {Reason::kLarge, "bits=" + std::to_string(bits)});
  }
  write_native(object, PyLong_Type.tp_repr);
}

void Writer::write_str(PyObject* object) {
  const Py_ssize_t length = PyUnicode_GET_LENGTH(object);
  const Py_ssize_t shown = std::min(length, room());
  if (PyUnicode_IS_ASCII(object)) {
    write_quoted(ascii_of(object).substr(0, static_cast<size_t>(shown)), out_);
  } else if (shown == length) {
    write_native(object, PyUnicode_Type.tp_repr);
  } else {
    const Ref start(PyUnicode_Substring(object, 0, shown));
    const Ref text(start ? PyUnicode_Type.tp_repr(start.get()) : nullptr);
    if (!text) return write_failure(object);
    out_.add(view_of(text.get()));
  }
  if (shown < length) write_omitted(length - shown);
}

void Writer::write_bytes(std::string_view bytes) {
  const Py_ssize_t shown = std::min(std::ssize(bytes), room());
  out_.add("b");
  write_quoted(bytes.substr(0, static_cast<size_t>(shown)), out_);
  if (shown < std::ssize(bytes)) write_omitted(std::ssize(bytes) - shown);
}

// Its quoting differs from that of bytes in some versions, so a short one is left to its own repr.
void Writer::write_byte_array(PyObject* object) {
  if (Py_SIZE(object) <= room()) return write_native(object, Py_TYPE(object)->tp_repr);
  out_.add("bytearray(");
  write_bytes({PyByteArray_AS_STRING(object), static_cast<size_t>(Py_SIZE(object))});
  out_.add(")");
}

}  // namespace reprlint::native
