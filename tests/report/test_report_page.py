"""The page itself, in Chromium with the network off."""

import json
import shutil

import pytest
from report_samples import RELEASED_LOG, run_shop, write_shop

pytestmark = pytest.mark.heavy

ATTACK = """</script><img src=x onerror="document.title='run'"><!--{{data}}"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    if not chromium:
        pytest.fail("chromium is missing: scripts/test --all installs it", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(project, browser):
    """Writes a report and opens it. The page must ask for nothing, and log no error."""
    page = browser.new_page(offline=True)
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error.message))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda each: each.url.endswith("/page.html") or trouble.append(each.url))

    def open_report(*arguments):
        project.reprlint("report", *arguments, "-o", "page.html")
        page.goto((project.path / "page.html").as_uri())
        return page

    yield open_report
    page.close()
    assert not trouble


def column(page, section, number):
    return page.locator(f"#{section} .row > td:nth-child({number})").all_text_contents()


def cells(page, section, text):
    return page.locator(f"#{section} .row", has_text=text).locator("td").all_inner_texts()


def status(page, section):
    return page.locator(f"#{section} [role=status]").inner_text()


def test_opens_on_hangs_and_shows_each_trail_in_its_source(project, open_report):
    write_shop(project)
    page = open_report()

    assert page.locator("h2:visible").all_inner_texts() == [
        "Hangs",
        "By package and rule",
        "Findings",
    ]
    (hang,) = page.locator("#hang-list summary").all_inner_texts()
    assert "shop.Order" in hang
    assert "and 1 subclass" in hang
    page.click("#hang-list summary")
    assert 'raise AttributeError(f"{self!r} has no {key}")' in page.inner_text("#hang-list .trail")

    page.get_by_role("button", name="shop.Stock").press("Enter")
    detail = page.locator("#findings .detail")
    assert "# Asks the warehouse." in detail.inner_text()
    assert detail.locator(".current").last.get_attribute("data-line") == "22"
    assert "subprocess.check_output" in detail.locator("mark").last.inner_text()
    assert detail.locator(".entry").inner_text().startswith("shop.Stock")


def test_filters_and_sorts(project, open_report):
    write_shop(project)
    project.write(
        "zoo.py", "class Cage:\n    def __repr__(self):\n        return open('cage').read()\n"
    )
    page = open_report()
    everything = column(page, "findings", 1)

    page.fill("#findings [name=text]", "RL103  rush")
    assert column(page, "findings", 1) == ["shop.Order, and 1 subclass"]
    page.select_option("[name=severity]", "warning")
    assert status(page, "findings") == f"0 findings, out of {len(everything)}"

    page.click("#chart [title^='shop, RL401']")
    assert column(page, "findings", 1) == ["shop.Stock"]
    page.click("#legend button:has-text('RL401')")
    assert column(page, "findings", 1) == ["shop.Stock", "zoo.Cage"]
    page.click("#chart .name:text('zoo')")
    assert column(page, "findings", 1) == ["zoo.Cage"]

    page.click("#findings [type=reset]")
    page.wait_for_selector(f"#findings [role=status]:text-is('{len(everything)} findings')")
    for descends in (False, True):
        page.click("#findings th:has-text('Type') button")
        assert column(page, "findings", 1) == sorted(everything, reverse=descends)


def test_a_notebooks_lines_are_given_by_cell(project, open_report):
    source = "class Stock:\n    def __repr__(self):\n        return open('stock').read()"
    cells = [{"cell_type": "code", "source": text} for text in ("import os", source)]
    project.write("shop.ipynb", json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}))
    page = open_report("shop.ipynb")

    assert column(page, "findings", 4) == ["shop.ipynb:cell 2:1"]
    page.click("#findings .row")
    assert "open('stock')" in page.inner_text("#findings .current")


def test_a_run(project, open_report):
    write_shop(project)
    run_shop(project)
    run_shop(project)
    page = open_report("--log", "run.jsonl")

    assert page.locator("h2:visible").all_inner_texts() == ["Hangs", "Hidden in the run"]
    assert "shop.Order" in page.inner_text("#hang-list")
    _, reason, count, runs, _, _, line, change = cells(page, "hidden", "shop.Storage")
    assert (reason, count, runs, change) == ("listed", "2,400", "0", "List: shop.Storage")
    assert line.split() == ["reprlint.safe_repr(value)", "main.py:4"]
    _, reason, count, _, time, prevented, *_ = cells(page, "hidden", "shop.Stock")
    assert (reason.partition(",")[0], count) == ("barrier", "6")
    assert time.endswith("s")
    assert prevented.startswith("subprocess.")
    assert "Setting: REPRLINT_MAX_DEPTH" in cells(page, "hidden", "shop.Order")[-1]

    assert column(page, "hidden", 1) == ["shop.Order", "shop.Stock", "shop.Storage"]
    page.click("#hidden th:has-text('Values') button")
    assert column(page, "hidden", 1) == ["shop.Storage", "shop.Stock", "shop.Order"]
    page.select_option("[name=reason]", "barrier")
    page.click("#hidden .row")
    assert "publish(shop.Stock())" in page.inner_text("#hidden .detail")


def test_a_released_log_opens_without_totals(open_report):
    page = open_report("--log", RELEASED_LOG)

    _, reason, count, *_, line, _ = cells(page, "hidden", "shop.Order")
    assert (reason, count) == ("barrier", "\N{EN DASH}")
    assert line.split() == ["reprlint.safe_repr(shop.Order())", "main.py:3"]
    assert "totals that the log lacks" in page.inner_text("#hidden-note")


def test_nothing_to_report(project, open_report):
    project.write("clean.py", "class Clean: ...\n")
    project.write("run.jsonl")
    page = open_report(".", "--log", "run.jsonl")

    assert page.locator("#totals b").all_inner_texts() == ["0", "0"]
    assert page.locator("section:visible").count() == 0


def test_it_shows_severities_and_fixes_and_the_terminals_totals(project, open_report):
    write_shop(project)
    project.write("bag.py", "class Bag(list):\n    def __repr__(self): return str(list(self))\n")
    said = project.reprlint("--full", status=1).stdout
    page = open_report()

    assert "2 findings for 3 types and 1 note in" in said
    assert [" ".join(text.split()) for text in page.locator("#totals a").all_inner_texts()] == [
        "1 hang",
        "2 findings",
        "1 note",
    ]
    assert column(page, "findings", 5) == ["error", "warning", "note"]
    page.click("#findings .row")
    assert "+     raise AttributeError(key)" in page.inner_text("#findings .fix")


def test_source_and_names_stay_text(project, open_report):
    folder = "<img src=x onerror=alert(1)>"
    project.write(
        f"{folder}/shop.py",
        f"""
        class Stock:
            def __repr__(self):
                # \N{RIGHT-TO-LEFT OVERRIDE}{ATTACK}
                return "\N{PACKAGE}" + open('''{ATTACK}''').read()
        """,
    )
    names = dict.fromkeys(("type", "reason", "detail", "prevented", "entry", "setting"), ATTACK)
    stack = [{"filename": 1, "line": 1, "name": ATTACK, "loc": ATTACK}]
    records = [
        {"str": [ATTACK, 1]},
        {"placeholder": names | {"pid": 1, "user_stack": stack}},
        {"total": names | {"pid": 1, "count": 1}},
        {"total": {"type": "__proto__", "reason": "constructor", "pid": 1, "count": 1}},
    ]
    project.write("run.jsonl", "\n".join(map(json.dumps, records)))
    page = open_report(folder, "--log", "run.jsonl")
    for row in page.locator(".row .opener").all():
        row.click()

    assert page.title() == "reprlint report"
    assert page.locator("img").count() == 0
    assert f"# \\u202e{ATTACK}" in page.inner_text("#findings .detail")
    assert page.locator("#findings mark").last.inner_text().startswith("open(")
    assert column(page, "hidden", 1) == [ATTACK, "__proto__"]


def test_ten_thousand_findings(project, open_report):
    source = "class Row{}:\n    def __repr__(self):\n        return open('row').read()\n"
    for package in range(100):
        project.write(f"package{package}.py", "".join(map(source.format, range(100))))
    page = open_report()

    assert status(page, "findings") == "1\N{EN DASH}50 of 10,000 findings"
    assert page.locator("*").count() < 2000, "the document must not grow with the report"
    for _ in range(2):
        page.click("#findings th:has-text('Type') button")
    page.click("#findings button:text('Next')")
    assert column(page, "findings", 1)[0] == "package99.Row49"
    page.fill("#findings [name=text]", "package42.Row17")
    assert status(page, "findings") == "1 finding, out of 10,000"
    page.click("#more-packages")
    assert page.locator("#chart .bar").count() == 100
