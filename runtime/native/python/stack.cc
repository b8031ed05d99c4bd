#include "runtime/native/python/stack.h"

#include <algorithm>
#include <map>
#include <utility>

#include "common/list/text.h"
#include "common/platform/file.h"
#include "runtime/native/python/fields.h"
#include "runtime/native/python/frames.h"

namespace reprlint::native {
namespace {

constexpr size_t kMostFrames = 1000;
constexpr size_t kLongestSource = 200;
constexpr size_t kMostCachedLines = 4096;

struct Files {
  std::vector<std::string> machinery;
  std::vector<std::string> libraries;
  std::map<std::pair<std::string, int>, std::string> lines;
};

// Both are in the form that comparable() gives.
bool has_prefix_in(const std::vector<std::string>& prefixes, std::string_view filename) {
  return std::ranges::any_of(
      prefixes, [filename](const std::string& prefix) { return filename.starts_with(prefix); });
}

[[gnu::noinline]] Origin origin_of(const Frame* frame) {
  const PyCodeObject* code = compat::code_of(frame);
  const auto filename = comparable(view_of(code->co_filename));
  if (is_machinery(filename)) return Origin::kMachinery;
  if (filename.starts_with('<')) {
    // `python -c` and the prompt, as opposed to frozen modules and generated methods.
    const bool typed_in = view_of(item_of(frame->f_globals, names().name)) == "__main__" &&
                          !view_of(code->co_qualname).starts_with("__create_fn__");
    return typed_in ? Origin::kUser : Origin::kLibrary;
  }
  const bool installed = filename.find("/site-packages/") != std::string_view::npos ||
                         filename.find("/dist-packages/") != std::string_view::npos ||
                         has_prefix_in(immortal<Files>().libraries, filename);
  return installed ? Origin::kLibrary : Origin::kUser;
}

StackFrame describe(Frame* frame, Origin origin) {
  const PyCodeObject* code = compat::code_of(frame);
  return {utf8_of(code->co_filename), std::max(compat::line_of(frame), 0), utf8_of(code->co_name),
          origin};
}

std::string read_line(const std::string& path, int line) {
  if (line < 1 || !os::is_file(path)) return {};
  std::string bytes;
  try {
    bytes = os::read_file(path);
  } catch (const os::FileError&) {
    return {};
  }
  std::string_view rest = bytes;
  for (; line > 1; --line) {
    const size_t end = rest.find('\n');
    if (end == std::string_view::npos) return {};
    rest.remove_prefix(end + 1);
  }
  const std::string_view text = list::trim(rest.substr(0, rest.find('\n')));
  return std::string(list::trim(list::one_line(text.substr(0, kLongestSource))));
}

Frame* innermost_frame() { return compat::running_frame(PyThreadState_Get()); }

}  // namespace

void classify_files(std::string_view start, Origin origin) {
  std::string prefix(comparable(start));
  auto& files = immortal<Files>();
  auto& prefixes = origin == Origin::kMachinery ? files.machinery : files.libraries;
  if (!prefix.empty() && !has_prefix_in(prefixes, prefix)) prefixes.push_back(std::move(prefix));
}

bool is_machinery(std::string_view filename) {
  return is_importlib(filename) || has_prefix_in(immortal<Files>().machinery, comparable(filename));
}

bool is_tracing_library(PyThreadState* thread) {
  const Frame* frame = compat::running_frame(thread);
  if (thread->tracing == 0 || frame == nullptr || compat::is_stub(frame)) return false;
  // Consecutive values tend to come from one file. Holding its name keeps the address from reuse.
  static constinit PyObject* last_file = nullptr;
  static constinit bool last_answer = false;
  PyObject* file = compat::code_of(frame)->co_filename;
  if (file != last_file) {
    last_answer = origin_of(frame) == Origin::kLibrary || is_importlib(view_of(file));
    Py_XSETREF(last_file, Py_NewRef(file));
  }
  return last_answer;
}

bool is_tracing_birth_of(PyObject* object, PyThreadState* thread) {
  // A tracer that is written in Python has a few frames of its own on top.
  constexpr int kMostTracerFrames = 10;
  const auto is_empty = [object] {
    return for_each_field(object, [](std::string_view, PyObject*) { return false; });
  };
  Frame* frame = thread->tracing > 0 ? compat::running_frame(thread) : nullptr;
  for (int seen = 0; frame != nullptr && seen < kMostTracerFrames;
       frame = frame->previous, ++seen) {
    if (compat::is_stub(frame)) continue;
    const PyObject* name = compat::code_of(frame)->co_name;
    if (name == names().init && argument_of(frame, 0) == object) {
      return compat::is_being_entered(frame);
    }
    // `__new__` is returning it. Unless there is an `__init__` to come, it is complete.
    if (name == names().make && argument_of(frame, 0) != nullptr &&
        PyType_Check(argument_of(frame, 0))) {
      auto* made = reinterpret_cast<PyTypeObject*>(argument_of(frame, 0));
      return PyObject_TypeCheck(object, made) && !PyType_Check(object) &&
             as_function(_PyType_Lookup(Py_TYPE(object), names().init)) != nullptr && is_empty();
    }
  }
  return false;
}

bool is_being_built(PyObject* object, PyThreadState* thread) {
  constexpr int kMostFramesSeen = 50;
  int seen = 0;
  const auto builds_or_is_too_far = [&](const Frame* frame) {
    return ++seen > kMostFramesSeen ||
           (compat::code_of(frame)->co_name == names().init && argument_of(frame, 0) == object);
  };
  return any_frame(compat::running_frame(thread), nullptr, builds_or_is_too_far) &&
         seen <= kMostFramesSeen;
}

std::vector<StackFrame> current_stack() {
  std::vector<StackFrame> stack;
  any_frame(innermost_frame(), nullptr, [&stack](Frame* frame) {
    stack.push_back(describe(frame, origin_of(frame)));
    return stack.size() == kMostFrames;
  });
  std::ranges::reverse(stack);
  return stack;
}

std::optional<StackFrame> blamed_frame() {
  std::optional<StackFrame> blamed;
  any_frame(innermost_frame(), nullptr, [&blamed](Frame* frame) {
    const Origin origin = origin_of(frame);
    if (origin == Origin::kUser || (origin == Origin::kLibrary && !blamed)) {
      blamed = describe(frame, origin);
    }
    return origin == Origin::kUser;
  });
  return blamed;
}

std::string source_of(const StackFrame& frame) {
  auto& lines = immortal<Files>().lines;
  if (lines.size() >= kMostCachedLines) lines.clear();
  const auto [at, added] = lines.try_emplace({frame.filename, frame.line});
  if (added) at->second = read_line(frame.filename, frame.line);
  return at->second;
}

std::string place_of(const StackFrame& frame) {
  return list::one_line(frame.filename + ":" + std::to_string(frame.line) + " in " +
                        frame.function);
}

std::string step_of(const StackFrame& frame) {
  const std::string source = source_of(frame);
  return source + (source.empty() ? "# " : "  # ") + place_of(frame);
}

}  // namespace reprlint::native
