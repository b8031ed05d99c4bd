"""Usage: language_tests.py plain|rehearsed MODULE

Runs one of CPython's test modules, as it is or with all of its code replaced by checked copies.
"""

import importlib.util
import io
import json
import sys
import types
import unittest

from reprlint import _native

way, name = sys.argv[1:]
copies = []


def rehearsed(code):
    constants = [
        rehearsed(each) if type(each) is types.CodeType else each for each in code.co_consts
    ]
    copies.append(_native.rehearsal(code.replace(co_consts=tuple(constants))))
    return copies[-1]


spec = importlib.util.find_spec(name)
module = sys.modules[name] = importlib.util.module_from_spec(spec)
code = spec.loader.get_code(name)
exec(rehearsed(code) if way == "rehearsed" else code, vars(module))
tests = unittest.defaultTestLoader.loadTestsFromModule(module)
result = unittest.TextTestRunner(stream=io.StringIO()).run(tests)
failed = [test.id().removeprefix("test.") for test, _ in result.failures + result.errors]
print(json.dumps({"copies": len(copies), "run": result.testsRun, "failed": failed}))
