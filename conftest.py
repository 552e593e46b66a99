import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a file on one worker: a notebook's cells share a kernel, and a module's fixtures.

    The course's proofs are slow and share nothing, so they are dealt out one by one.
    """
    for item in items:
        if item.path.parent.name != "course":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
