"""The trees that the scan is measured on, made from an environment's site-packages."""

import re
import shutil
from pathlib import Path

WORKLOADS = Path(__file__).resolve().parent.parent / "tests" / "workloads"


def rename_imports(source: bytes, packages: set[bytes], suffix: bytes) -> bytes:
    """Make a file import the renamed packages, under the names that it knows them by."""

    def rename(match: re.Match[bytes]) -> bytes:
        start, top, rest, alias = match.groups(b"")
        if top not in packages:
            return match[0]
        renamed = start + top + suffix + rest + alias
        if alias or start.lstrip().startswith(b"from"):
            return renamed
        return b"%s, %s%s as %s" % (renamed, top, suffix, top)

    return re.sub(rb"(?m)^([ \t]*(?:from|import) )(\w+)([\w.]*)( as )?", rename, source)


def multiplied(packages: Path, times: int, work: Path) -> Path:
    """A site-packages with that many copies of each package, which import only their own kin."""
    target = work / f"times-{times}" / "site-packages"
    files = sorted(path.relative_to(packages) for path in packages.rglob("*.py"))
    contents = "\n".join(sorted(path.name for path in packages.iterdir()))
    stamp = target.parent / "contents"
    if stamp.exists() and stamp.read_text() == contents:
        return target

    shutil.rmtree(target.parent, ignore_errors=True)
    names = {file.parts[0].removesuffix(".py").encode() for file in files}
    for file in files + [path.relative_to(packages) for path in packages.rglob("*.so")]:
        # An extension module need only exist.
        source = (packages / file).read_bytes() if file.suffix == ".py" else b""
        top, dot, extension = file.parts[0].partition(".")
        for number in range(times):
            suffix = f"_{number}" if number else ""
            copy = target.joinpath(top + suffix + dot + extension, *file.parts[1:])
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(rename_imports(source, names, suffix.encode()) if number else source)
    stamp.write_text(contents)
    return target


def project_file(workload: str, environment: Path, work: Path) -> Path:
    """A workload, as one file of a project whose .venv is `environment`."""
    project = work / workload
    shutil.rmtree(project, ignore_errors=True)
    (project / "app").mkdir(parents=True)
    (project / ".venv").symlink_to(environment.resolve())
    (project / "pyproject.toml").touch()
    (project / "app" / "__init__.py").touch()
    return Path(shutil.copy(WORKLOADS / f"{workload}.py", project / "app"))
