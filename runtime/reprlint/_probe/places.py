"""Says where a class or a frame is in the source, and how a program can get hold of the class."""

from __future__ import annotations

import ast
import functools
import keyword
import linecache
import os
import sys
from collections.abc import Iterator
from types import FrameType, FunctionType
from typing import Any

from .channel import Message
from .subjects import (
    Subject,
    bound_in,
    function_modules,
    inherited,
    is_class,
    members,
    module_of,
    name_of,
    slot,
)


def place(file: str, line: int, module: str, function: str = "") -> Message:
    parts = file.replace(os.sep, "/").split("/")
    depth = module.count(".") + (2 if parts[-1] == "__init__.py" else 1)
    return {
        "file": file,
        "short_path": "/".join(parts[-depth:]),
        "line": line,
        "source": linecache.getline(file, line).rstrip("\n"),
        "function": function,
    }


def place_of_frame(frame: FrameType, line: int | None) -> Message:
    code = frame.f_code
    module = str(frame.f_globals.get("__name__"))
    return place(code.co_filename, line or code.co_firstlineno, module, code.co_name)


def describe(subject: Any, files: dict[str, str], imported_since: list[str]) -> Message:
    """`imported_since` are the modules whose import made the subject appear."""
    if not is_class(subject):
        name = members(subject)["__name__"]
        hook = _place_of_function(members(subject)["__getattr__"])
        return {"type": name, "place": hook, "imports": [f"import {name}"], "expression": name}

    name, statement = _definition(subject, files)
    if statement and "<locals>" not in name:
        imported_since = [name.removesuffix("." + slot(subject, "__qualname__"))]
    imports, expression = _reach(subject, imported_since)
    lookup = inherited(subject, "__getattr__") or inherited(subject, "__getattribute__")
    return {
        "type": name,
        "place": statement,
        "imports": imports,
        "expression": expression,
        "repr": _place_of_function(inherited(subject, "__repr__")),
        "lookup": _place_of_function(lookup),
    }


def _place_of_function(function: Any) -> Message | None:
    if type(function) is not FunctionType:
        return None
    code = function.__code__
    module = str(function.__globals__.get("__name__"))
    return place(code.co_filename, code.co_firstlineno, module, code.co_name)


def _homes(cls: type) -> list[str]:
    """The modules that may hold its class statement, likeliest first."""
    top = module_of(cls).partition(".")[0]
    others = (name for name in sys.modules.copy() if name.partition(".")[0] == top)
    holders = (name for name in (*function_modules(cls), *others) if bound_in(name, cls) is cls)
    return list(dict.fromkeys([module_of(cls), *holders]))


def _definition(cls: type, files: dict[str, str]) -> tuple[str, Message | None]:
    """The name that a scan gives the class, and its statement if it has one."""
    qualname = slot(cls, "__qualname__")
    for module in _homes(cls):
        # A module may have put another object in its own place, which has no `__file__`.
        file = files.get(module) or str(members(sys.modules.get(module)).get("__file__"))
        if statements := _class_statements(file).get(qualname):
            # Of several, as in the branches of an `if`, take the one that holds its methods.
            methods = map(_place_of_function, list(members(cls).values()))
            lines = [method["line"] for method in methods if method and method["file"] == file]
            first, _ = max(statements, key=lambda s: sum(s[0] <= line <= s[1] for line in lines))
            return f"{module}.{qualname}", place(file, first, module)
    return name_of(cls), None


@functools.cache
def _class_statements(file: str) -> dict[str, list[tuple[int, int]]]:
    """The first and last line of each, by qualified name."""
    try:
        tree = ast.parse("".join(linecache.getlines(file)) if file.endswith(".py") else "")
    except (SyntaxError, ValueError, RecursionError):
        return {}
    found: dict[str, list[tuple[int, int]]] = {}
    pending: list[tuple[ast.AST, str]] = [(tree, "")]
    for node, prefix in pending:  # grows as it is read
        scope = prefix
        if isinstance(node, ast.ClassDef):
            lines = node.lineno, node.end_lineno or node.lineno
            found.setdefault(prefix + node.name, []).append(lines)
            scope = f"{prefix}{node.name}."
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            scope = f"{prefix}{node.name}.<locals>."
        children = ast.iter_child_nodes(node)
        pending.extend((child, scope) for child in children if not isinstance(child, ast.expr))
    return found


def _is_importable(dotted: str) -> bool:
    return all(part.isidentifier() and not keyword.iskeyword(part) for part in dotted.split("."))


def _bindings(cls: Subject) -> Iterator[tuple[str, str]]:
    """Each module and attribute that holds the class, under whatever name."""
    for module_name, module in sys.modules.copy().items():
        for name, value in list(members(module).items()):
            if value is cls and not module_name.startswith(("__main__", __package__)):
                yield module_name, name


def _reach(cls: type, imported_since: list[str]) -> tuple[list[str], str]:
    """Statements, and then an expression, that give the class in a new interpreter."""
    qualname = slot(cls, "__qualname__")
    if module_of(cls) == "builtins" and bound_in("builtins", cls) is cls:
        return [], qualname
    named = [(home, qualname) for home in _homes(cls) if bound_in(home, cls) is cls]
    for module, name in named or _bindings(cls):
        if _is_importable(f"{module}.{name}"):
            return [f"from {module} import {name.partition('.')[0]}"], name

    # No module gives it a name, so it is found through its base.
    statements, base = _reach(slot(cls, "__base__"), [])
    if modules := ", ".join(filter(_is_importable, imported_since)):
        statements.insert(0, f"import {modules}")
    search = f"c for c in type.__subclasses__({base}) if c.__qualname__ == {qualname!r}"
    return [*statements, f"cls = next({search})"], "cls"
