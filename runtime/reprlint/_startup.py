"""Starts reprlint as Python starts, under `reprlint run` or with REPRLINT_INSTALL=1.

The executable carries a copy of this file, which `run` makes the sitecustomize of each Python. So
it also runs in interpreters that lack the runtime or are too old for it.
"""

import os
import sys

_FOLDER = os.path.dirname(__file__)


def _words_of(variable: str) -> "list[str]":
    return [word for word in os.environ.get(variable, "").split("\n") if word]


def _is_a_launcher() -> bool:
    """Whether this is a tool such as poetry, whose own environment is of no interest."""
    launchers = _words_of("_REPRLINT_LAUNCHERS")
    words = getattr(sys, "orig_argv", None) or getattr(sys, "argv", [])
    programs = [word for word in words[1:] or words if not word.startswith("-")]
    name = os.path.normcase(os.path.basename(programs[0])) if programs else ""
    return name.rpartition(".exe")[0] in launchers or name in launchers


def _is_first_to_ask() -> bool:
    """True once for each interpreter in the process tree, however many processes it runs."""
    name = "".join(each if each.isalnum() else "-" for each in sys.prefix)
    marker = os.path.join(_FOLDER, "warned" + name[-80:])
    try:
        os.close(os.open(marker, os.O_CREAT | os.O_EXCL))
    except OSError as error:
        return not isinstance(error, FileExistsError)
    return True


# Not with `subprocess`, whose imports would come before the program's own.
if sys.platform == "win32":

    def _quoted(word: str) -> str:
        # Backslashes are special only before a quote.
        parts = [part + part[len(part.rstrip("\\")) :] for part in word.split('"')]
        return '"' + '\\"'.join(parts) + '"'

    def _spawn(command: "list[str]", output: int) -> int:
        import _winapi
        import msvcrt

        os.set_inheritable(output, True)
        streams = {
            "dwFlags": _winapi.STARTF_USESTDHANDLES,
            "hStdOutput": msvcrt.get_osfhandle(output),
            "hStdError": _winapi.GetStdHandle(_winapi.STD_ERROR_HANDLE),
        }
        unused = dict.fromkeys(("hStdInput", "wShowWindow", "lpAttributeList"))
        startup = type(sys.implementation)(**streams, **unused)
        line = " ".join(map(_quoted, command))
        process, thread, _, _ = _winapi.CreateProcess(
            None, line, None, None, True, 0, dict(os.environ), None, startup
        )
        _winapi.CloseHandle(thread)
        return process

else:

    def _spawn(command: "list[str]", output: int) -> int:
        actions = [(os.POSIX_SPAWN_DUP2, output, 1)]
        return os.posix_spawn(command[0], command, os.environ, file_actions=actions)


def _output_of(command: "list[str]") -> str:
    read_end, write_end = os.pipe()
    with open(read_end, "rb") as pipe:
        try:
            process = _spawn(command, write_end)
        finally:
            os.close(write_end)
        output = pipe.read()
    try:  # noqa: SIM105 - contextlib is one more import
        os.waitpid(process, 0)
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
    if not scan or {*map(os.path.normcase, sites)} <= {*map(os.path.normcase, scanned)}:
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


def _borrow_runtime() -> None:
    """Imports the runtime that came with the executable, and nothing that lies beside it."""
    site = os.environ["_REPRLINT_SITE"]
    # Python has yet to put the program's own folder on the path.
    script = sys.argv[0]
    folder = os.path.dirname(os.path.realpath(script)) if os.path.isfile(script) else ""
    for own in ("reprlint.py", os.path.join("reprlint", "__init__.py")):
        if os.path.isfile(os.path.join(folder, own)):
            raise ImportError(f"it would hide the program's own {own}")
    sys.path.append(site)  # last, so that it hides nothing that the runtime imports
    try:
        __import__("reprlint")
    finally:
        sys.path.remove(site)
        sys.path_importer_cache.pop(site, None)


def _import_runtime() -> None:
    """This Python's own comes first. Raises ImportError if there is none that it can load."""
    try:
        __import__("reprlint")
    except ImportError as error:
        if error.name != "reprlint" or "_REPRLINT_SITE" not in os.environ or _is_unsupported():
            raise
        _borrow_runtime()


