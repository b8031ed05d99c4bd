#include "runtime/native/guard/code.h"

#include <algorithm>
#include <memory>
#include <new>
#include <string_view>

#include "runtime/native/types/exclusions.h"

namespace reprlint::native {
namespace {

constexpr int kInstructionSize = 2;

Role role_of(const PyCodeObject* code) {
  const std::string_view name = view_of(code->co_name);
  if (name == "__repr__" || name == "__str__" || name == "__format__") return Role::kFormatter;
  if (name.starts_with("__repr") || name == "<genexpr>" || name == "<listcomp>" ||
      name == "<dictcomp>" || name == "<setcomp>") {
    return Role::kFormatHelper;
  }
  if (name == "__getattr__" || name == "__getattribute__") return Role::kGetattr;
  if (name == "__enter__" || name == "__exit__") return Role::kContext;
  if (name == "__del__") return Role::kFinalizer;
  if (is_importlib(view_of(code->co_filename))) {
    if (name == "_find_and_load") return Role::kImport;
    if (name == "_lock_unlock_module") return Role::kImportLock;
  }
  return Role::kOrdinary;
}

// Instructions from `start` up to `end` jump to `target` when they raise.
struct TryRange {
  int start = 0;
  int end = 0;
  int target = 0;
};

// The table is a run of four numbers per range, each in six-bit groups with a continuation bit.
std::vector<TryRange> try_ranges(const PyCodeObject* code) {
  std::string_view table(PyBytes_AS_STRING(code->co_exceptiontable),
                         static_cast<size_t>(PyBytes_GET_SIZE(code->co_exceptiontable)));
  const auto take = [&table] {
    unsigned number = 0;
    for (bool more = true; more && !table.empty(); table.remove_prefix(1)) {
      const unsigned byte = static_cast<unsigned char>(table.front());
      number = number << 6U | (byte & 0x3FU);
      more = (byte & 0x40U) != 0;
    }
    return static_cast<int>(number);
  };
  std::vector<TryRange> ranges;
  while (!table.empty()) {
    const int start = take();
    const int end = start + take();
    ranges.push_back({start, end, take()});
    take();  // the depth of the value stack
  }
  return ranges;
}

// A handler's own body is covered by a range that starts at the handler, and by any others with
// the same target. The compiler copies a `finally` block for the normal path, on the same lines.
std::vector<int> handler_lines(PyCodeObject* code, const std::vector<TryRange>& ranges) {
  std::vector<int> handler_exits;
  for (const TryRange& range : ranges) {
    if (std::ranges::find(ranges, range.start, &TryRange::target) != ranges.end()) {
      handler_exits.push_back(range.target);
    }
  }
  std::vector<int> lines;
  for (const TryRange& range : ranges) {
    if (std::ranges::find(handler_exits, range.target) == handler_exits.end()) continue;
    for (int at = range.start; at < range.end; ++at) {
      const int line = PyCode_Addr2Line(code, at * kInstructionSize);
      if (line > 0 && (lines.empty() || lines.back() != line)) lines.push_back(line);
    }
  }
  std::ranges::sort(lines);
  return lines;
}

bool mentions(const PyCodeObject* code, std::string_view name) {
  for (Py_ssize_t at = 0; at < PyTuple_GET_SIZE(code->co_names); ++at) {
    if (view_of(PyTuple_GET_ITEM(code->co_names, at)) == name) return true;
  }
  return false;
}

Body read_body(PyCodeObject* code) {
  const std::vector<TryRange> ranges = try_ranges(code);
  Body body{.handler_lines = handler_lines(code, ranges),
            .catches_all = !ranges.empty() && mentions(code, "BaseException")};
  const Ref bytecode(PyCode_GetCode(code));
  if (!bytecode) {
    PyErr_Clear();
    throw std::bad_alloc();
  }
  const char* bytes = PyBytes_AS_STRING(bytecode.get());
  for (int at = 0; at < PyBytes_GET_SIZE(bytecode.get()) && !body.stores; at += kInstructionSize) {
    const int opcode = static_cast<unsigned char>(bytes[at]);
    body.stores = (opcode == STORE_ATTR || opcode == STORE_SUBSCR || opcode == STORE_GLOBAL) &&
                  !std::ranges::binary_search(body.handler_lines, PyCode_Addr2Line(code, at));
  }
  return body;
}

void free_record(void* record) { delete static_cast<CodeRecord*>(record); }

[[gnu::noinline]] CodeRecord& refresh(const Frame* frame, Py_ssize_t slot, CodeRecord* record) {
  PyCodeObject* code = compat::code_of(frame);
  if (record == nullptr) {
    auto made = std::make_unique<CodeRecord>();
    if (slot < 0 || compat::kSetCodeSlot(as_object(code), slot, made.get()) != 0) {
      PyErr_Clear();
      throw std::bad_alloc();
    }
    record = made.release();
  }
  record->barrier = exclusions().barrier_name(code, frame->f_globals);
  record->role = record->barrier.empty() ? role_of(code) : Role::kBarrier;
  record->generation = exclusions().generation();
  return *record;
}

}  // namespace

CodeRecord& record_of(const Frame* frame) {
  static const Py_ssize_t slot = compat::kNewCodeSlot(free_record);
  void* found = nullptr;
  if (slot >= 0) compat::kGetCodeSlot(as_object(compat::code_of(frame)), slot, &found);
  auto* record = static_cast<CodeRecord*>(found);
  if (record != nullptr && record->generation == exclusions().generation()) return *record;
  return refresh(frame, slot, record);
}

const Body& body_of(const Frame* frame) {
  CodeRecord& record = record_of(frame);
  if (!record.body) record.body = read_body(compat::code_of(frame));
  return *record.body;
}

bool is_in_handler(Frame* frame) {
  const std::vector<int>& lines = body_of(frame).handler_lines;
  return !lines.empty() && std::ranges::binary_search(lines, compat::line_of(frame));
}

}  // namespace reprlint::native
