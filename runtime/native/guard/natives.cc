#include "runtime/native/guard/natives.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "common/support/system.h"
#include "runtime/native/guard/watch.h"

namespace reprlint::native::natives {
namespace {

constexpr size_t kCount = std::size(catalog::kNatives);

using AnyFunction = void (*)();
using Arguments = std::span<PyObject* const>;

// By a barrier's index: what was replaced, and in which entry of a method table.
constinit std::array<AnyFunction, kCount> originals{};
constinit std::array<const PyMethodDef*, kCount> entries{};

// Each calling convention, and how it lays out its arguments. No barrier reads those of a function
// that takes a lone argument or a tuple, so `Simple` does not tell the two apart.
struct Simple {
  using Function = PyObject*(PyObject*, PyObject*);
  static void describe(Call& call, PyObject* const& argument) {
    if (argument != nullptr) {
      call.positional = PyTuple_CheckExact(argument) ? items_of(argument) : Arguments(&argument, 1);
    }
  }
};

struct WithKeywords {
  using Function = PyObject*(PyObject*, PyObject*, PyObject*);
  static void describe(Call& call, PyObject* tuple, PyObject* keywords) {
    call.positional = items_of(tuple);
    call.keywords = keywords;
  }
};

struct Fast {
  using Function = PyObject*(PyObject*, PyObject* const*, Py_ssize_t);
  static void describe(Call& call, PyObject* const* values, Py_ssize_t count) {
    call.positional = {values, static_cast<size_t>(count)};
  }
};

struct FastWithKeywords {
  using Function = PyObject*(PyObject*, PyObject* const*, Py_ssize_t, PyObject*);
  static void describe(Call& call, PyObject* const* values, Py_ssize_t count, PyObject* names) {
    Fast::describe(call, values, count);
    call.keywords = names;
  }
};

struct WithClass {
  using Function = PyObject*(PyObject*, PyTypeObject*, PyObject* const*, size_t, PyObject*);
  static void describe(Call& call, PyTypeObject* /*owner*/, PyObject* const* values, size_t count,
                       PyObject* names) {
    FastWithKeywords::describe(call, values, PyVectorcall_NARGS(count), names);
  }
};

struct Next {
  using Function = PyObject*(PyObject*);
  static void describe(Call& /*call*/) {}
};

// A C function carries no state, so there is one for each barrier and convention.
template <typename Convention, typename Function = typename Convention::Function>
struct StandIns;

template <typename Convention, typename... Rest>
struct StandIns<Convention, PyObject*(PyObject*, Rest...)> {
  using Pointer = PyObject* (*)(PyObject*, Rest...);

  [[gnu::noinline]] static PyObject* shared(PyObject* self, Rest... rest, size_t index) {
    const auto pass = [&] { return reinterpret_cast<Pointer>(originals[index])(self, rest...); };
    if (watches().is_empty()) return pass();
    Call call{
        .barrier = &catalog::kNatives[index],
        .self = self,
        .original = [](const void* state) { return (*static_cast<decltype(&pass)>(state))(); },
        .state = &pass};
    Convention::describe(call, rest...);
    return judge(call);
  }

  template <size_t Index>
  static PyObject* one(PyObject* self, Rest... rest) {
    return shared(self, rest..., Index);
  }

