"""Prints the catalog's name for each native function, method and class of the standard library,
and whether it has an entry. Run it with `-S`, so that no other package's are loaded. Its
arguments name modules to leave out.
"""

import importlib
import importlib.machinery
import importlib.util
import json
import sys
import types
import warnings

from reprlint._native import catalog_entry

METHODS = types.MethodDescriptorType, types.WrapperDescriptorType, types.ClassMethodDescriptorType


def native_modules():
    for name in sorted(sys.stdlib_module_names - {*sys.argv[1:]}):
        spec = importlib.util.find_spec(name)
        loader = spec and spec.loader
        is_native = loader is importlib.machinery.BuiltinImporter or isinstance(
            loader, importlib.machinery.ExtensionFileLoader
        )
        try:
            if is_native:
                yield importlib.import_module(name)
        except ImportError:  # it needs a library that this machine lacks
            continue


def natives_of(cls):
    for name, member in vars(cls).items():
        function = member.__func__ if type(member) is staticmethod else member
        if getattr(function, "__objclass__", None) is cls and type(function) in METHODS:
            yield cls if name == "__init__" else function
        elif type(function) is types.BuiltinFunctionType and cls.__flags__ & 1 << 8:
            yield cls if name == "__new__" else function


with warnings.catch_warnings(action="ignore"):
    found = [
        value
        for module in native_modules()
        for value in vars(module).values()
        if type(value) is types.BuiltinFunctionType
    ]
classes = [object]
for cls in classes:
    classes += [each for each in type.__subclasses__(cls) if each.__base__ is cls]
    found += natives_of(cls)
print(
    json.dumps({name: known for name, known in map(catalog_entry, found) if "reprlint" not in name})
)
