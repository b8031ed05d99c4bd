"""Starts reprlint in each Python under `reprlint run`, then gives way to any other sitecustomize.

The executable carries this file, so it also runs in interpreters that lack the runtime or are too
old for it.
"""

import os
import sys

_FOLDER = os.path.dirname(__file__)


def _is_first_to_ask() -> bool:
    """True once for each interpreter in the process tree, however many processes it runs."""
    marker = os.path.join(_FOLDER, "warned" + sys.prefix.replace(os.sep, "-")[-200:])
    try:
        os.close(os.open(marker, os.O_CREAT | os.O_EXCL))
    except OSError as error:
        return not isinstance(error, FileExistsError)
    return True


def _start_reprlint() -> None:
    try:
        from reprlint import install
    except ImportError as error:
        if _is_first_to_ask():
            sys.stderr.write(
                f"reprlint: warning: {sys.executable} lacks the reprlint runtime ({error}), "
                "so it runs unguarded. Install reprlint in that environment.\n"
            )
    else:
        install()


def _import_next_sitecustomize() -> None:
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        # The import under way ends by looking its module up.
        sys.modules.setdefault(__name__, this)


sys.path[:] = [entry for entry in sys.path if entry != _FOLDER]
try:
    _import_next_sitecustomize()  # first, since it may be what puts reprlint on the path
finally:
    _start_reprlint()
