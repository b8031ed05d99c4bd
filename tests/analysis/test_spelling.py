"""Edits that change no meaning change no finding and no fix.

Each is made at random to every example.
"""

import ast
import builtins
import io
import random
import re
import shutil
import tokenize
from pathlib import Path

import pytest

from findings import scan
from harness import CASES, ROOT

EXAMPLES = Path(__file__).parent / "examples"
WORD = re.compile(r"[^\W\d]\w*")

# Words that a search of the text could take for code, or for part of a naming convention.
REMARKS = ["global", "yield", "return", "self.", "del self.", "class", "def", "= [", '"""']
REMARKS += ["setattr(self, '"]
ENDINGS = ["outline_shape", "transparent", "load_href", "undone", "closed_set", "X", "x2"]


def tokens_of(source):
    """Pairs of a token and the text before it. An f-string is one token."""
    offsets = [0, *(match.end() for match in re.finditer("\n", source)), len(source)]
    end = depth = 0
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        if depth == 0:
            start = offsets[token.start[0] - 1] + token.start[1]
        depth += kind.endswith("STRING_START") - kind.endswith("STRING_END")
        if depth == 0 and kind not in ("INDENT", "DEDENT", "ENDMARKER"):
            gap, end = source[end:start], offsets[token.end[0] - 1] + token.end[1]
            yield gap, kind, source[start:end]


def with_comments(source, rng):
    words = sorted(set(WORD.findall(source)))
    parts = []
    for gap, kind, text in tokens_of(source):
        parts.append(gap)
        if kind in ("NEWLINE", "NL"):
            remark = f"{rng.choice(REMARKS)} {rng.choice(words)}".replace(". ", ".")
            parts += rng.choice([f"  # {remark} = 1", f"\n# {remark} ", f"\n\n    # {remark}()"])
        parts.append(text)
    return "".join(parts)


def respaced(source, rng):
    parts = []
    depth, previous = 0, "\n"
    for gap, kind, text in tokens_of(source):
        if previous != "\n" and kind not in ("NEWLINE", "NL", "COMMENT"):
            touches_bracket = previous in "()[]{},=" or text in "()[]{},="
            line_break = "\n" if depth else " \\\n"
            parts += rng.choice([" ", "  ", "" if touches_bracket else " ", line_break])
        else:
            parts += gap.replace("    ", "\t")
        depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
        parts.append(text)
        previous = text
    return "".join(parts)


def unparsed(source, rng):
    return ast.unparse(ast.parse(source))


def with_annotations(source, rng):
    """Annotates assignments in functions, with a type that says nothing."""

    class Annotate(ast.NodeTransformer):
        def visit_Assign(self, node):
            [target, *others] = node.targets
            if others or not isinstance(target, ast.Attribute) or rng.random() < 0.2:
                return node
            return ast.AnnAssign(target, ast.Name("object"), node.value, simple=0)

    return ast.unparse(Annotate().visit(ast.parse(source)))


def with_brackets(source, rng):
    """Puts names, attributes and calls in brackets, as targets too."""

    class Bracket(ast.NodeTransformer):
        def bracketed(self, node):
            node = self.generic_visit(node)
            return ast.Name(f"({ast.unparse(node)})") if rng.random() < 0.5 else node

        visit_Name = visit_Attribute = visit_Call = bracketed

        def visit_AnnAssign(self, node):  # `(x): int` declares no field
            node.value = node.value and self.visit(node.value)
            return node

        def as_it_is(self, node):
            return node

        visit_JoinedStr = visit_match_case = visit_NamedExpr = as_it_is

    return ast.unparse(Bracket().visit(ast.parse(source)))


