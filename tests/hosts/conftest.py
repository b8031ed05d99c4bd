import shutil
from pathlib import Path

import pytest

EXCLUDE = """
    values.Listed
    values.ListedRecord
    values.ListedMapping
    values.Touchy      on=getattr
    values.VeryTouchy  on=getattr
"""


@pytest.fixture
def project(project):
    """A project that holds the files in programs/, and a list for their hazards."""
    shutil.copytree(Path(__file__).parent / "programs", project.path, dirs_exist_ok=True)
    project.write(".reprlint-exclude", EXCLUDE)
    return project
