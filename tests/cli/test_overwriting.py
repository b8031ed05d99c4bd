"""No command writes to a file of another kind than its own."""

import sys

import pytest
from samples import LOOP, listed

RUN = ("--", sys.executable, "-c", "")
# Each command, with the file that it writes as {}.
WRITERS = {
    "list": ("a.py", "-o", "{}"),
    "probed list": ("probe", "a", "-o", "{}"),
    "learnt list": ("run", "--learn", "{}", *RUN),
    "log": ("run", "--log", "{}", *RUN),
    "baseline": ("a.py", "--update-baseline", "--baseline", "{}"),
    "page": ("report", "a.py", "-o", "{}"),
    "rcfile": ("export", "given", "--to", "viztracer-files", "-o", "{}"),
}
FILES = {
    "list": "# reprlint exclude list, format 1\nshop.Order\n",
    "log": '{"placeholder": {"type": "shop.Order", "reason": "listed", "pid": 1}}\n',
    "baseline": '{"version": 1, "baseline": []}\n',
    "rcfile": "[default]\nquiet = True\n",
    "script": "import os\n",
    "requirements": "numpy\nrequests\n",
    "properties": "db.host = here\ndb.port = 5\n",
    "settings": "[flake8]\nmax-line-length = 100\n",
    "manual": "A list looks like this:\n# reprlint exclude list, format 1\n[default]\n",
    "home page": "<!doctype html>\n<title>Shop</title>\n",
}


def write_to(project, writer, name, **options):
    project.write("a.py", LOOP)
    project.write("given", "a.Loop\n")
    words = [word.replace("{}", name) for word in WRITERS[writer]]
    return project.reprlint(*words, env={"REPRLINT_EXCLUDE": "given"}, **options)


@pytest.mark.parametrize("writer", WRITERS)
def test_a_file_of_another_kind_is_left_alone(project, writer):
    for kind, text in FILES.items():
        path = project.write("file.html", text)
        if writer.endswith(kind):
            write_to(project, writer, path.name)
        else:
            assert path.name in write_to(project, writer, path.name, status=2).stderr, kind
            assert path.read_text() == text, kind


@pytest.mark.parametrize("writer", WRITERS)
def test_empty_source_is_left_alone(project, writer):
    path = project.write("__init__.py")
    assert path.name in write_to(project, writer, path.name, status=2).stderr
    assert path.read_text() == ""


@pytest.mark.parametrize("writer", WRITERS)
def test_a_command_writes_over_its_own_file(project, writer):
    project.write("file.html")
    for _ in range(2):
        write_to(project, writer, "file.html")


@pytest.mark.parametrize(
    "text",
    [
        "shop.Order\n",
        "# Nothing yet.\n",
        "shop.Order exactt\n",
        "lazy on=getattr\n",
        "shop.*\nshop,Order\n!shop.Country\n",
        "\ufeff# reprlint exclude list, format 1\n???\n",
    ],
)
def test_a_list_written_by_hand_is_updated(project, text):
    path = project.write(".reprlint-exclude", text)
    write_to(project, "list", path.name)
    assert text.lstrip("\ufeff") in path.read_text()
    assert "a.Loop" in listed(project)
