"""Scans through the installed command, and reads what it reports."""

import json
from collections import defaultdict

from harness import REPRLINT, run


def scan(*arguments, **options):
    result = run(REPRLINT, "scan", *arguments, "--format", "json", "--exit-zero", **options)
    return json.loads(result.stdout)


def codes_by_type(report):
    codes = defaultdict(set)
    for finding in report["findings"]:
        codes[finding["type"]].add(finding["code"])
    return dict(codes)


def entries(path):
    """The lines of an exclude list, without their comments."""
    lines = (" ".join(line.partition("#")[0].split()) for line in path.read_text().splitlines())
    return {line for line in lines if line}
