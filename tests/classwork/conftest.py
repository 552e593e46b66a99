import shutil
import time

import pytest

from fda_helpers.instructor.course import Course
from tests.classwork.classroom import write_course


@pytest.fixture(autouse=True, scope="module")
def five_hours_behind_utc():
    """A clock that is not UTC's, so that a forgotten conversion shows."""
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change the time zone of one process")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EST5")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    """Makes a course in a folder. Its gradebook is a copy, since making one takes a second."""
    first = tmp_path_factory.mktemp("first")
    write_course(first)
    with Course.find(first).gradebook():
        pass

    def new_course(root, **options):
        write_course(root, **options)
        shutil.copy(first / "gradebook.db", root)
        return root

    return new_course


@pytest.fixture
def course(new_course, tmp_path):
    return Course.find(new_course(tmp_path / "course"))
