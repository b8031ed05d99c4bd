"""Quick fixes, and comments that ignore."""

import pytest
from editor import GUARDED, PROXY, codes

STYLES = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "a mark": lambda text: "\ufeff" + text,
    "latin-1": lambda text: "# coding: latin-1\n" + text.replace("target", "größe"),
}
NODE = """\
class Node:
    def __init__(self): self.me = self
    def __repr__(self): return f"Node({self.me!r})"
"""


@pytest.mark.parametrize("style", STYLES)
def test_a_finding_is_mended_or_ignored(editor, style):
    styled = STYLES[style]
    [found] = editor.check("m.py", styled(PROXY))
    fix, ignore = editor.actions("m.py", found["range"]["start"]["line"])
    assert (fix["isPreferred"], fix["diagnostics"]) == (True, [found])
    assert editor.result_of(fix) == styled(GUARDED)

    assert ignore["title"] == "Ignore RL101 getattr-recursion here"
    ignored = editor.result_of(ignore)
    assert ignored == styled(PROXY.replace("Proxy:", "Proxy:  # reprlint: ignore[RL101]"))
    assert editor.check("m.py", ignored) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Proxy: \t", "Proxy:  # reprlint: ignore[RL101]"),
        ("Proxy:  # 😀", "Proxy:  # 😀  # reprlint: ignore[RL101]"),
        ("Proxy:  # reprlint: ignore[RL3] old", "Proxy:  # reprlint: ignore[RL3, RL101] old"),
        ("Proxy(\n):", "Proxy(  # reprlint: ignore[RL101]\n):"),
        ("Proxy\\\n:", None),
        ("Proxy(note='''\n'''):", None),
    ],
)
def test_where_the_comment_goes(editor, before, after):
    assert codes(editor.check("m.py", PROXY.replace("Proxy:", before))) == ["RL101"]
    ignores = [each for each in editor.actions("m.py") if each["title"].startswith("Ignore")]
    expected = [PROXY.replace("Proxy:", after)] if after else []
    assert [editor.result_of(each) for each in ignores] == expected
    for text in expected:
        assert editor.check("m.py", text) == []


def test_findings_with_one_cause_share_a_fix(editor):
    text = PROXY + "    def __repr__(self): return f'{self._target}'\n"
    assert codes(editor.check("m.py", text)) == ["RL101", "RL102"]
    fix, *ignores = editor.actions("m.py")
    assert (codes(fix["diagnostics"]), len(ignores)) == (["RL101", "RL102"], 2)
    assert editor.actions("m.py", 2) == []


def test_the_fix_is_offered_on_the_faulty_line_too(editor):
    editor.open("m.py", PROXY)
    [fix] = editor.actions("m.py", 5)
    assert editor.result_of(fix) == GUARDED


def test_an_inherited_fault_is_mended_in_its_own_file(project, editor):
    project.write("base.py", PROXY)
    editor.open("sub.py", "from base import Proxy\nclass Sub(Proxy): pass\n")
    [change] = editor.actions("sub.py", 1)[0]["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": editor.uri("base.py"), "version": None}
    assert editor.applied(PROXY, change["edits"]) == GUARDED

    editor.open("base.py", "\n\n" + PROXY)
    assert editor.result_of(editor.actions("sub.py", 1)[0]) == "\n\n" + GUARDED


def test_a_quick_fix_mends_one_class_and_fixing_all_cuts_no_repr(editor):
    rows = """\
class Rows:
    def __init__(self, rows): self.rows = list(rows)
    def __repr__(self): return repr(self.rows)
"""
    assert codes(editor.check("m.py", rows + NODE + PROXY)) == ["RL101", "RL201", "RL301"]
    cut, cycle = editor.actions("m.py", 0)[0], editor.actions("m.py", 3)[0]
    assert (cut["isPreferred"], cycle["isPreferred"]) == (False, True)
    [everything] = editor.actions("m.py", only=["source.fixAll"])
    results = [editor.result_of(action) for action in (cut, cycle, everything)]
    left = [codes(editor.check("m.py", text)) for text in results]
    assert left == [["RL101", "RL201"], ["RL101", "RL301"], ["RL301"]]


def test_a_client_gets_only_the_forms_that_it_takes(newcomer):
    editor = newcomer.initialize(workspace={})
    editor.open("m.py", PROXY)
    edits = editor.actions("m.py")[0]["edit"]["changes"][editor.uri("m.py")]
    assert editor.applied(PROXY, edits) == GUARDED
    assert editor.actions("m.py", only=["refactor"]) == []
