"""Describes a file from CPython's `ast`, in the form that outline_dump.cc prints.

As a script, `ast_dump.py DUMP [--trees] FILE...` compares the two, so that any interpreter can be
the judge. It prints the first difference in each file, then how many files it compared.
"""

import ast
import gc
import importlib.util
import itertools
import keyword
import re
import subprocess
import sys
import unicodedata
import warnings
from pathlib import Path

from ast_print import DEFINITIONS, Printer

ANY = "(any line)"
STRING_START = re.compile(rb"""(?i)(?:[rubft]|r[bft]|[bft]r)?['"]""")
AMENDS = re.compile(rb"[(\s]*([\w\x80-\xff]+)[\s\\)]*\.(?!\.\.|\d)")


class Outline:
    def __init__(self, source, trees):
        self.text = source.encode()
        self.printer = Printer(self.text)
        self.trees = trees
        self.lines = ["module"]
        module = ast.parse(source)
        self.add_scope(module.body)
        self.add_classes(module.body, "", "-", "-")

    def clauses(self, node):
        """The (keyword, test, body) of each clause of a compound statement."""
        if isinstance(node, ast.If):
            chain, otherwise = self.printer.if_chain(node)
            found = [("elif" if link is not node else "if", link.test, link.body) for link in chain]
            return [*found, ("else", None, otherwise)] if otherwise else found
        if isinstance(node, (ast.With, ast.AsyncWith)):
            return [("with" if isinstance(node, ast.With) else "other", None, node.body)]
        if hasattr(node, "handlers"):
            found = [("try", node.body), *(("except", each.body) for each in node.handlers)]
            found += [("else", node.orelse), ("finally", node.finalbody)]
        elif hasattr(node, "cases"):
            found = [("other", case.body) for case in node.cases]
        else:
            found = [("other", node.body), ("else", node.orelse)]
        return [(word, None, body) for word, body in found if body]

    def add_scope(self, body, path="", test=None):
        for node in body:
            if isinstance(node, DEFINITIONS) or not is_compound(node):
                self.add_statement(node, path, test)
                continue
            branch = path + ("/other/" if hasattr(node, "cases") else "/")
            for word, condition, inner in self.clauses(node):
                self.add_scope(inner, branch + word, condition)
                branch += word + ","

    def add_statement(self, node, path, test):
        begin, end = self.printer.span(node)
        names = self.names(node, begin, end)
        if isinstance(node, ast.Expr) and STRING_START.match(self.text, begin) and not names:
            return
        if isinstance(node, DEFINITIONS):
            kind = "class" if isinstance(node, ast.ClassDef) else "def"
        else:
            kind = "import" if isinstance(node, (ast.Import, ast.ImportFrom)) else "other"
        self.lines.append(f"  {kind} {begin}-{end} {path} [{' '.join(sorted(names))}]")
        if self.trees and test:
            self.lines.append(f"    when {self.printer.show(test)}")
        if self.trees:
            # reprlint has no table of character names.
            has_named_escape = b"\\N{" in self.text[begin:end]
            self.lines.append(ANY if has_named_escape else f"    {self.printer.show(node)}")

    def names(self, node, begin, end):
        if isinstance(node, DEFINITIONS):
            return {node.name}
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
        targets = [getattr(node, field, None) for field in ("target", "name")]
        names = {name for target in getattr(node, "targets", targets) for name in bound(target)}
        if b":=" in self.text[begin:end]:
            names |= {each.target.id for each in ast.walk(node) if isinstance(each, ast.NamedExpr)}
        amends = AMENDS.match(self.text, begin, end)
        if amends and is_name(amends[1].decode()):
            names.add(amends[1].decode() + ".")
        return names

    def add_classes(self, body, prefix, outer, function):
        for node in body:
            if isinstance(node, ast.ClassDef):
                name = prefix + node.name
                start = self.printer.line_starts[node.lineno - 1]
                column = len(self.text[start : start + node.col_offset].decode()) + 1
                self.lines.append(
                    f"class {name} at {node.lineno}:{column} in class {outer} in def {function}"
                )
                self.add_scope(node.body)
                self.add_classes(node.body, name + ".", name, function)
            elif isinstance(node, DEFINITIONS):
                outermost = node.name if function == "-" else function
                self.add_classes(node.body, f"{prefix}{node.name}.<locals>.", "-", outermost)
            elif is_compound(node):
                for _, _, inner in self.clauses(node):
                    self.add_classes(inner, prefix, outer, function)


def is_compound(node):
    return hasattr(node, "body") or hasattr(node, "cases")


def is_name(word):
    return word.isidentifier() and not keyword.iskeyword(word)


def bound(target):
    if isinstance(target, ast.Name):
        yield target.id
    elif isinstance(target, ast.Starred):
        yield from bound(target.value)
    elif isinstance(target, (ast.Tuple, ast.List)):
        for element in target.elts:
            yield from bound(element)


def expected_lines(path, trees):
    """None if CPython rejects the file."""
    try:
        return Outline(importlib.util.decode_source(Path(path).read_bytes()), trees).lines
    except (SyntaxError, ValueError, LookupError):
        return None


def first_difference(ours, theirs):
    for our, their in itertools.zip_longest(ours, theirs, fillvalue="(nothing)"):
        # CPython normalises names; reprlint keeps them as they are written.
        if their not in (our, ANY) and unicodedata.normalize("NFKC", our) != their:
            column = next(i for i, char in enumerate(our + "\n") if char != their[i : i + 1])
            start = max(column - 100, 0)
            return f"  ours: {our[start : start + 250]}\n  ast:  {their[start : start + 250]}"
    return None


def main(program, *arguments):
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(20_000)
    gc.disable()
    paths = [argument for argument in arguments if argument != "--trees"]
    output = subprocess.run([program, *arguments], stdout=subprocess.PIPE, check=True).stdout
    dumps = output.decode().split("\n\n")[:-1]
    assert len(dumps) == len(paths)
    compared = 0
    for path, dump in zip(paths, dumps):  # noqa: B905 (also run by Python 3.8)
        expected = expected_lines(path, "--trees" in arguments)
        if expected is not None:
            compared += 1
            if difference := first_difference(dump.split("\n"), expected):
                print(path, difference, sep="\n")
    print(compared)


if __name__ == "__main__":
    main(*sys.argv[1:])
