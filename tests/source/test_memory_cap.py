"""Under a limit on memory, a scan with many threads works, or says that it ran out."""

import json
import resource
import sysconfig
from pathlib import Path

import pytest

from harness import REPRLINT, TIMEOUT, started

LIBRARY = Path(sysconfig.get_path("stdlib"))
PATHS = [LIBRARY / name for name in ("asyncio", "email", "logging", "unittest", "xml")]


def scan(threads, limit=resource.RLIMIT_AS, megabytes=None):
    def cap():
        if megabytes:
            resource.setrlimit(limit, (megabytes << 20, megabytes << 20))

    command = (REPRLINT, *PATHS, "-j", threads, "--format", "json", "--exit-zero")
    with started(*command, preexec_fn=cap) as process:
        out, err = process.communicate(timeout=TIMEOUT)
    return process.returncode, json.loads(out) if out else err


@pytest.mark.parametrize("limit", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
@pytest.mark.parametrize("megabytes", [128, 1024])
def test_many_threads_find_what_one_does(limit, megabytes):
    assert scan(256, limit, megabytes) == (0, scan(1)[1])


def test_too_little_memory_is_an_error_that_says_so():
    results = [scan(64, resource.RLIMIT_DATA, megabytes) for megabytes in range(2, 12)]
    failures = [result for result in results if result[0] != 0]
    assert failures
    assert all(status == 2 and "out of memory" in err for status, err in failures), failures
