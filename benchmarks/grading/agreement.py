"""Every assignment of the course, graded by both tools, to see that each cell's score agrees."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.grading import classes
from benchmarks.harness import Row
from fda_helpers.instructor.course import Course

SIZE = 4


def bench_agreement() -> Iterator[Row]:
    course = Course.find(classes.OUR_COURSE)
    same = cells = 0
    for assignment in course.assignments():
        with TemporaryDirectory() as scratch:
            ours = classes.make_class(course, assignment, SIZE, Path(scratch, "ours"))
            stock = classes.stock_copy(ours, assignment, Path(scratch, "stock"))
            classes.seconds([*classes.FDA, "grade", assignment], ours)
            classes.seconds([*classes.NBGRADER, "autograde", assignment], stock)
            found, expected = classes.scores(ours), classes.scores(stock)
            same += len(found.items() & expected.items())
            cells += len(found.keys() | expected.keys())
    size = f"{len(course.assignments())} assignments × {SIZE} submissions"
    counts = (f"{same} the same", f"nbgrader autograde {cells} cells")
    yield Row("`fda grade`, scores", size, *counts, f"{same / cells:.1%}", "100%", same == cells)
