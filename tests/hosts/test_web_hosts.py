"""Django's and Werkzeug's error pages, through real requests to a server on loopback."""

import contextlib
import email
import html
import http.client
import re
import sys
from urllib.parse import urlencode

import pytest
from programs.values import CARD, ERRORS, HARMLESS, HAZARDS, ROWS

from harness import REPRLINT, TIMEOUT, started

pytestmark = pytest.mark.usefixtures("heavy_release")

EXPECTED = {
    "hazards": [text for _, text in HAZARDS],
    "errors": [text for _, text in ERRORS],
    "rows": ROWS,
}
each_kit = pytest.mark.parametrize("kit", EXPECTED)


@contextlib.contextmanager
def serving(project, site, kit, *, guarded=True):
    """Yield a function that gets a path, and returns the page."""
    command = (*((REPRLINT, "run", "--") if guarded else ()), sys.executable, "web.py", site, kit)
    log = project.path / "server.log"
    with (
        log.open("w") as file,
        started(*command, cwd=project.path, env=project.lists, stderr=file) as server,
    ):
        port = int(server.stdout.readline())

        def get(path):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)
            with contextlib.closing(connection):
                connection.request("GET", f"/{path}", headers={"Accept": "text/html"})
                return connection.getresponse().read().decode()

        yield get
    assert "reprlint: warning" not in log.read_text()
    assert CARD not in log.read_text()


def local_value(page):
    return html.unescape(re.findall(r"<td>value</td>\s*<td[^>]*><pre>(.*?)</pre>", page, re.S)[-1])


def console(get, index, code):
    """Run code in the innermost frame of a page's traceback."""
    page = get(index)
    frame = re.findall(r'id="frame-(\d+)"', page)[-1]
    secret = re.search(r'SECRET = "(\w+)"', page)[1]
    return get("?" + urlencode({"__debugger__": "yes", "cmd": code, "frm": frame, "s": secret}))


def dumped_value(get, index):
    return re.search(r"<th>value<td>.*?</pre>", console(get, index, "dump()"), re.S)[0]


@each_kit
def test_djangos_debug_page(project, kit):
    with serving(project, "django", kit) as get:
        for index, expected in enumerate(EXPECTED[kit]):
            page = get(index)
            assert CARD not in page
            assert "<values." not in page, "a placeholder is text, not markup"
            if kit == "errors":
                message = re.search(r'"exception_value">(.*?)</pre>', page, re.S)[1]
                cause = re.search(r"The above exception \((.*)\) was the direct cause", page)[1]
                assert expected in html.unescape(message)
                assert expected in html.unescape(cause)
            else:
                assert expected in local_value(page)


@each_kit
def test_djangos_error_mail(project, kit):
    with serving(project, "mail", kit) as get:
        for index, expected in enumerate(EXPECTED[kit]):
            get(index)
            (file,) = (project.path / "mail").iterdir()
            mail = email.message_from_bytes(file.read_bytes()).get_payload(decode=True).decode()
            file.unlink()
            assert expected in mail
            assert CARD not in mail


@each_kit
def test_werkzeugs_debugger(project, kit):
    with serving(project, "werkzeug", kit) as get:
        for index, expected in enumerate(EXPECTED[kit]):
            if kit == "errors":
                pages = [get(index)]
            else:
                pages = [console(get, index, "dump()")]
                assert "Traceback" not in console(get, index, "dump(value)")
            for page in pages:
                assert expected in html.unescape(page)
                assert CARD not in page
        if kit == "hazards":
            assert "&lt;values.Listed " in console(get, 1, "value")
            assert "asked" in console(get, 0, "__import__('values').Asked()")


@pytest.mark.parametrize(
    ("site", "read"),
    [
        ("django", lambda get, index: local_value(get(index))),
        ("werkzeug", lambda get, index: console(get, index, "value") + dumped_value(get, index)),
    ],
)
def test_harmless_values_look_as_they_did(project, site, read):
    def shown(**options):
        with serving(project, site, "harmless", **options) as get:
            return [read(get, index) for index in range(len(HARMLESS))]

    unguarded = shown(guarded=False)
    assert "42" in unguarded[0]
    assert shown() == unguarded
