"""What the server says of open files, and when."""

import sys
from urllib.parse import quote

import pytest
from editor import ENCODINGS, GUARDED, PROXY, codes, editing

from harness import ROOT

SUB = "from base import Proxy\nclass Sub(Proxy):\n    pass\n"


def test_unsaved_text_is_scanned_and_the_trail_is_related(project, editor):
    project.write("m.py", GUARDED)
    [found] = editor.check("m.py", PROXY)
    assert (found["code"], found["severity"], found["source"]) == ("RL101", 1, "reprlint")
    assert "`self._target` before it is set, and recurses for ever\nhelp: " in found["message"]
    assert editor.text_at(PROXY, found["range"]) == "class Proxy"
    step = found["relatedInformation"][-1]
    assert step["location"]["uri"] == editor.uri("m.py")
    assert editor.text_at(PROXY, step["location"]["range"]) == "self._target"
    assert step["message"] == "in __getattr__: return getattr(self._target, name)"

    assert editor.check("m.py", GUARDED) == []
    assert codes(editor.check("m.py", PROXY)) == ["RL101"]
    editor.close("m.py")
    assert editor.diagnostics("m.py") == []


@pytest.mark.parametrize("encoding", [None, *ENCODINGS])
@pytest.mark.parametrize("start", ["", "\ufeff", "# coding: latin-1\n", "\n# coding=cp1252\n"])
def test_positions_are_in_the_negotiated_units(newcomer, encoding, start):
    general = {"positionEncodings": ["unheard-of", encoding, "utf-16"]} if encoding else {}
    editor = newcomer.initialize(general=general)
    assert editor.encoding == (encoding or "utf-16")
    text = f"{start}class Größe𠀀:\n    def __repr__(self): return 'é😀' + repr(self)\n"
    [found] = editor.check("m.py", text)
    assert editor.text_at(text, found["range"]) == "class Größe𠀀"
    assert (
        editor.text_at(text, found["relatedInformation"][-1]["location"]["range"]) == "repr(self)"
    )


def test_a_base_is_followed_into_its_open_file_and_back_to_the_disk(project, editor):
    project.write("base.py", PROXY)
    [found] = editor.check("sub.py", SUB)
    assert found["relatedInformation"][-1]["location"]["uri"] == editor.uri("base.py")

    editor.open("base.py", GUARDED)
    assert editor.diagnostics("sub.py") == []
    editor.close("base.py")
    assert codes(editor.diagnostics("sub.py")) == ["RL101"]
    project.write("base.py", GUARDED)
    editor.notify("workspace/didChangeWatchedFiles", changes=[])
    assert editor.diagnostics("sub.py") == []


def test_the_configuration_is_followed_saved_or_not(project, newcomer):
    watching = {"didChangeWatchedFiles": {"dynamicRegistration": True}}
    editor = newcomer.initialize(workspace=watching)
    [registration] = editor.notification("client/registerCapability")["registrations"]
    assert {"globPattern": "**/reprlint.toml"} in registration["registerOptions"]["watchers"]
    assert codes(editor.check("m.py", PROXY)) == ["RL101"]

    path = project.write("reprlint.toml", 'ignore = ["RL101"]')
    editor.notify("workspace/didChangeWatchedFiles", changes=[{"uri": path.as_uri(), "type": 1}])
    assert editor.diagnostics("m.py") == []
    editor.open("reprlint.toml", "", language="toml")
    assert codes(editor.diagnostics("m.py")) == ["RL101"]
    editor.change("reprlint.toml", 'exclude = ["m.py"]')
    assert editor.diagnostics("m.py") == []


def test_a_bad_configuration_is_shown_once(project, editor):
    project.write("reprlint.toml", "selct = []")
    assert editor.check("a.py", PROXY) == editor.check("b.py", PROXY) == []
    assert editor.check("a.py", PROXY + "\n") == []
    [shown] = [each for each in editor.seen if each.get("method") == "window/showMessage"]
    assert "reprlint.toml:1" in shown["params"]["message"]

    project.write("reprlint.toml", "")
    assert codes(editor.check("a.py", PROXY)) == ["RL101"]


