"""`python -m reprlint` runs the executable that was installed with this package."""

import os
import sys
from typing import NoReturn

from reprlint import _executable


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
    try:
        executable = _executable.find()
    except FileNotFoundError as error:
        sys.stderr.write(f"reprlint: error: {error}\n")
        sys.exit(2)
    _become([executable, *sys.argv[1:]])


if __name__ == "__main__":
    _main()
