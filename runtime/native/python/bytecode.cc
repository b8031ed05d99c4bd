#include "runtime/native/python/bytecode.h"

#include <opcode.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <string>
#include <string_view>

#include "runtime/native/python/steps.h"

namespace reprlint::native {
namespace {

constexpr int kNoLine = -1;

std::string_view bytes_in(PyObject* bytes) {
  return {PyBytes_AS_STRING(bytes), static_cast<size_t>(PyBytes_GET_SIZE(bytes))};
}

void add_byte(std::string& out, int byte) { out += static_cast<char>(byte); }

// An instruction of the copy.
struct Placed {
  int opcode = 0;
  int argument = 0;
  int caches = 0;
  int target = -1;  // an offset in the original
  int line = kNoLine;
  int prefixes = 0;  // EXTENDED_ARG, for each further byte of the argument
  int offset = 0;

  int size() const { return prefixes + 1 + caches; }

  // Whether that made it longer.
  bool fit_argument() {
    const int before = prefixes;
    while (prefixes < 3 && argument >> 8 * (prefixes + 1) != 0) ++prefixes;
    return prefixes != before;
  }
};

class Assembler {
 public:
  explicit Assembler(PyCodeObject* code)
      : code_(code), index_at_(static_cast<size_t>(Py_SIZE(code)) + 1) {}

  // What is added next stands where the original had this offset.
  void mark(int offset) { index_at_[static_cast<size_t>(offset)] = placed_.size(); }
  void add(const Placed& instruction) { placed_.push_back(instruction); }

  // A jump that needs one more prefix moves all that follows it, so this goes on until none does.
  void lay_out() {
    for (bool grew = true; grew;) {
      size_ = 0;
      for (Placed& each : placed_) each.offset = std::exchange(size_, size_ + each.size());
      grew = false;
      for (Placed& each : placed_) {
        if (each.target >= 0) {
          each.argument = std::abs(moved(each.target) - each.offset - each.size());
        }
        grew = each.fit_argument() || grew;
      }
    }
  }

  std::string units() const {
    std::string out;
    for (const Placed& each : placed_) {
      for (int left = each.prefixes; left >= 0; --left) {
        add_byte(out, left > 0 ? EXTENDED_ARG : each.opcode);
        add_byte(out, each.argument >> 8 * left & 0xFF);
      }
      out.append(2 * static_cast<size_t>(each.caches), '\0');
    }
    return out;
  }

  // The format of Objects/locations.md, in the two forms that have no columns.
  std::string line_table() const {
    constexpr int kLongestRun = 8;
    std::string out;
    int line = code_->co_firstlineno;
    for (const Placed& each : placed_) {
      for (int left = each.size(); left > 0; left -= kLongestRun) {
        add_byte(out, (each.line == kNoLine ? 0xF8 : 0xE8) | (std::min(left, kLongestRun) - 1));
        if (each.line == kNoLine) continue;
        const int change = each.line - std::exchange(line, each.line);
        int number = 2 * std::abs(change) + (change < 0 ? 1 : 0);
        for (; number >= 0x40; number >>= 6) add_byte(out, 0x40 | (number & 0x3F));
        add_byte(out, number);
      }
    }
    return out;
  }

  // Each range is four numbers: start, length, handler and depth. Each number is in groups of six
  // bits, the highest first, and a range's first byte is marked.
  std::string exception_table() const {
    std::string_view table = bytes_in(code_->co_exceptiontable);
    const auto take = [&table] {
      int number = 0;
      for (bool more = true; more && !table.empty(); table.remove_prefix(1)) {
        number = number << 6 | (table.front() & 0x3F);
        more = (table.front() & 0x40) != 0;
      }
      return number;
    };
    std::string out;
    while (!table.empty()) {
      const int start = take();
      const int end = start + take();
      const int handler = take();
      int flag = 0x80;
      for (const int number : {moved(start), moved(end) - moved(start), moved(handler), take()}) {
        for (int shift = 24; shift >= 0; shift -= 6) {
          if (shift > 0 && number >> shift == 0) continue;
          add_byte(out, std::exchange(flag, 0) | (shift > 0 ? 0x40 : 0) | (number >> shift & 0x3F));
        }
      }
    }
    return out;
  }

 private:
  int moved(int offset) const {
    const size_t index = index_at_.at(static_cast<size_t>(offset));
    return index < placed_.size() ? placed_[index].offset : size_;
  }

