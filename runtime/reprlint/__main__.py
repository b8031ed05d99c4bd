"""`python -m reprlint` runs the executable that was installed with this package."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn


def _places() -> Iterator[Path]:
    """Where the executable may be, the surest first. Never on PATH, which may hold another."""
    site = Path(__file__).parent.parent
    # In an environment, a prefix or a user's folder, of which this may be none of Python's own.
    if sys.platform == "win32":
        yield from (prefix / "Scripts" for prefix in site.parents[:2])
    elif len(site.parents) > 2:
        yield site.parents[2] / "bin"
    yield site / "bin"  # pip install --target
    yield Path(sysconfig.get_path("scripts"))
    yield Path(sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user")))


def _become(command: list[str]) -> NoReturn:
    if sys.platform != "win32":
        os.execv(command[0], command)
    import signal
    import subprocess

    # Here `execv` would return to the shell at once. The console tells the command of Ctrl-C too.
    for number in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(number, lambda *_: None)
    code = subprocess.call(command)
    sys.exit(code - (code >> 31 << 32))  # it takes a signed number


def _main() -> None:
    places = list(dict.fromkeys(_places()))
    for place in places:
        executable = place / ("reprlint.exe" if sys.platform == "win32" else "reprlint")
        if executable.is_file():
            _become([str(executable), *sys.argv[1:]])
    searched = ", ".join(map(str, places))
    sys.stderr.write(f"reprlint: error: the reprlint executable is not in {searched}\n")
    sys.exit(2)


if __name__ == "__main__":
    _main()
