import pytest
from editor import editing


@pytest.fixture
def newcomer(project):
    """A client that has not said `initialize`."""
    with editing(project.path) as client:
        yield client


@pytest.fixture
def editor(newcomer):
    return newcomer.initialize()
