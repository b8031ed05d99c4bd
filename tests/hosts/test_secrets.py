"""A repr may leave a field out on purpose. Its placeholder must not carry that field anywhere.

The tests of notebooks, error pages and e-mail look for the same planted card number.
"""

import sys

import pytest
from programs.values import CARD

TESTS = """
    import reprlint, sentry_events, sentry_sdk.logger, show, values

    def test_fails():
        account = values.Account()
        assert [account] == [], account

    def test_reports():
        outbox = sentry_events.start()
        account = values.Account()
        sentry_sdk.set_attribute("account", account)
        sentry_sdk.logger.info("paid")
        try:
            show.fail(account)
        except ValueError:
            sentry_sdk.capture_exception(extras={"account": account})
        sentry_sdk.flush()
        texts = {
            "sentry": "".join(outbox.payloads),
            "logging": show.with_logging(account),
            "loguru": show.with_loguru(account),
            "structlog": show.with_structlog(account),
            "unittest": show.with_unittest(account),
            "pysnooper": show.with_pysnooper(account),
            "safe_repr": reprlint.safe_repr(account),
        }
        for name, text in texts.items():
            with open(f"out/{name}", "w") as file:
                file.write(text)
"""

HOSTS = {"sentry", "logging", "loguru", "structlog", "unittest", "pysnooper", "safe_repr"}
HOSTS |= {"pytest", "junit.xml"}
OWN_FILES = {"log", "list", "stderr"}


@pytest.mark.parametrize("is_asked_for", [False, True])
def test_a_stored_field_is_kept_or_sent_only_on_request(project, is_asked_for):
    project.write("test_it.py", TESTS)
    (project.path / "out").mkdir()
    result = project.reprlint(
        *("run", "--log", "out/log", "--learn", "out/list", "--"),
        *(sys.executable, "-m", "pytest", "-vv", "--showlocals", "--junitxml=out/junit.xml"),
        env={"REPRLINT_LOGGING": 1, "REPRLINT_STORED_FIELDS": int(is_asked_for)},
        status=1,
    )
    project.write("out/pytest", result.stdout)
    project.write("out/stderr", result.stderr)
    texts = {path.name: path.read_text() for path in (project.path / "out").iterdir()}

    assert "1 failed, 1 passed" in result.stdout
    assert {name for name, text in texts.items() if "values.Account" in text} == HOSTS | OWN_FILES
    assert {name for name, text in texts.items() if CARD in text} == (
        HOSTS if is_asked_for else set()
    )


PRINTERS = """
    import dataclasses, reprlint, show, values

    @dataclasses.dataclass
    class Login:
        user: str
        card: str
        def __rich_repr__(self):
            yield values.query()

    class Wallet(dict):
        __rich_repr__ = Login.__rich_repr__

    reprlint.install()
    print(show.with_rich([Login("ann", values.CARD), Wallet(card=values.CARD)]))
"""


def test_no_other_printing_stands_in_for_a_types_own_that_is_stopped(project):
    text = project.script(PRINTERS).stdout
    for name in ("Login", "Wallet"):
        assert f"<__main__.{name} (barrier, values.query)" in text
    assert CARD not in text
