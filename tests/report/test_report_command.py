"""`reprlint report`, as far as it can be judged without a browser."""

import json
import re

import pytest
from report_samples import RELEASED_LOG, run_shop, write_shop


def report(project, *arguments, **options):
    """The command's result, and the data in its page."""
    result = project.reprlint("report", *arguments, "-o", "page.html", **options)
    page = (project.path / "page.html").read_text()
    return result, json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


def record(kind, pid, **fields):
    return (
        json.dumps({kind: {"type": "shop.Order", "reason": "listed", "pid": pid, **fields}}) + "\n"
    )


def test_scans_the_current_folder_unless_given_only_a_log(project):
    write_shop(project)
    run_shop(project)

    assert report(project)[1].keys() & {"scan", "run"} == {"scan"}
    assert report(project, "--log", "run.jsonl")[1].keys() & {"scan", "run"} == {"run"}
    result, data = report(project, "--log", "run.jsonl", "shop.py")
    assert data.keys() >= {"scan", "run"}
    assert result.stdout.endswith("; 3 types hidden in the run.\nWrote page.html.\n")


def test_holds_the_findings_that_a_scan_reports(project):
    write_shop(project)
    options = ("shop.py", "--ignore", "RL101")
    scanned = json.loads(project.reprlint(*options, "--format", "json", status=1).stdout)[
        "findings"
    ]
    scan = report(project, *options)[1]["scan"]

    shown = [
        (code, name)
        for cause in scan["findings"]
        for code in (scan["rules"][cause["rule"]]["code"], *cause["also"])
        for name in (cause["type"], *cause["subclasses"])
    ]
    assert sorted(shown) == sorted((each["code"], each["type"]) for each in scanned)
    assert shown[:2] == [("RL103", "shop.Order"), ("RL103", "shop.RushOrder")]


def test_the_same_input_gives_the_same_page(project):
    write_shop(project)
    for name, threads in (("a.html", 1), ("b.html", 4)):
        project.reprlint("report", "-j", threads, "-o", name)
    assert (project.path / "a.html").read_bytes() == (project.path / "b.html").read_bytes()


def test_totals_add_up_over_processes_runs_and_logs(project):
    first_run = record("placeholder", 1) + record("placeholder", 2)
    first_run += (
        record("total", 1, count=2) + record("total", 1, count=5) + record("total", 2, count=10)
    )
    pid_used_again = record("placeholder", 1) + record("total", 1, count=100, runs=3, seconds=0.5)
    project.write("a.jsonl", first_run + pid_used_again + record("placeholder", 3))
    project.write("b.jsonl", record("placeholder", 1) + record("total", 1, count=1000))

    (row,) = report(project, "--log", "a.jsonl", "--log", "b.jsonl")[1]["run"]["hidden"]
    assert row["totals"] == {"count": 1115, "runs": 3, "seconds": 0.5}
    assert row["processes"] == 5


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f'\n{{"from_a_later_release": 1}}\n{text.strip()}'.encode(),
    ],
)
def test_a_log_saved_another_way_reads_the_same(project, save):
    expected = report(project, "--log", RELEASED_LOG)[1]["run"]["hidden"]
    (project.path / "run.jsonl").write_bytes(save(RELEASED_LOG.read_text()))
    result, data = report(project, "--log", "run.jsonl")

    assert [row["type"] for row in expected] == ["shop.Order", "shop.Storage"]
    assert data["run"]["hidden"] == expected
    assert not result.stderr


def test_a_damaged_line_is_named_and_the_rest_is_kept(project):
    lines = [record("total", 1, count=4), record("total", 2, count="many"), '{"total": {"ty']
    project.write("run.jsonl", "".join(lines))
    result, data = report(project, "--log", "run.jsonl")

    assert data["run"]["hidden"][0]["totals"]["count"] == 4
    assert [warning["line"] for warning in data["warnings"]] == [2, 3]
    assert "run.jsonl:2" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "--output is required"),
        (("-o", "list"), "must end in .html"),
        (("--log", "absent.jsonl", "-o", "page.html"), "absent.jsonl"),
        (("--log", "shop.py", "-o", "page.html"), "shop.py is not a log"),
        (("absent", "-o", "page.html"), "absent"),
        (("-o", "absent/page.html"), "absent/page.html"),
    ],
)
def test_bad_arguments_change_nothing(project, arguments, message):
    write_shop(project)
    project.write("page.html", "the last page")

    assert message in project.reprlint("report", *arguments, status=2).stderr
    assert (project.path / "page.html").read_text() == "the last page"
    assert (project.path / "list").read_text() == "shop.Storage\n"
