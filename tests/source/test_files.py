"""Files as people have them give the same findings as clean ones, through the installed command."""

import json
import os
import re
import textwrap

import pytest

from harness import posix_only, site_packages_in

CLEAN = '''\
"""Größe."""


class Proxy:
    def __init__(self, target):
        self.target = target

    def __getattr__(self, name):
        return getattr(self.target, name)


class Safe:
    def __getattr__(self, name):
        if name == "target":
            raise AttributeError(name)
        return getattr(self.target, name)
'''
FOUND = [("RL101", "mod.Proxy")]
JAPANESE = CLEAN.replace('"""Größe."""', 'TABLE = "ソ"; SLASH = "\\""')


def scan(project, *paths):
    """The (code, type) of each finding, and "file:line: reason" for each warning."""
    result = project.reprlint("--format", "json", "--exit-zero", "--", *paths)
    report = json.loads(result.stdout)
    warnings = [
        f"{each['file']}:{each['line'] or 0}: {each['reason']}" for each in report["skipped"]
    ]
    assert bool(warnings) == ("warning" in result.stderr)
    return [(each["code"], each["type"]) for each in report["findings"]], warnings


def scan_bytes(project, content):
    (project.path / "mod.py").write_bytes(content)
    return scan(project, "mod.py")


SPELLINGS = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "latin-1": f"# -*- coding: latin-1 -*-\n{CLEAN}".encode("latin-1"),
    "cp1252": f"#!/bin/python\n# coding=cp1252 €\n{CLEAN}".encode("cp1252"),
    "shift_jis": f"# coding: shift_jis\n{JAPANESE}".encode("shift_jis"),
    "tabs": CLEAN.replace("    ", "\t").encode(),
    "form feeds": CLEAN.replace("\nclass", "\f\n\fclass").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "non-ASCII names": CLEAN.replace("target", "größe").replace("name", "名前").encode(),
    "one-line bodies": re.sub(r":\n +(?=self|raise|return)", ": pass; ", CLEAN).encode(),
    "backslashes": re.sub(r"(class|def|return) ", "\\1 \\\\\n", CLEAN).encode(),
    "another name for self": CLEAN.replace("self", "this").encode(),
    "comments": CLEAN.replace(":\n", ":  # '(\n# class X:\n").encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings(project, spelling):
    assert scan_bytes(project, SPELLINGS[spelling]) == (FOUND, [])


@pytest.mark.parametrize("spelling", ["clean", "byte-order mark", "CRLF", "CR"])
def test_line_ends_do_not_reach_the_report(project, spelling):
    (project.path / "mod.py").write_bytes(SPELLINGS[spelling])
    [finding] = json.loads(project.reprlint("--format", "json", status=1).stdout)["findings"]
    assert (finding["line"], finding["column"]) == (4, 1)
    assert (9, "return getattr(self.target, name)") in [
        (step["line"], step["source"]) for step in finding["trail"]
    ]


# Each is placed at the start of both classes' `__getattr__`, so it has to be understood.
STATEMENTS = [
    "x = (1 +\n2) + (name.\nupper())",
    "class A[T = str]: pass",
    "def f() -> T[bool] or None: pass",
    "x = *[1], 2",
    "x = {(1, 2): 0}[*(1, 2)]",
    'x = f"{name:=^10} {1:=10}"',
    "@staticmethod\n# a dedented comment\n        def f(): pass",
    "type(self).n = 1",
    "x = [*name.split()]",
    'x = f"{f"{"a"}"} {"""\n"""}"',
    "x = (y := 1 if name else 2)",
    "def f(a, /, *, b): pass",
    "match 1:\n            case [*rest] | {**rest}: pass",
    "try: pass\n        except* ValueError: pass",
    "try: pass\n        except KeyError, ValueError: pass",
    "type X[T] = list[T]",
    'x = t"{name!r}"',
    "x = [*y for y in ()]",
]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_syntax_old_and_new(project, statement):
    source = CLEAN.replace("name):\n", f"name):\n        {statement}\n")
    assert scan_bytes(project, f"lazy import json\n{source}".encode()) == (FOUND, [])