  PyCodeObject* code_;
  std::vector<Placed> placed_;
  std::vector<size_t> index_at_;
  int size_ = 0;
};

// The line of each code unit. Empty, with an exception set, on failure.
std::vector<int> lines_of(PyCodeObject* code) {
  const Ref ranges(PyObject_CallMethod(as_object(code), "co_lines", nullptr));
  const Ref rows(ranges ? PySequence_List(ranges.get()) : nullptr);
  if (!rows) return {};
  std::vector<int> lines(static_cast<size_t>(Py_SIZE(code)), kNoLine);
  for (PyObject* row : items_of(rows.get())) {
    const std::span cells = items_of(row);
    if (cells[2] == Py_None) continue;
    const auto unit = [&lines](PyObject* byte) {
      return lines.begin() + std::min<std::ptrdiff_t>(PyLong_AsLong(byte) / 2, std::ssize(lines));
    };
    std::fill(unit(cells[0]), unit(cells[1]), static_cast<int>(PyLong_AsLong(cells[2])));
  }
  return lines;
}

Ref replaced(PyCodeObject* code, const Assembler& assembler, PyObject* constants) {
  const std::string units = assembler.units();
  const std::string lines = assembler.line_table();
  const std::string handlers = assembler.exception_table();
  const Ref changes(Py_BuildValue(
      "{sy#sy#sy#sNsi}", "co_code", units.data(), std::ssize(units), "co_linetable", lines.data(),
      std::ssize(lines), "co_exceptiontable", handlers.data(), std::ssize(handlers), "co_consts",
      PyList_AsTuple(constants), "co_stacksize", code->co_stacksize + 1));
  const Ref replace(changes ? PyObject_GetAttrString(as_object(code), "replace") : nullptr);
  return Ref(replace ? PyObject_VectorcallDict(replace.get(), nullptr, 0, changes.get()) : nullptr);
}

}  // namespace

std::vector<Instruction> instructions_of(PyCodeObject* code) {
  const Ref compiled(PyCode_GetCode(code));
  if (!compiled) {
    PyErr_Clear();
    throw std::bad_alloc();
  }
  const std::string_view bytes = bytes_in(compiled.get());
  const int size = static_cast<int>(bytes.size() / 2);
  const auto byte = [bytes](int unit, int half) -> int {
    return static_cast<unsigned char>(bytes[(2 * static_cast<size_t>(unit)) + half]);
  };
  std::vector<Instruction> instructions;
  for (int at = 0; at < size;) {
    Instruction made{.offset = at};
    do {
      made.opcode = byte(at, 0);
      made.argument = made.argument << 8 | byte(at, 1);
    } while (++at < size && made.opcode == EXTENDED_ARG);
    for (; at < size && byte(at, 0) == CACHE; ++at) ++made.caches;
    made.end = at;
    if (const int direction = direction_of(made.opcode); direction != 0) {
      made.target = made.end + (direction * made.argument);
    }
    instructions.push_back(made);
  }
  return instructions;
}

Ref with_checks(PyCodeObject* code, std::span<const Instruction> instructions,
                std::span<const Checks> checks) {
  const std::vector<int> lines = lines_of(code);
  const Ref constants(lines.empty() ? nullptr : PySequence_List(code->co_consts));
  if (!constants) return {};
  Assembler assembler(code);
  const auto add_check = [&](const Ref& check, int line) {
    if (!check) return true;
    const int index = static_cast<int>(PyList_GET_SIZE(constants.get()));
    assembler.add({.opcode = LOAD_CONST, .argument = index, .line = line});
    assembler.add({.opcode = UNARY_NEGATIVE, .line = line});
    assembler.add({.opcode = POP_TOP, .line = line});
    return PyList_Append(constants.get(), check.get()) == 0;
  };
  for (size_t at = 0; at < instructions.size(); ++at) {
    const Instruction& old = instructions[at];
    const int line = lines[static_cast<size_t>(old.end - old.caches - 1)];
    assembler.mark(old.offset);
    if (!add_check(checks[at].before, line)) return {};
    assembler.add({old.opcode, old.argument, old.caches, old.target, line});
    if (!add_check(checks[at].after, line)) return {};
  }
  assembler.mark(static_cast<int>(Py_SIZE(code)));
  assembler.lay_out();
  Ref copy = replaced(code, assembler, constants.get());
  if (copy) compat::keep_unspecialised(reinterpret_cast<PyCodeObject*>(copy.get()));
  return copy;
}

}  // namespace reprlint::native
