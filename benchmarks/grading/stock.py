"""A class of 60, side by side with `nbgrader autograde`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.grading import classes
from benchmarks.harness import Row, speed_row
from fda_helpers.instructor.course import Course

SIZE = 60


def bench_against_stock() -> Iterator[Row]:
    course = Course.find(classes.OUR_COURSE)
    assignment = course.assignment("a01")
    with TemporaryDirectory() as scratch:
        warm_up = classes.make_class(course, assignment, 1, Path(scratch, "warm-up"))
        classes.seconds([*classes.FDA, "grade", assignment], warm_up)
        ours = classes.make_class(course, assignment, SIZE, Path(scratch, "ours"))
        stock = classes.stock_copy(ours, assignment, Path(scratch, "stock"))
        our_time = classes.seconds([*classes.FDA, "grade", assignment], ours)
        stock_time = classes.seconds([*classes.NBGRADER, "autograde", assignment], stock)
        if classes.scores(ours) != classes.scores(stock):
            raise AssertionError("fda grade disagrees with nbgrader autograde")
    size = f"{SIZE} submissions of {assignment}"
    yield speed_row("`fda grade`", size, our_time, "nbgrader autograde", stock_time, 6)
