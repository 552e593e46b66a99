"""Large classes, on a light assignment so that the grader's own costs would show."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.grading import classes
from benchmarks.harness import Row, duration
from fda_helpers.instructor.course import Course

GRADE = [*classes.FDA, "grade", "ps1"]


def light_class(scratch: Path, size: int) -> Path:
    """On the first notebook of `nbgrader quickstart`'s course."""
    original = scratch / "quickstart"
    if not original.exists():
        classes.seconds([*classes.NBGRADER, "quickstart", original.name], scratch)
        (original / "source/ps1/problem2.ipynb").unlink()
    return classes.make_class(Course.find(original), "ps1", size, scratch / str(size))


def ratio_row(work: str, size: str, ours: str, peer: str, ratio: float, most: float) -> Row:
    return Row(work, size, ours, peer, f"{ratio:.2f}× as much", f"at most {most}×", ratio <= most)


def bench_nothing_changed() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        folder = light_class(Path(scratch), 300)
        classes.seconds(GRADE, folder)
        commands = (GRADE, [*classes.NBGRADER, "--version"])
        rounds = [[classes.seconds(command, folder) for command in commands] for _ in range(5)]
    ours, peer = map(min, zip(*rounds, strict=True))
    shown = (duration(ours), f"nbgrader --version {duration(peer)}")
    yield ratio_row("`fda grade`, nothing changed", "300 submissions", *shown, ours / peer, 1.5)


def bench_growth() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        (few, small), (many, large) = (
            classes.seconds_and_memory(GRADE, light_class(Path(scratch), size))
            for size in (100, 1000)
        )
    size = "1,000 submissions"
    times = (duration(many / 1000), f"at 100: {duration(few / 100)}")
    yield ratio_row("`fda grade`, time for each", size, *times, many / few / 10, 1.2)
    memories = (f"{large / 2**20:.0f} MB", f"at 100: {small / 2**20:.0f} MB")
    yield ratio_row("`fda grade`, peak memory", size, *memories, large / small, 1.2)
