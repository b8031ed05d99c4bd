"""A field that `setattr` makes may have any text as its name."""

import json

import pytest

LINKED_FROM_OUTSIDE = """
class Note:
    def __init__(self, page):
        self.page = page
    def __repr__(self):
        return f"Note({self.page!r})"

class Page:
    def __repr__(self):
        return "Page(" + repr(getattr(self, "NAME")) + ")"

def annotate(page: Page):
    setattr(page, "NAME", Note(page))
"""


@pytest.mark.parametrize("name", ["note", "foot-note", "foot note"])
def test_a_link_that_a_function_makes_is_found_under_any_name(project, name):
    project.write("book.py", LINKED_FROM_OUTSIDE.replace("NAME", name))
    report = json.loads(project.reprlint("--format", "json", status=1).stdout)
    assert ("RL201", "book.Page") in [(each["code"], each["type"]) for each in report["findings"]]
