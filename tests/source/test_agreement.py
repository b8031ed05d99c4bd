"""Ignore patterns are read as git reads them, and encoding declarations as CPython does."""

import codecs
import encodings.aliases
import json
import os
import random

import pytest

from harness import WINDOWS, needs_git

HAZARD = "class {}:\n    def __repr__(self):\n        return repr(self)\n"

PIECES = [
    *["a", "b", "c1", ".py", "/", "/", "*", "*", "?", "/**/", "/**", " ", "\\ ", "-", "\\", "["],
    *["[ab]", "[!a]", "[^b]", "[a-]", "[b-a]", "[]a]", "[[:digit:]]", "[\\a]", "[.-b]", "\\#"],
]
STARTS = ["", "", "", "!", "!", "/", "**/", "***/", "./", " ", "#", "\\!"]
NAMES = ["a", "b", "ab", "c1", " a", "a ", "-", "#", "!a", "]"]
FILES = [f"{folder}{name}.py" for folder in ("", "a/", "a/b/", "c1/", "a /") for name in NAMES]


def scanned_files(project):
    report = json.loads(project.reprlint("--format", "json", "--exit-zero").stdout)
    return {finding["file"] for finding in report["findings"]}


@needs_git
def test_ignore_patterns_agree_with_git(project):
    choose = random.Random(13)
    project.run("git", "init", "--quiet")
    for case in range(150):
        for name in FILES:
            project.write(f"case{case}/{name}", HAZARD.format("A"))
        lines = [
            choose.choice(STARTS)
            + "".join(choose.choices(PIECES, k=choose.randint(1, 3)))
            + choose.choice(["", "", "*", ".py", "\r"])
            for _ in range(5)
        ]
        # Releases of git differ on two stars that follow a letter.
        lines = [line for line in lines if "**" not in line.lstrip("*").replace("/**", "")]
        (project.path / f"case{case}/.gitignore").write_bytes("\n".join([*lines, ""]).encode())

    listing = project.run(
        *("git", "-c", f"core.excludesFile={os.devnull}", "ls-files"),
        *("-z", "--others", "--exclude-standard", "*.py"),
    )
    kept = set(listing.stdout.split("\0")[:-1])
    assert 0.3 < len(kept) / (150 * len(FILES)) < 0.95
    assert scanned_files(project) == kept


@needs_git
def test_an_inner_repository_has_ignores_of_its_own(project):
    project.run("git", "init", "--quiet")
    project.run("git", "init", "--quiet", "inner")
    project.write(".gitignore", "a.py\n")
    project.write("inner/.git/info/exclude", "b.py\n")
    for name in ("a.py", "b.py", "inner/a.py", "inner/b.py"):
        project.write(name, HAZARD.format("A"))
    assert scanned_files(project) == {"b.py", "inner/a.py"}


def class_that_python_sees(content):
    namespace = {"__name__": "sample"}
    try:
        exec(compile(content, "sample", "exec"), namespace)
    except (SyntaxError, ValueError):
        return None
    return next((name for name, value in namespace.items() if isinstance(value, type)), None)


def classes_that_the_scan_sees(project, contents):
    """For each content, the class's name, or None if the file was skipped with a warning."""
    for number, content in enumerate(contents):
        (project.path / f"m{number}.py").write_bytes(content)
    report = json.loads(project.reprlint("--format", "json", "--exit-zero").stdout)
    seen = {each["file"]: None for each in report["skipped"]}
    seen |= {each["file"]: each["type"].partition(".")[2] for each in report["findings"]}
    return [seen[f"m{number}.py"] for number in range(len(contents))]


HEADS = [
    b"# coding: latin-1\n",
    b"\n# coding: latin-1\n",
    b"\n\n# coding: latin-1\n",
    b"\r\n#coding=L1\r\n",
    b"#!python\r# coding: latin-1\r",
    b"x = 1\n# coding: latin-1\n",
    b"x = 1  # coding: latin-1\n",
    b"\f \t# coding:\tISO_8859_1-unix\n",
    b"# coding : latin-1\n",
    b"# Coding: latin-1\n",
    b"# coding: , coding: latin-1\n",
    b"# coding: utf-8\n# coding: latin-1\n",
    b"# decoding: things\n",
    b"# coding: ascii\n",
    b"# coding: utf-16\n",
    b"# coding: UTF_8-dos\n",
    b"# coding: rot13\n",
    codecs.BOM_UTF8 + b"# coding: latin-1\n",
    codecs.BOM_UTF8 + b"# coding: utf8\n",
    codecs.BOM_UTF8 + b"# coding: utf-8\n",
]


@pytest.mark.parametrize("name", [b"Plain", "Café".encode("latin-1")])
def test_declarations_agree_with_cpython(project, name):
    contents = [head + HAZARD.encode().replace(b"{}", name) for head in HEADS]
    expected = dict(zip(HEADS, map(class_that_python_sees, contents), strict=True))
    assert dict(zip(HEADS, classes_that_the_scan_sees(project, contents), strict=True)) == expected


# Codecs that glibc's iconv lacks, or reads another way. A file in one is skipped with a warning.
RARE = ("hz", "iso2022_jp_", "mac_greek", "mac_turkish", "shift_jis_", "shift_jisx", "kz", "ptcp")
# Windows has fewer, and knows them by fewer names.
EVERYDAY = {"latin_1", "iso8859_2", "iso8859_15", "cp1251", "cp1252", "koi8_r", "mac_roman"}
EVERYDAY |= {"big5", "euc_jp", "euc_kr", "gb2312", "gbk", "shift_jis"}


def test_every_name_of_a_codec_is_read_as_cpython_reads_it(project):
    aliases = encodings.aliases.aliases
    samples = {}
    for alias in sorted({*aliases, *aliases.values()}):
        for letter in "中あ가éжλאกb":
            try:
                content = f"# coding: {alias}\n{HAZARD.format('A' + letter)}".encode(alias)
            except (UnicodeError, LookupError):
                continue
            if class_that_python_sees(content) == "A" + letter:
                samples[alias] = (content, "A" + letter)
                break
    seen = classes_that_the_scan_sees(project, [content for content, _ in samples.values()])

    assert len(samples) > 250
    wrong = {a: name for a, name in zip(samples, seen, strict=True) if name != samples[a][1]}
    assert not any(wrong.values())
    if WINDOWS:
        assert samples.keys() - wrong.keys() >= EVERYDAY
    else:
        assert [alias for alias in wrong if not aliases.get(alias, alias).startswith(RARE)] == []
