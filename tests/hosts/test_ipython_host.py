"""Drives a real Jupyter kernel, as a notebook does."""

import json
import re
import sys

import pytest
from programs.values import CARD, ERRORS, HARMLESS, HAZARDS, ROWS

from harness import REPRLINT

pytestmark = pytest.mark.usefixtures("heavy_release")

RICH_VALUES = """
import functools, subprocess, values

class Table:
    def __repr__(self): return "Table()"
    def _repr_html_(self): return "<table></table>"

class Styled:
    @functools.cached_property
    def style(self): return open("show.py").read()[:3]
    def __repr__(self): return "Styled()"
    def _repr_html_(self): return self.style
    def _repr_latex_(self):
        self.is_drawn = True
        return open("show.py").read()[:3]

class Drawing:
    def _repr_svg_(self): return subprocess.getoutput("echo '<svg/>'")

class Tree:
    def __init__(self, leaf): self.leaf = leaf
    def _repr_pretty_(self, printer, cycle): printer.text(f"Tree of {self.leaf!r}")

class Broken:
    def __repr__(self): raise LookupError("no name yet")
"""


def notebook(project, requests, *, under_run=True):
    """The reply to each request, which is the code of a cell or a (request, code) pair."""
    pairs = [("execute", each) if isinstance(each, str) else each for each in requests]
    command = (sys.executable, "kernel_client.py")
    home = {"IPYTHONDIR": project.path / ".ipython", "JUPYTER_DATA_DIR": project.path / ".jupyter"}
    result = project.run(
        *((REPRLINT, "run", "--") if under_run else ()), *command, stdin=json.dumps(pairs), env=home
    )
    assert "reprlint: warning" not in result.stderr + result.stdout
    return json.loads(result.stdout)


def ways_to_meet(name):
    """The requests that must show the value, and those that need only come back."""
    shows = [f"{name}?", ("inspect", name), f"show.fail({name})"]
    return shows, [("complete", f"{name}."), ("complete", f"{name}._"), f"{name}??"]


def check_each_way(project, setup, expected, *, under_run=True):
    names = [f"v{index}" for index in range(len(expected))]
    requests = [*setup, f"{', '.join(names)} = kit\ndel kit", "%xmode Verbose"]
    for name in names:
        for group in ways_to_meet(name):
            requests += group
    without_jedi = ["%config Completer.use_jedi = False", *(("complete", f"{n}.") for n in names)]
    requests += [("complete", "v"), *without_jedi, "%whos"]
    replies = dict(zip(requests, notebook(project, requests, under_run=under_run), strict=True))

    assert CARD not in json.dumps(list(replies.values()))
    for request, reply in replies.items():
        assert reply["status"] == ("error" if "fail(" in request else "ok"), (request, reply)
    for name, text in zip(names, expected, strict=True):
        for request in ways_to_meet(name)[0]:
            assert text in replies[request]["text"], request
        assert f"\n{name} " in replies["%whos"]["text"]
    return replies


def test_hazards_become_placeholders(project):
    setup = ["import show; kit = list(show.kit('hazards'))"]
    replies = check_each_way(project, setup, [text for _, text in HAZARDS])

    assert "must stay hidden" not in json.dumps(list(replies.values()))
    assert "only the guard can stop its repr" in replies["v7?"]["text"]
    assert "card" in replies["complete", f"v{len(HAZARDS) - 2}."]["text"]


def test_lazy_rows_run_no_query_once_the_extension_is_loaded(project):
    setup = ["import show; kit = list(show.kit('rows'))", "%load_ext reprlint"]
    replies = check_each_way(project, setup, ROWS, under_run=False)

    assert "filter" in replies["complete", "v2."]["text"]


def test_a_message_that_formats_a_hazard(project):
    cells = [f"raise values.ERRORS[{index}][0]()" for index in range(len(ERRORS))]
    replies = notebook(project, ["import values", *cells, "%xmode Plain", *cells])

    del replies[len(cells) + 1], replies[0]
    for reply, (_, expected) in zip(replies, ERRORS * 2, strict=True):
        assert expected in reply["text"]
        assert expected in reply["evalue"]


def test_harmless_values_look_as_they_did(project):
    requests = [RICH_VALUES, "import show", "%xmode Verbose"]
    for value in [*(f"values.HARMLESS[{n}]" for n in range(len(HARMLESS))), "Tree(1)", "Styled()"]:
        requests += [f"value = {value}", "value", "display(value)", *ways_to_meet("value")[0]]
        requests += [("complete", "value."), "%whos"]
    requests += ["Styled()", "Table()", "Drawing()"]

    def shown(**options):
        replies = notebook(project, requests, **options)
        assert replies[-1]["data"][0]["image/svg+xml"] == "<svg/>"
        return re.sub(
            r"0x[0-9a-f]+|\d{12,}|ipykernel_\d+", "", json.dumps(replies, indent=1)
        ).splitlines()

    assert shown() == shown(under_run=False)


def test_a_result_runs_unless_it_is_withheld(project):
    cells = ["values.Asked()", "display([values.Asked()])", "[values.Listed()]", "Broken()"]
    with (project.path / ".reprlint-exclude").open("a") as file:
        file.write("__main__.Table\n")
    replies = notebook(project, [RICH_VALUES, *cells, "Table()", "%unguarded Table()", "Table()"])
    result, displayed, nested, broken, hidden, overruled, hidden_again = replies[1:]

    assert (result["text"], displayed["text"]) == ("Asked(asked)", "[Asked(asked)]")
    assert nested["data"][0]["text/plain"].startswith("[<values.Listed ")
    assert "%unguarded" in nested["text"]
    assert broken["evalue"] == "no name yet"
    for reply in (hidden, hidden_again):
        assert list(reply["data"][0]) == ["text/plain"]
        assert reply["data"][0]["text/plain"].startswith("<__main__.Table ")
    assert overruled["data"] == [{"text/plain": "Table()", "text/html": "<table></table>"}]


@pytest.mark.heavy
@pytest.mark.parametrize("heavy_release", ["newest"], indirect=True)
def test_completion_reaches_the_columns_of_a_frame(project):
    typed = ["df['pr", "df.pr", "df.price.me", "df.name.str.low", "df.loc.ax", "df.columns.to_l"]
    requests = [("complete", text) for text in typed]
    start = "import pandas; df = pandas.DataFrame({'price': [1.0], 'name': ['a']})"
    requests = [start, *requests, "%config Completer.use_jedi = False", *requests]
    plain, guarded = (
        [reply["text"] for reply in notebook(project, requests, under_run=each)]
        for each in (False, True)
    )

    assert "price" in plain[1]
    assert "price" in plain[2]
    assert guarded == plain