def test_flags_choose_rules(project):
    with editing(project.path, "--stdio", "--ignore", "RL1") as editor:
        assert editor.initialize().check("m.py", PROXY) == []
    assert "RL8" in project.reprlint("server", "--select", "RL8", status=2).stderr


def test_what_only_installed_code_causes_is_left_out(project, editor):
    project.run(sys.executable, "-m", "venv", "--without-pip", ".venv")
    base = project.write(next(project.path.glob(".venv/**/site-packages")) / "base.py", PROXY)
    assert "external" in project.reprlint(project.write("sub.py", SUB), "--full").stdout
    assert editor.check("sub.py", SUB) == []
    assert editor.check(base.as_uri(), PROXY) == []


def test_a_base_that_is_missing_is_logged(editor):
    relies_on_it = SUB.replace("pass", "def __repr__(self): return self.describe()")
    assert editor.check("sub.py", relies_on_it) == []
    assert "cannot find base.Proxy" in editor.notification("window/logMessage")["message"]


def test_broken_code_gets_a_notice_and_keeps_its_findings(editor):
    text = PROXY + "\nx = = 1\n"
    found, notice = editor.check("m.py", text)
    assert (found["code"], editor.text_at(text, notice["range"])) == ("RL101", "x = = 1")
    assert "NUL" in editor.check("m.py", PROXY + "\0")[0]["message"]


def test_every_stage_of_typing_is_answered(editor):
    text = (ROOT / "examples" / "pipeline.py").read_text(encoding="utf-8")
    for end in range(0, len(text), 23):
        editor.check("m.py", text[:end])
        assert editor.actions("m.py", 9) is not None
    assert codes(editor.check("m.py", text)) == ["RL101", "RL102", "RL103", "RL301"]


def test_a_burst_of_edits_is_not_scanned_one_by_one(editor):
    many = "".join(PROXY.replace("Proxy", f"Proxy{number}") for number in range(500))
    editor.open("m.py", many)
    burst = [editor.change_message("m.py", f"{many}# {number}") for number in range(50)]
    editor.write(b"".join(burst) + editor.change_message("m.py", PROXY))
    assert codes(editor.diagnostics("m.py")) == ["RL101"]
    versions = [each["params"]["version"] for each in editor.seen if "params" in each]
    assert versions == sorted(versions)
    assert len(versions) < len(burst)


def test_a_uri_is_unescaped_and_given_back_as_it_came(project, editor):
    base = project.write("a b#%é/base.py", PROXY)
    # As VS Code spells it: a drive in lower case, and its colon escaped.
    folder = base.parent.as_posix().lstrip("/")
    folder = folder[0].lower() + folder[1:] if base.drive else folder
    uri = f"file:///{quote(folder)}/%73ub.py"
    [found] = editor.check(uri, SUB)
    assert found["relatedInformation"][-1]["location"]["uri"] == base.as_uri()

    base_uri = f"file:///{quote(folder)}/b%61se.py"
    editor.open(base_uri, PROXY)
    [found] = editor.diagnostics(uri)
    assert found["relatedInformation"][-1]["location"]["uri"] == base_uri


def test_only_python_in_files_is_scanned(editor):
    for name in "untitled:Untitled-1", "stub.pyi", "study.ipynb":
        editor.open(name, PROXY)
        assert editor.hover(name) is None
    editor.open("notes.txt", PROXY, language="plaintext")
    assert editor.hover("notes.txt") is None
    assert codes(editor.check("script", PROXY)) == ["RL101"]


def test_hover_gives_the_rules_page(editor):
    page = (ROOT / "docs" / "rules" / "getattr-recursion.md").read_text(encoding="utf-8")
    editor.open("m.py", PROXY)
    assert editor.hover("m.py", 0, 8)["contents"] == {"kind": "markdown", "value": page}
    assert editor.hover("m.py", 1, 8) is editor.hover("m.py", 99, 99) is None

    editor.change("m.py", PROXY.replace("Proxy:", "Proxy:  # reprlint: ignore[RL101]"))
    assert editor.hover("m.py", 0, 8) is None
    assert editor.hover("m.py", 0, 20)["contents"]["value"] == page
