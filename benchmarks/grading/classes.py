"""Simulated classes, and the commands that grade them, run as an instructor would run them."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from nbgrader.api import Grade

from fda_helpers.instructor.course import Course
from fda_helpers.instructor.rehearse import copy_course, hand_in, simulated_class

OUR_COURSE = Path(__file__).parents[2] / "assignments"
FDA = [sys.executable, "-m", "fda_helpers"]
NBGRADER = [sys.executable, "-m", "nbgrader"]


def make_class(course: Course, assignment: str, size: int, folder: Path) -> Path:
    """Undamaged, since stock nbgrader has to grade it too."""
    copy_course(course, assignment, folder)
    for student, files in simulated_class(course, assignment, size, damage=False):
        hand_in(folder, assignment, student, files)
    return folder


def stock_copy(root: Path, assignment: str, folder: Path) -> Path:
    """A copy of an ungraded course, ready for `nbgrader autograde`."""
    shutil.copytree(root, folder)
    seconds([*NBGRADER, "generate_assignment", assignment, "--force"], folder)
    return folder


def scores(root: Path) -> dict[tuple[str, str, str], tuple[float | None, bool, float]]:
    """Each cell's score, whether it waits for a marker, and what it is worth."""
    with Course.find(root).gradebook() as book:
        return {
            (g.student.id, g.notebook.name, g.name): (
                g.auto_score,
                g.needs_manual_grade,
                g.max_score,
            )
            for g in book.db.query(Grade)
        }


def _start(command: list[str], folder: Path) -> psutil.Popen:
    """With a bytecode cache, and one thread for arithmetic, on both sides."""
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    with (folder / "benchmark.log").open("w") as log:
        return psutil.Popen(
            command, cwd=folder, env=environment, stdout=log, stderr=subprocess.STDOUT
        )


def _finish(process: psutil.Popen, folder: Path) -> None:
    if process.wait():
        raise RuntimeError((folder / "benchmark.log").read_text(encoding="utf-8"))


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    _finish(_start(command, folder), folder)
    return time.perf_counter() - start


def seconds_and_memory(command: list[str], folder: Path) -> tuple[float, int]:
    """Memory is the peak for the command and all its processes, shared pages counted once."""
    start, peak = time.perf_counter(), 0
    process = _start(command, folder)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        time.sleep(0.25)
    _finish(process, folder)
    return time.perf_counter() - start, peak
