"""`reprlint audit`, on small programs and suites."""

import json
import sys

import pytest

from harness import needs_fork, posix_only

# The class of the transport is chosen at run time, so the scan cannot follow the call.
SHOP = """
import sqlite3

class Database:
    def __init__(self):
        self.connection = sqlite3.connect(":memory:")
        self.asked = 0

    def fetch(self):
        self.asked += 1
        return self.connection.execute("select 'paid'").fetchone()[0]

class Order:
    def __init__(self, number, kind):
        self.number = number
        self.store = globals()[kind]()

    def __repr__(self):
        return f"<Order {self.number} {getattr(self.store, 'fet' + 'ch'[: self.number])()}>"

class Refund:
    def __repr__(self):
        return "<Refund>"
"""

SUITE = """
import pytest, shop

@pytest.mark.parametrize("card", ["4111-1111"])
def test_total(card):
    order = shop.Order(4242, "Database")
    assert order.store.asked == 0
"""

MAKE = "import shop; order = shop.Order(7, 'Database')\n"


def audit(project, program, *flags, **options):
    project.write("main.py", program)
    command = ("--report", "audit.json", "--format", "json", "--", sys.executable, "main.py")
    result = project.reprlint("audit", *flags, *command, **options)
    return result, json.loads((project.path / "audit.json").read_text())


def codes_in(project, program):
    result, report = audit(project, program, "--exit-zero")
    assert "Traceback" not in result.stderr
    return {f"{each['code']} {each['type']}" for each in report["findings"]}


@pytest.fixture
def shop(project):
    project.write("shop.py", SHOP)
    project.write("test_shop.py", SUITE)
    return project


def test_a_suite_shows_what_the_scan_misses(shop):
    shop.reprlint()
    result = shop.reprlint("audit", "--", sys.executable, "-m", "pytest", "-q", status=1)
    assert "1 passed" in result.stdout
    assert "RL401" not in result.stdout
    for text in (
        "RL401 repr-io: shop.Order [warning] [found only by running]",
        "repr() runs a query",
        "# shop.py:10 in fetch",
        'made by: order = shop.Order(4242, "Database")  # test_shop.py:5 in test_total',
        "in test: test_shop.py::test_total\n",
        "Audited 1 of 2 classes",
        "Not seen: shop.Refund.",
    ):
        assert text in result.stderr
    assert "4111" not in result.stderr


FAULTS = {
    "RL102": "def __repr__(self): return repr(self)",
    "RL101": "def __getattr__(self, name): return self.absent",
    "RL104": "def __getattr__(self, name): return {}[name]",
    "RL201": "def __repr__(self): return f'<{self.other!r}>'",
    "RL301": "def __repr__(self): return repr(self.items)",
    "RL401": "def __repr__(self): return open(__file__).read(3)",
    "RL402": "def __repr__(self):\n        with self.lock: return 'A'",
    "RL403": "def __repr__(self): return str(next(self.stream))",
    "RL404": "def __getattr__(self, name):\n        self.items.append(name); raise AttributeError",
    "RL405": "def __str__(self): return str(self.items.pop())",
    "RL701": "def __repr__(self): return f'A({self.password})'",
}

HARMLESS = {
    "a memo": "def __repr__(self): return self.__dict__.setdefault('text', 'A')",
    "a cached property": "@functools.cached_property\n    def text(self): return 'A'\n"
    "    def __repr__(self): return self.text",
    "a cut": "def __repr__(self): return repr(self.items[:5])",
    "a mask": "def __repr__(self): return '*' * len(self.password)",
    "a lookup": "def __getattr__(self, name): raise AttributeError(name)",
    "an error": "def __repr__(self): raise ValueError",
}

ONE_CLASS = """
import functools, threading
class A:
    def __init__(self):
        self.items, self.stream = [1, 2, 3], iter("abc")
        self.lock, self.password = threading.Lock(), "hunter" + str(2)
    {}
a, b = A(), A()
a.other, b.other = b, a
assert (a.items, next(a.stream)) == ([1, 2, 3], "a")
"""


@pytest.mark.parametrize("code", FAULTS)
def test_each_kind_of_fault(project, code):
    found = codes_in(project, ONE_CLASS.format(FAULTS[code]))
    assert f"{code} main.A" in found
    assert found <= {f"{each} main.A" for each in (code, "RL102")}
    assert "hunter2" not in (project.path / "audit.json").read_text()


@pytest.mark.parametrize("kind", HARMLESS)
def test_what_is_harmless_is_no_finding(project, kind):
    assert codes_in(project, ONE_CLASS.format(HARMLESS[kind])) == set()


