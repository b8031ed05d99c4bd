"""The releases of each host that reprlint supports. The tests run at both ends of each range."""

from __future__ import annotations

import os
import sys

# For each adapter: a module of the host, its distribution, the oldest release, and the newest
# major version.
SUPPORTED = {
    "cheap_repr": ("cheap_repr", "cheap_repr", "0.5.1", 0),
    "debug_toolbar": ("debug_toolbar", "django_debug_toolbar", "6.0", 9),
    "debugpy": ("debugpy", "debugpy", "1.6.7", 1),
    "django": ("django", "Django", "3.2", 6),
    "elastic_apm": ("elasticapm", "elastic_apm", "6.23", 6),
    "hunter": ("hunter", "hunter", "3.6.1", 3),
    "ipykernel": ("ipykernel", "ipykernel", "6.17.1", 7),
    "ipython": ("IPython", "ipython", "7.34", 9),
    "jedi": ("jedi", "jedi", "0.18.2", 0),
    "logfire": ("logfire", "logfire", "4.31.1", 6),
    "loguru": ("loguru", "loguru", "0.6", 0),
    "marimo": ("marimo", "marimo", "0.23.5", 0),
    "mock": ("mock", "mock", "4.0.3", 5),
    "pudb": ("pudb", "pudb", "2025.1", 2026),
    "pycharm": ("_pydevd_bundle", "pydevd_pycharm", "233.15619.17", 263),
    "pysnooper": ("pysnooper", "PySnooper", "1.1.1", 1),
    "pytest": ("_pytest", "pytest", "7.0", 9),
    "rich": ("rich", "rich", "12.6", 15),
    "rollbar": ("rollbar", "rollbar", "1.3", 1),
    "sentry": ("sentry_sdk", "sentry_sdk", "1.11", 3),
    "snoop": ("snoop", "snoop", "0.4.3", 0),
    "spyder": ("spyder_kernels", "spyder_kernels", "3.0", 3),
    "structlog": ("structlog", "structlog", "22.1", 26),
    "viztracer": ("viztracer", "viztracer", "1.0", 1),
    "werkzeug": ("werkzeug", "Werkzeug", "2.2.2", 3),
}


def unsupported_release(host: str) -> str | None:
    """Words that say so, if the imported copy of `host` is known to be outside its range."""
    if host not in SUPPORTED:
        return None
    package, distribution, oldest, newest = SUPPORTED[host]
    version = _version_beside(package, distribution)
    if not version or (_numbers(oldest) <= _numbers(version) < [newest + 1]):
        return None
    return f"{distribution} {version} is outside the supported range, {oldest} to {newest}.x"


def _version_beside(package: str, distribution: str) -> str | None:
    """Read from the name of the metadata folder next to the package: a bundled copy has none."""
    try:
        names = os.listdir(os.path.dirname(sys.modules[package].__path__[0]))
    except (AttributeError, KeyError, OSError):
        return None
    start, end = f"{distribution.lower()}-", ".dist-info"
    versions = [
        name[len(start) : -len(end)]
        for name in names
        if name.lower().startswith(start) and name.endswith(end)
    ]
    return versions[0] if len(versions) == 1 else None


def _numbers(version: str) -> list[int]:
    """`1.2.0rc1` gives [1, 2, 0]."""
    numbers = []
    for part in version.split("."):
        digits = part.removesuffix(part.lstrip("0123456789"))
        if digits:
            numbers.append(int(digits))
        if digits != part:
            break
    return numbers