def with_aliases(source, rng):
    """Uses builtins, and what the module imports, under other names."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    bound = {
        node.id
        for node in nodes
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)
    }
    bound |= {getattr(node, key, None) for node in nodes for key in ("arg", "name", "asname")}
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    # A bare `super()` works only under that name.
    names = sorted(
        name for name in used - bound - {"super"} if name[0] != "_" and hasattr(builtins, name)
    )
    new = {name: f"alias{number}" for number, name in enumerate(names)}
    forms = ["from builtins import {0} as {1}", "{1} = {0}"]
    start = [ast.parse(rng.choice(forms).format(*pair)).body[0] for pair in new.items()]

    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.module != "__future__":
            for alias in statement.names:
                if (
                    alias.name in used
                    and not alias.asname
                    and alias.name not in source.split('"')[1::2]
                ):
                    alias.asname = new[alias.name] = f"alias{len(new)}"
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
    tree.body[:0] = start
    return ast.unparse(tree)


def with_private_names_changed(source, rng):
    """Renames each `_field` that the file assigns and each `_helper` that it defines.

    A name that the catalog knows means something, and so does one that is put together from parts.
    """
    catalog = "".join(path.read_text() for path in (ROOT / "rules" / "catalog").glob("*.toml"))
    nodes = list(ast.walk(ast.parse(source)))
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)} | {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    }
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    prefixes = tuple(text for text in texts if isinstance(text, str) and text.strip("_"))
    new = {
        name: f"_n{number}_{rng.choice(ENDINGS)}"
        for number, name in enumerate(sorted(defined))
        if re.fullmatch(r"_[a-z]\w*", name)
        and not re.search(rf"""["']_?{name[1:]}["']""", catalog)
        and not any(name != prefix and name.startswith(prefix) for prefix in prefixes)
        and name[1:] not in texts
    }
    return WORD.sub(lambda word: new.get(word[0], word[0]), source)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    shutil.copytree(CASES, folder / "cases", ignore=shutil.ignore_patterns("witness.py"))
    return folder


def findings_in(folder):
    """Each finding, with what its fix adds, less the layout, quotes and private names."""
    report = scan(".", "--extend-select", "RL501", cwd=folder)
    assert report["skipped"] == []

    def fix_of(finding):
        added = " ".join(edit["text"] for edit in finding.get("fix", {}).get("edits", []))
        added = re.sub(r"\balias\d+(?=\(repr=False)", "field", added)  # as the file imports it
        return re.sub(r"\b_[a-z]\w*", "_", " ".join(added.split()).replace("'", '"'))

    return {(each["file"], each["type"], each["code"], fix_of(each)) for each in report["findings"]}


SAME_TREE = (unparsed, with_comments, respaced, with_brackets)
OTHER_TREE = (with_private_names_changed, with_annotations, with_aliases)


@pytest.mark.parametrize(
    ("edit", "seed"),
    [(edit, n) for edit in SAME_TREE + OTHER_TREE for n in range(1 if edit is unparsed else 4)],
)
def test_findings_and_fixes_stay_as_they_are(original, tmp_path, edit, seed):
    rng = random.Random(seed)
    shutil.copytree(original, tmp_path, dirs_exist_ok=True)
    changed = 0
    for path in sorted(tmp_path.rglob("*.py")):
        before = path.read_text()
        after = edit(before, rng)
        if edit in SAME_TREE:
            assert ast.dump(ast.parse(after)) == ast.dump(ast.parse(before))
        changed += after != before
        path.write_text(after)

    expected = findings_in(original)
    assert changed > 10
    assert len(expected) > 100
    assert sum(bool(fix) for *_, fix in expected) > 50
    assert findings_in(tmp_path) == expected


BAG = """
    class Bag:
        def __init__(self, items):
            if items is None:
                {}
                items = []
            self.items = list(items)

        def __repr__(self):
            return str([str(item) for item in self.items])
"""


def test_only_a_real_return_makes_a_fix_allow_for_an_unset_field(project):
    def fixed(line):
        project.write("app.py", BAG.format(line))
        return findings_in(project.path)

    assert fixed("# a flag") == fixed("# we return early") == fixed("log('return')")
    assert fixed("return") != fixed("# a flag")


@pytest.mark.parametrize("comment", ["", "# " + "why " * 5000], ids=["bare", "explained"])
def test_a_comment_does_not_make_a_constant_too_long_to_read(project, comment):
    project.write(
        "app.py",
        f"""
        PLAIN = (  {comment}
            "text",
        )

        class Node:
            kind = "tree"

            def __repr__(self):
                return self.kind if "tree" in PLAIN else f"<{{self!r}}>"
        """,
    )
    assert {(kind, code) for _, kind, code, _ in findings_in(project.path)} == {
        ("app.Node", "RL102")
    }