def test_an_unknown_native_is_undecided(project):
    method = "def __repr__(self): return str(ctypes.c_int.from_buffer_copy(bytes(4)).value)"
    report = audit(project, "import ctypes" + ONE_CLASS.format(method))[1]
    assert (report["findings"], report["undecided"]) == ([], ["main.A"])


def test_instances_die_when_they_would_and_nothing_shows(project):
    program = """
        import dataclasses, gc, sys, weakref
        @dataclasses.dataclass
        class A:
            x: int
        class B:
            def __init__(self): print(sys._getframe(1).f_code.co_name)
            def __repr__(self): return "B"
        for _ in range(100):
            for make in (lambda: A(1), B):
                print(weakref.ref(make())())
        print(hasattr(B, "__del__"), sorted(vars(B)), gc.garbage)
        """
    result, report = audit(project, program)
    assert result.stdout == project.python("main.py").stdout
    assert report["summary"]["seen"] == 1


def test_the_commands_own_failure_wins(shop):
    result, report = audit(shop, MAKE + "print('out'); raise SystemExit(7)", status=7)
    assert (result.stdout, len(report["findings"])) == ("out\n", 1)


@posix_only("it sends SIGKILL")
def test_a_killed_command_gives_what_was_found(shop):
    report = audit(shop, MAKE + "import os; os.kill(os.getpid(), 9)", status=-9)[1]
    assert [each["type"] for each in report["findings"]] == ["shop.Order"]


@pytest.mark.parametrize(
    "start",
    [
        f"subprocess.run([sys.executable, '-c', {MAKE!r}], check=True)",
        pytest.param(
            f"os.wait() if os.fork() else (exec({MAKE!r}), os._exit(0))", marks=needs_fork
        ),
    ],
    ids=["subprocess", "fork"],
)
def test_every_process_is_audited(shop, start):
    assert codes_in(shop, f"import os, subprocess, sys\n{start}") == {"RL401 shop.Order"}


def test_selection_ignores_and_baselines_apply(shop):
    audit(shop, MAKE, status=1)
    audit(shop, MAKE, "--fail-on", "error")
    assert audit(shop, MAKE, "--ignore", "RL401")[1]["findings"] == []
    audit(shop, MAKE, "--baseline", "known.json", "--update-baseline")
    assert audit(shop, MAKE, "--baseline", "known.json")[1]["summary"]["baselined"] == 1
    shop.write("shop.py", SHOP.replace("class Order:", "class Order:  # reprlint: ignore[RL401]"))
    assert audit(shop, MAKE)[1]["summary"]["ignored"] == 1


def test_the_configured_baseline_is_read_and_never_written(shop):
    audit(shop, MAKE, "--baseline", "known.json", "--update-baseline")
    shop.write("reprlint.toml", 'baseline = "known.json"')
    assert audit(shop, MAKE)[1]["summary"]["baselined"] == 1
    refused = shop.reprlint("audit", "--update-baseline", "--", sys.executable, "-V", status=2)
    assert "--baseline" in refused.stderr


def test_a_change_that_the_scan_only_suspects_fails_once_it_is_seen(project):
    source = """
        class Ticket:
            def __init__(self, draw): self.draw = draw
            def __repr__(self): return str(self.draw())
        class Counter:
            count = 0
            def __call__(self): self.count += 1
    """
    project.write("shop.py", source)
    project.reprlint()
    report = audit(project, "from shop import *; kept = Ticket(Counter())", status=1)[1]
    assert [(each["severity"], each["status"]) for each in report["findings"]] == [
        ("warning", "confirmed")
    ]


def test_the_list_keeps_a_class_that_was_not_seen(shop):
    for program in (MAKE, ""):
        audit(shop, program, "-o", "list")
        shop.reprlint("-o", "list")
        entry = (shop.path / "list").read_text().splitlines()[-1]
        assert entry.startswith("shop.Order")
        assert "[audit] RL401" in entry


def test_the_page_and_the_files_that_a_report_does_not_replace(shop):
    command = ("--", sys.executable, "-c", MAKE + "print('ran')")
    for name in ("page.html", "report.txt") * 2:
        shop.reprlint("audit", "--report", name, *command, status=1)
        assert "runs a query" in (shop.path / name).read_text(encoding="utf-8")
    shop.write("notes.txt", "mine")
    result = shop.reprlint("audit", "--report", "notes.txt", *command, status=2)
    assert (result.stdout, (shop.path / "notes.txt").read_text()) == ("", "mine")
