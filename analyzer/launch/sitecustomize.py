"""Starts reprlint in each Python under `reprlint run`, then gives way to any other sitecustomize.

The executable carries this file, so it also runs in interpreters that lack the runtime or are too
old for it.
"""

import os
import sys

_FOLDER = os.path.dirname(__file__)


def _words_of(variable: str) -> "list[str]":
    return [word for word in os.environ.get(variable, "").split("\n") if word]


def _is_a_launcher() -> bool:
    """Whether this is a tool such as poetry, whose own environment is of no interest."""
    words = getattr(sys, "orig_argv", None) or getattr(sys, "argv", [])
    programs = [word for word in words[1:] or words if not word.startswith("-")]
    return bool(programs) and os.path.basename(programs[0]) in _words_of("_REPRLINT_LAUNCHERS")


def _is_first_to_ask() -> bool:
    """True once for each interpreter in the process tree, however many processes it runs."""
    marker = os.path.join(_FOLDER, "warned" + sys.prefix.replace(os.sep, "-")[-200:])
    try:
        os.close(os.open(marker, os.O_CREAT | os.O_EXCL))
    except OSError as error:
        return not isinstance(error, FileExistsError)
    return True


def _output_of(command: "list[str]") -> str:
    # Not with `subprocess`, whose imports would come before the program's own.
    read_end, write_end = os.pipe()
    with open(read_end, "rb") as pipe:
        try:
            actions = [(os.POSIX_SPAWN_DUP2, write_end, 1)]
            pid = os.posix_spawn(command[0], command, os.environ, file_actions=actions)
        finally:
            os.close(write_end)
        output = pipe.read()
    try:  # noqa: SIM105 - contextlib is one more import
        os.waitpid(pid, 0)
    except ChildProcessError:
        pass  # SIGCHLD is ignored
    return os.fsdecode(output)


def _lists_for_unscanned_packages() -> "list[str]":
    """Has `run` scan this Python's packages, unless it has. Only now is it sure which they are."""
    scan = _words_of("_REPRLINT_SCAN")
    scanned = _words_of("_REPRLINT_SCANNED")
    sites = [
        os.path.realpath(folder)
        for folder in sys.path
        if os.path.basename(folder) in ("site-packages", "dist-packages") and os.path.isdir(folder)
    ]
    if not scan or set(sites) <= set(scanned):
        return []
    options = [f"--python={sys.executable}", *(f"--site={site}" for site in sites)]
    try:
        lists = _output_of([*scan, *options, "--", *sys.orig_argv[1:]]).splitlines()
    except OSError as error:
        sys.stderr.write(f"reprlint: warning: cannot scan for {sys.executable}: {error}\n")
        return []
    known = (os.environ.get("REPRLINT_EXCLUDE") or os.devnull).split(os.pathsep)
    lists = [path for path in lists if path not in known]
    os.environ["REPRLINT_EXCLUDE"] = os.pathsep.join(known + lists)
    os.environ["_REPRLINT_SCANNED"] = "\n".join(scanned + sites)
    return lists


def _start_reprlint() -> None:
    if _is_a_launcher():
        return
    try:
        from reprlint import install, load
    except ImportError as error:
        if _is_first_to_ask():
            sys.stderr.write(
                f"reprlint: warning: {sys.executable} lacks the reprlint runtime ({error}), "
                "so it runs unguarded. Install reprlint in that environment.\n"
            )
    else:
        install()
        for path in _lists_for_unscanned_packages():
            load(path)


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