def _is_unsupported() -> bool:
    return sys.implementation.name != "cpython" or sys.hexversion < 0x030B0000


def _remedy() -> str:
    if _is_unsupported():
        return "The runtime needs CPython 3.11 or later."
    python = sys.executable
    if not all(each.isalnum() or each in "/._-:" + os.sep for each in python):
        python = f'"{python}"'
    source = os.environ.get("_REPRLINT_SOURCE", "reprlint")
    if any(os.path.isdir(os.path.join(folder, "pip")) for folder in sys.path):
        return f"To install it: {python} -m pip install {source}"
    try:
        with open(os.path.join(sys.prefix, "pyvenv.cfg"), "rb") as config:
            if b"\nuv = " in config.read():
                return f"To install it: uv pip install --python {python} {source}"
    except OSError:
        pass
    return f"To install it: pip --python {python} install {source}"


def _start_reprlint() -> None:
    if _is_a_launcher():
        return
    try:
        _import_runtime()
        from reprlint import install, load
    except ImportError as error:
        if _is_first_to_ask():
            # The executable's runtime has no extension for another version.
            is_absent = error.name == "reprlint" and "reprlint" not in sys.modules
            cause = "for Python {}.{}".format(*sys.version_info) if is_absent else f"({error})"
            sys.stderr.write(
                f"reprlint: warning: {sys.executable} lacks the reprlint runtime {cause}, "
                f"so it runs unguarded. {_remedy()}\n"
            )
    else:
        if "_REPRLINT_AUDIT" in os.environ:
            from reprlint._audit import start

            start()
        if "_REPRLINT_RUN" not in os.environ:
            return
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


def _start_as_sitecustomize() -> None:
    sys.path[:] = [each for each in sys.path if os.path.normcase(each) != os.path.normcase(_FOLDER)]
    try:
        _import_next_sitecustomize()  # first, since it may be what puts reprlint on the path
    finally:
        _start_reprlint()


def _remove_scratch(folder: str, owner: int) -> None:
    if os.getpid() == owner and os.path.isdir(folder):
        import shutil

        shutil.rmtree(folder, ignore_errors=True)


def _arrange_scan() -> None:
    """Sets the variables that `run` would, which the processes that this one starts inherit."""
    import atexit

    from reprlint import _executable, _nearest_list

    # The scan makes this folder only for lists that the cache cannot take.
    temporary = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    scratch = os.path.abspath(os.path.join(temporary, "reprlint-" + os.urandom(8).hex()))
    words = (_executable.find(), "_lists", f"--folder={os.getcwd()}", f"--startup={scratch}")
    os.environ["_REPRLINT_SCAN"] = "\n".join(words)
    os.environ["REPRLINT_EXCLUDE"] = _nearest_list() or os.devnull
    atexit.register(_remove_scratch, scratch, os.getpid())


def _obey_install_variable() -> None:
    from reprlint import _variable, install, load

    if not _variable("install", bool):
        return
    install()
    try:
        if not os.environ.get("REPRLINT_EXCLUDE"):
            _arrange_scan()
        for path in _lists_for_unscanned_packages():
            load(path)
        if os.path.isfile(learned := os.environ.get("REPRLINT_LEARN", "")):
            load(learned)
    except OSError as error:
        sys.stderr.write(f"reprlint: warning: {error}, so some lists are not in force\n")


def start_from_pth() -> None:
    """`site` may read reprlint.pth twice, and does so before sys.path is complete."""
    import site

    from reprlint import install

    last_step = site.execsitecustomize

    def last_step_and_start() -> None:
        site.execsitecustomize = last_step
        last_step()
        _obey_install_variable()

    if "_REPRLINT_RUN" in os.environ:
        install()
    elif not getattr(site.__spec__, "_initializing", False):  # as from site.addsitedir()
        _obey_install_variable()
    elif last_step.__module__ != __name__:
        site.execsitecustomize = last_step_and_start


if __name__ == "sitecustomize":
    _start_as_sitecustomize()
