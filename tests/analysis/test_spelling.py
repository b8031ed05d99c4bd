"""Edits that change no meaning change no finding. Each is made at random to every example."""

import ast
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
REMARKS = ["global", "yield", "self.", "del self.", "class", "def", "setattr(self, '", "= [", '"""']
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
    report = scan(".", "--extend-select", "RL501", cwd=folder)
    assert report["skipped"] == []
    return {(finding["file"], finding["type"], finding["code"]) for finding in report["findings"]}


@pytest.mark.parametrize(
    ("edit", "seed"),
    [(unparsed, 0)]
    + [
        (edit, n)
        for edit in (with_comments, respaced, with_private_names_changed)
        for n in range(4)
    ],
)
def test_findings_stay_as_they_are(original, tmp_path, edit, seed):
    rng = random.Random(seed)
    shutil.copytree(original, tmp_path, dirs_exist_ok=True)
    changed = 0
    for path in sorted(tmp_path.rglob("*.py")):
        before = path.read_text()
        after = edit(before, rng)
        if edit is not with_private_names_changed:
            assert ast.dump(ast.parse(after)) == ast.dump(ast.parse(before))
        changed += after != before
        path.write_text(after)

    expected = findings_in(original)
    assert changed > 10
    assert len(expected) > 100
    assert findings_in(tmp_path) == expected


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
    assert {(kind, code) for _, kind, code in findings_in(project.path)} == {("app.Node", "RL102")}
