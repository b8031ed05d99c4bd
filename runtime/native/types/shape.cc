#include "runtime/native/types/shape.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "common/platform/path.h"
#include "runtime/native/catalog/catalog.h"
#include "runtime/native/python/delegation.h"
#include "runtime/native/types/disclosure.h"

namespace reprlint::native {
namespace {

using NamedShape = std::pair<std::string_view, Shape>;

// By the name of the native type that implements the repr.
constexpr NamedShape kNativeShapes[] = {
    {"object", Shape::kObject},
    {"int", Shape::kInt},
    {"float", Shape::kFloat},
    {"str", Shape::kStr},
    {"bytes", Shape::kBytes},
    {"bytearray", Shape::kByteArray},
    {"array.array", Shape::kArray},
    {"list", Shape::kList},
    {"tuple", Shape::kTuple},
    {"dict", Shape::kDict},
    {"frozendict", Shape::kFrozenDict},
    {"set", Shape::kSet},
    {"frozenset", Shape::kSet},
    {"collections.deque", Shape::kDeque},
    {"collections.defaultdict", Shape::kDefaultDict},
    {"collections.OrderedDict", Shape::kOrderedDict},
    {"dict_keys", Shape::kDictView},
    {"dict_values", Shape::kDictView},
    {"dict_items", Shape::kDictView},
    {"mappingproxy", Shape::kMappingProxy},
    {"types.SimpleNamespace", Shape::kNamespace},
    {"BaseException", Shape::kException},
    {"functools.partial", Shape::kPartial},
    {"method", Shape::kMethod},
    {"slice", Shape::kSlice},
    {"weakref.ReferenceType", compat::kWeakrefReprProbes ? Shape::kWeakref : Shape::kForeign},
    {"module", Shape::kModule},
    {"NoneType", Shape::kInert},
    {"NotImplementedType", Shape::kInert},
    {"ellipsis", Shape::kInert},
    {"bool", Shape::kInert},
    {"complex", Shape::kInert},
    {"type", Shape::kClass},
    {"function", Shape::kFunction},
    {"builtin_function_or_method", Shape::kInert},
    {"method_descriptor", Shape::kInert},
    {"wrapper_descriptor", Shape::kInert},
    {"getset_descriptor", Shape::kInert},
    {"member_descriptor", Shape::kInert},
    {"code", Shape::kInert},
    {"cell", Shape::kInert},
    {"generator", Shape::kInert},
    {"coroutine", Shape::kInert},
};

Shape shape_named(std::string_view name) {
  const auto* found = std::ranges::find(kNativeShapes, name, &NamedShape::first);
  return found != std::end(kNativeShapes) ? found->second : Shape::kForeign;
}

// Whether `type` has all these attributes from `base`.
bool inherits(PyTypeObject* type, PyTypeObject* base, std::span<PyObject* const> attributes) {
  return std::ranges::all_of(attributes, [=](PyObject* name) {
    return _PyType_Lookup(type, name) == _PyType_Lookup(base, name);
  });
}

// What the reprs of an OrderedDict and a Counter read, in one version or another.
std::span<PyObject* const> mapping_readers() {
  static const std::array readers = {intern("items"), intern("keys"), intern("__getitem__"),
                                     intern("most_common")};
  return readers;
}

Shape native_shape(PyTypeObject* type, PyTypeObject* owner) {
  const bool is_ours = PyType_HasFeature(owner, Py_TPFLAGS_IMMUTABLETYPE) != 0;
  if (!is_ours || type->tp_repr != owner->tp_repr || PyType_IsSubtype(type, owner) == 0) {
    return Shape::kForeign;
  }
  const Shape shape = shape_named(owner->tp_name);
  switch (shape) {
    case Shape::kDictView:
      return type == owner ? shape : Shape::kOrderedView;
    case Shape::kOrderedDict:
      if (!inherits(type, owner, mapping_readers())) return Shape::kForeign;
      [[fallthrough]];
    case Shape::kSet:
    case Shape::kDeque:  // these reprs go through a subclass's `__iter__`
      return type->tp_iter == owner->tp_iter ? shape : Shape::kForeign;
    case Shape::kModule:   // a subclass may compute its `__spec__`
    case Shape::kPartial:  // a subclass's name is spelt differently from version to version
      return type == owner ? shape : Shape::kForeign;
    default:
      return shape;
  }
}

bool is_tuple_of_names(PyObject* fields) {
  if (fields == nullptr || !PyTuple_CheckExact(fields)) return false;
  for (Py_ssize_t at = 0; at < PyTuple_GET_SIZE(fields); ++at) {
    if (!PyUnicode_CheckExact(PyTuple_GET_ITEM(fields, at))) return false;
  }
  return true;
}

// The `_fields` beside the `__repr__` that `namedtuple` made; a subclass may have other ones.
Layout named_tuple_layout(PyTypeObject* type, PyObject* repr) {
  static PyObject* const key = intern("_fields");
  if (PyType_IsSubtype(type, &PyTuple_Type) == 0) return {};
  for (PyTypeObject* base = type; base != nullptr; base = base->tp_base) {
    if (item_of(own_dict(base), names().repr) != repr) continue;
    PyObject* fields = item_of(own_dict(base), key);
    if (is_tuple_of_names(fields)) return {Shape::kNamedTuple, Ref::borrow(fields)};
  }
  return {};
}

// `wrapper` is the standard library's guard against cycles, around the real `__repr__`.
Layout wrapped_layout(PyObject* wrapper) {
  static PyObject* const key = intern("__wrapped__");
  const PyFunctionObject* function = as_function(stored_attribute(wrapper, key).get());
  if (function == nullptr) return {};
  const PyCodeObject* code = code_of(function);
  const std::string_view name = view_of(code->co_qualname);
  if (name != "__create_fn__.<locals>.__repr__") return {};
  // The generated code reads `self.__class__.__qualname__`, then each field that it shows.
  PyObject* read = code->co_names;
  if (PyTuple_GET_SIZE(read) < 2 || view_of(PyTuple_GET_ITEM(read, 1)) != "__qualname__") return {};
  Ref fields(PyTuple_GetSlice(read, 2, PyTuple_GET_SIZE(read)));
  if (fields) return {Shape::kDataclass, std::move(fields)};
  PyErr_Clear();
  return {};
}

// Whether `self.x` and `self.__class__` mean what they usually do.
bool has_plain_lookup(PyTypeObject* type) {
  static PyObject* const getattribute = intern("__getattribute__");
  static PyObject* const class_key = intern("__class__");
  PyObject* lookup = _PyType_Lookup(type, getattribute);
  return lookup != nullptr && Py_IS_TYPE(lookup, &PyWrapperDescr_Type) &&
         reinterpret_cast<PyWrapperDescrObject*>(lookup)->d_wrapped ==
             reinterpret_cast<void*>(PyObject_GenericGetAttr) &&
         _PyType_Lookup(type, class_key) == _PyType_Lookup(&PyBaseObject_Type, class_key);
}

// The fields that the repr of an attrs class or a pydantic model shows; null for any other repr.
Ref generated_fields(PyTypeObject* type, const PyFunctionObject* repr) {
  const auto is_generated = [](const PyFunctionObject* function) {
    return catalog::matches_any(catalog::kGeneratedReprs,
                                comparable(view_of(code_of(function)->co_filename)));
  };
  if (!is_generated(repr)) return {};
  for (const std::string_view name : catalog::kReprParts) {
    const PyFunctionObject* part = as_function(_PyType_Lookup(type, intern(name)));
    if (part != nullptr && !is_generated(part)) return {};
  }
  const Ref shown(PyList_New(0));
  for (const auto& [name, is_shown] : declared_fields(type)) {
    if (shown && is_shown) PyList_Append(shown.get(), intern(name));
  }
  return Ref(shown ? PyList_AsTuple(shown.get()) : nullptr);
}

// The class of this name in `collections`, if it has this repr.
PyTypeObject* collection_with(PyObject* repr, std::string_view name) {
  static PyObject* const module = intern("collections");
  PyObject* found = item_of(module_globals(module), str_of(name).get());
  if (found == nullptr || !PyType_Check(found)) return nullptr;
  auto* type = reinterpret_cast<PyTypeObject*>(found);
  return _PyType_Lookup(type, names().repr) == repr ? type : nullptr;
}

}  // namespace

Layout layout_of(PyTypeObject* type) {
  PyObject* repr = _PyType_Lookup(type, names().repr);
  if (repr != nullptr && Py_IS_TYPE(repr, &PyWrapperDescr_Type)) {
    return {native_shape(type, PyDescr_TYPE(repr))};
  }
  const PyFunctionObject* function = as_function(repr);
  if (function == nullptr || !has_plain_lookup(type)) return {};
  if (Ref fields = generated_fields(type, function)) return {Shape::kGenerated, std::move(fields)};
  const std::string_view module = view_of(item_of(function->func_globals, names().name));
  if (module == "reprlib" && collection_with(repr, "ChainMap") != nullptr)
    return {Shape::kChainMap};
  if (module == "reprlib" || module == "dataclasses") return wrapped_layout(repr);
  if (const Delegation delegation = delegation_of(function); delegation.attribute != nullptr) {
    return {delegation.takes_repr ? Shape::kReprOfField : Shape::kField,
            Ref::borrow(delegation.attribute), Ref::borrow(function->func_code)};
  }
  if (module != "collections") return {};
  if (view_of(code_of(function)->co_qualname) == "namedtuple.<locals>.__repr__") {
    return named_tuple_layout(type, repr);
  }
  PyTypeObject* counter = collection_with(repr, "Counter");
  if (counter != nullptr && inherits(type, counter, mapping_readers())) return {Shape::kCounter};
  return {};
}

}  // namespace reprlint::native