  static AnyFunction at(size_t index) {
    static constexpr auto kAll = []<size_t... Index>(std::index_sequence<Index...>) {
      return std::array<Pointer, kCount>{one<Index>...};
    }(std::make_index_sequence<kCount>());
    return reinterpret_cast<AnyFunction>(kAll[index]);
  }
};

AnyFunction stand_in_for(const PyMethodDef& method, size_t index) {
  switch (method.ml_flags & ~(METH_COEXIST | METH_STATIC | METH_CLASS)) {
    case METH_NOARGS:
    case METH_O:
    case METH_VARARGS:
      return StandIns<Simple>::at(index);
    case METH_VARARGS | METH_KEYWORDS:
      return StandIns<WithKeywords>::at(index);
    case METH_FASTCALL:
      return StandIns<Fast>::at(index);
    case METH_FASTCALL | METH_KEYWORDS:
      return StandIns<FastWithKeywords>::at(index);
    case METH_METHOD | METH_FASTCALL | METH_KEYWORDS:
      return StandIns<WithClass>::at(index);
    default:
      return nullptr;
  }
}

// A builtin's hash comes from its C function, and sets such as `os.supports_dir_fd` already hold
// some of ours. So each goes on hashing as it did.
constinit hashfunc builtin_hash = nullptr;

Py_hash_t steady_hash(PyObject* object) {
  PyCFunctionObject function = *reinterpret_cast<PyCFunctionObject*>(object);
  const auto* entry = std::ranges::find(entries, function.m_ml);
  if (entry == entries.end()) return builtin_hash(object);
  PyMethodDef method = *function.m_ml;
  method.ml_meth =
      reinterpret_cast<PyCFunction>(originals[static_cast<size_t>(entry - entries.begin())]);
  function.m_ml = &method;
  return builtin_hash(as_object(&function));
}

PyMethodDef* find_method(PyMethodDef* table, std::string_view name) {
  for (PyMethodDef* method = table; method != nullptr && method->ml_name != nullptr; ++method) {
    if (method->ml_name == name) return method;
  }
  return nullptr;
}

// A method that Cython compiled has an entry of its own, where a builtin function keeps its. One
// compiled for the limited API is laid out otherwise.
PyMethodDef* find_method(PyTypeObject* type, std::string_view name) {
  PyObject* found = _PyType_Lookup(type, intern(name));
  const std::string_view kind = found != nullptr ? Py_TYPE(found)->tp_name : "";
  if (kind.ends_with("cython_function_or_method") &&
      kind.find("limited") == std::string_view::npos) {
    return reinterpret_cast<PyCFunctionObject*>(found)->m_ml;
  }
  return find_method(type->tp_methods, name);
}

void cover_method(PyMethodDef* method, size_t index) {
  if (method == nullptr || std::ranges::find(entries, method) != entries.end()) return;
  const AnyFunction stand_in = stand_in_for(*method, index);
  if (stand_in == nullptr) return;
  if (builtin_hash == nullptr) {
    builtin_hash = std::exchange(PyCFunction_Type.tp_hash, steady_hash);
    PyCMethod_Type.tp_hash = steady_hash;
  }
  originals[index] = reinterpret_cast<AnyFunction>(method->ml_meth);
  entries[index] = method;
  method->ml_meth = reinterpret_cast<PyCFunction>(stand_in);
}

// A barrier's name, taken apart once.
struct Target {
  std::string_view function;
  PyObject* scope = nullptr;   // all before the function: a module, or a class in one
  PyObject* module = nullptr;  // those two halves, in case it is a class
  PyObject* type = nullptr;
  bool is_done = false;
};

Target target_of(std::string_view name) {
  const std::string_view scope = name.substr(0, name.rfind('.'));
  const size_t dot = scope.rfind('.');
  constexpr std::string_view kBehindOs = kIsWindows ? "nt" : "posix";
  Target target{.function = name.substr(scope.size() + 1),
                .scope = intern(scope == "os" ? kBehindOs : scope)};
  if (dot != std::string_view::npos) {
    target.module = intern(scope.substr(0, dot));
    target.type = intern(scope.substr(dot + 1));
  }
  return target;
}

enum class Search : unsigned char { kDone, kNotImported, kStillImporting };

// We go to the method tables and not to the attributes, which gevent and the like replace.
Search cover(const Target& target, size_t index, PyObject* modules) {
  if (PyObject* module = item_of(modules, target.scope);
      module != nullptr && PyModule_Check(module)) {
    if (const PyModuleDef* definition = PyModule_GetDef(module)) {
      cover_method(find_method(definition->m_methods, target.function), index);
    }
    return Search::kDone;
  }
  PyObject* module = item_of(modules, target.module);
  if (module == nullptr || !PyModule_Check(module)) return Search::kNotImported;
  PyObject* found = item_of(PyModule_GetDict(module), target.type);
  if (found == nullptr) return is_being_imported(module) ? Search::kStillImporting : Search::kDone;
  if (!PyType_Check(found)) return Search::kDone;
  auto* type = reinterpret_cast<PyTypeObject*>(found);
  if (target.function != "__next__") {
    cover_method(find_method(type, target.function), index);
  } else if (type->tp_iternext != nullptr && type->tp_methods != nullptr) {
    originals[index] = reinterpret_cast<AnyFunction>(type->tp_iternext);
    type->tp_iternext = reinterpret_cast<iternextfunc>(StandIns<Next>::at(index));
  }
  return Search::kDone;
}

// False if it must be tried again, whether or not more modules come.
[[gnu::noinline]] bool cover_all(PyObject* modules) {
  static std::array<Target, kCount> targets = [] {
    std::array<Target, kCount> made;
    std::ranges::transform(catalog::kNatives, made.begin(), target_of, &catalog::Barrier::name);
    return made;
  }();
  bool is_settled = true;
  for (size_t index = 0; index < kCount; ++index) {
    if (targets[index].is_done) continue;
    const Search search = cover(targets[index], index, modules);
    targets[index].is_done = search == Search::kDone;
    is_settled = is_settled && search != Search::kStillImporting;
  }
  return is_settled;
}

}  // namespace

void cover_new_modules() {
  static constinit PyObject* modules = nullptr;
  static constinit Py_ssize_t covered = -1;
  if (modules != nullptr && PyDict_GET_SIZE(modules) == covered) return;
  if (compat::is_finalizing() || PyErr_Occurred() != nullptr) return;
  if (modules == nullptr) modules = Py_NewRef(PyImport_GetModuleDict());
  try {
    covered = cover_all(modules) ? PyDict_GET_SIZE(modules) : -1;
  } catch (const std::bad_alloc&) {
    // The next repr tries again.
  }
}

PyObject* Call::argument(size_t position, std::string_view name) const {
  if (position < positional.size()) return positional[position];
  if (keywords == nullptr) return nullptr;
  if (PyDict_Check(keywords)) return item_of(keywords, str_of(name).get());
  const Arguments names = items_of(keywords);
  const auto found = std::ranges::find(names, name, view_of);
  if (found == names.end()) return nullptr;
  return *(positional.data() + positional.size() + (found - names.begin()));
}

}  // namespace reprlint::native::natives