ERRORS = {
    "def f(:\n    pass\n": "1: a bracket is not closed",
    "def f():\n    x = = 1\n": "2: invalid syntax",
    "def f():\n    x = 'a\n": "2: a string is not closed",
    "def f():\n    print 'a'\n": "2: Python 2 syntax",
    "def f():\n    return `1`\n": "2: invalid syntax",
    "class B:\n    def __repr__(self):\n        return 1 +\n": "3: invalid syntax",
    "<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> topic\n": "1: a merge conflict",
}


@pytest.mark.parametrize("broken", ERRORS)
def test_an_error_costs_only_its_part(project, broken):
    content = (broken + CLEAN).encode()
    assert scan_bytes(project, content) == (FOUND, [f"mod.py:{ERRORS[broken]}"])


def test_paths_with_spaces_and_accents(project):
    project.write("my projet é/paquet_é/__init__.py")
    project.write("my projet é/paquet_é/modèle.py", CLEAN)
    assert scan(project, "my projet é") == ([("RL101", "paquet_é.modèle.Proxy")], [])


@posix_only("it makes a FIFO and links")
def test_what_is_not_a_source_file_is_a_warning(project):
    project.write("mod.py", CLEAN)
    os.mkfifo(project.path / "fifo.py")
    (project.path / "binary.py").write_bytes(bytes(range(256)))
    (project.path / "device.py").symlink_to(os.devnull)
    (project.path / "gone.py").symlink_to("nowhere")
    (project.path / "loop.py").symlink_to("loop.py")
    (project.path / "folder.py").mkdir()
    assert scan(project, ".") == (
        FOUND,
        [
            "binary.py:0: a binary file: it holds a NUL byte",
            "device.py:0: not a regular file",
            "fifo.py:0: not a regular file",
            "gone.py:0: cannot be read: No such file or directory",
            "loop.py:0: cannot be read: Too many levels of symbolic links",
        ],
    )


@posix_only("it makes links")
def test_links_do_not_double_a_finding(project):
    project.python("-m", "venv", "--without-pip", "env")
    [packages] = project.path.glob("env/lib/*/site-packages")
    (packages / "mod.py").write_text(CLEAN, encoding="utf-8")
    (packages / "loop").symlink_to(".")
    (packages / "up").symlink_to("..")
    assert (project.path / "env/lib64").is_symlink()
    assert scan(project, "env") == (FOUND, [])
    assert scan(project, "env/lib64", "env/lib", packages / "mod.py") == (FOUND, [])


def test_cycles_of_imports_and_bases_end(project):
    project.write("mod.py", f"from other import *\n{CLEAN}\nclass A(B): pass\nclass C(C): pass")
    project.write("other.py", "from mod import *\nfrom other import D\nclass B(A, D): pass")
    assert scan(project, ".")[0] == FOUND


def test_bases_come_from_the_environment_beside_the_project(project):
    project.python("-m", "venv", "--without-pip", ".venv")
    (site_packages_in(project.path / ".venv") / "mod.py").write_text(CLEAN, encoding="utf-8")
    project.write("pyproject.toml")
    project.write("src/space/app.py", "import mod\nclass Child(mod.Proxy): pass")
    assert scan(project, ".") == ([("RL101", "space.app.Child")], [])


@pytest.mark.parametrize("folder", ["site-packages", "project"])
def test_a_large_scan_takes_shortcuts_that_lose_no_finding(project, folder):
    """Past a hundred files, plain classes get no outline and installed bodies are skipped."""
    for number in range(101):
        project.write(f"{folder}/plain{number}.py", "class Plain:\n    def target(self): pass\n")
    project.write(f"{folder}/mod.py", CLEAN)
    project.write(f"{folder}/sub.py", "import mod, plain0\nclass A(plain0.Plain, mod.Proxy): pass")
    project.write(f"{folder}/hook.py", "def __getattr__(name):\n    return __getattr__(name)")
    project.write(f"{folder}/local.py", "def make():\n" + textwrap.indent(CLEAN, "    "))
    project.write(f"{folder}/broken.py", "def f():\n    return (\n")

    findings, warnings = scan(project, folder)

    assert [name for _, name in findings] == ["hook", "mod.Proxy", "local.make.<locals>.Proxy"]
    assert warnings == ["project/broken.py:2: a bracket is not closed"] * (folder == "project")
    assert "(106 classes)" in project.reprlint(folder, "--exit-zero").stdout
