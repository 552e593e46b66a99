"""What a student waits for: commands, a lesson's Run All, a check and a slider."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from benchmarks.harness import Row, duration, speed_row
from fda_helpers.worksheet.exercises import exercises

ROOT = Path(__file__).parents[1]
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
TRIES = 5

# Keeps each widget as it is made; then moves every control to its first, middle and last value.
WATCH_WIDGETS = """
import ipywidgets as _widgets
_made = []
_widgets.Widget.on_widget_constructed(_made.append)
"""
MOVE_CONTROLS = """
import json as _json, time as _time
_redraws = []
for _control in [w for w in _made if hasattr(w, "options")]:
    _start_at, _last = _control.index, len(_control.options) - 1
    for _index in {0, _last // 2, _last} - {_start_at}:
        _began = _time.perf_counter()
        _control.index = _index
        _redraws.append(_time.perf_counter() - _began)
    _control.index = _start_at
print(_json.dumps(_redraws))
"""


def bench_start_up() -> Iterator[Row]:
    pandas = _best("-c", "import pandas")
    for work, arguments in (
        ("`fda --help`", ["-m", "fda_helpers", "--help"]),
        ("`import fda_helpers`", ["-c", "import fda_helpers"]),
    ):
        yield speed_row(work, "", _best(*arguments), "`import pandas`", pandas, 1)


def bench_student_commands() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        start = _seconds("-m", "fda_helpers", "start", folder, "--no-launch")
        yield _limit_row("`fda start --no-launch`", "the whole course", start, None)
        progress = _best("-m", "fda_helpers", "progress", folder)
        yield _limit_row("`fda progress`", "the whole course", progress, None)
        for name in ("a01-describing-data", "capstone"):
            solved = str(_solved_release(name, Path(folder)))
            ours = _best("-m", "fda_helpers", "check", solved)
            stock = _best("-m", "nbgrader", "validate", solved)
            yield speed_row("`fda check`", name, ours, "`nbgrader validate`", stock, 1.5)


def bench_authors_commands() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        course = shutil.copytree(ROOT / "assignments", Path(folder) / "assignments")
        for command in ("release", "verify", "refresh", "mutate"):
            seconds = _seconds("-m", "fda_helpers", command, "a01", "--course", str(course))
            yield _limit_row(f"`fda {command}`", "a01-describing-data", seconds, None)


def bench_lessons() -> Iterator[Row]:
    run_all, redraws = {}, {}
    for lesson in LESSONS:
        notebook = nbformat.read(lesson, 4)
        notebook.cells.insert(0, nbformat.v4.new_code_cell(WATCH_WIDGETS))
        notebook.cells.append(nbformat.v4.new_code_cell(MOVE_CONTROLS))
        _run(notebook)
        run_all[lesson.stem] = sum(map(_cell_seconds, notebook.cells[:-1]))
        if moves := json.loads(notebook.cells[-1].outputs[-1].text):
            redraws[lesson.stem] = moves
    yield from _spread("A lesson's Run All", run_all, 15)
    yield from _spread("A slider's redraw", {k: median(v) for k, v in redraws.items()}, 0.3)
    slowest = max(redraws, key=lambda name: max(redraws[name]))
    yield _limit_row(
        "A slider's redraw", f"slowest single move ({slowest})", max(redraws[slowest]), 0.3
    )


def bench_checks() -> Iterator[Row]:
    """Whole test cells, so these times include the solution's own and the hidden tests'."""
    seconds = {}
    for source in sorted(ROOT.glob("assignments/source/*/*.ipynb")):
        notebook = _run(nbformat.read(source, 4))
        for exercise in exercises(notebook):
            for at in exercise.tests:
                seconds[f"{source.stem[:3]} {exercise.name}"] = _cell_seconds(notebook.cells[at])
    yield from _spread("A check", seconds, 0.1)


def _spread(work: str, seconds: dict[str, float], limit: float) -> Iterator[Row]:
    slowest = max(seconds, key=seconds.__getitem__)
    yield _limit_row(work, f"median of {len(seconds)}", median(seconds.values()), limit)
    yield _limit_row(work, f"slowest ({slowest})", seconds[slowest], limit)


def _limit_row(work: str, size: str, seconds: float, limit: float | None) -> Row:
    target, met = (duration(limit), seconds <= limit) if limit else ("", None)
    return Row(work, size, duration(seconds), "", "", target, met)


def _run(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    quiet = ["--log-level=ERROR"]
    return NotebookClient(notebook, store_widget_state=False, extra_arguments=quiet).execute()


def _cell_seconds(cell: nbformat.NotebookNode) -> float:
    if not (times := cell.metadata.get("execution")):
        return 0
    busy, idle = (datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (idle - busy).total_seconds()


def _solved_release(name: str, course: Path) -> Path:
    path = course / "assignments/release" / name / f"{name}.ipynb"
    notebook = nbformat.read(path, 4)
    source = nbformat.read(ROOT / "assignments/source" / name / path.name, 4)
    for exercise in exercises(notebook):
        notebook.cells[exercise.answer].source = source.cells[exercise.answer].source
    nbformat.write(notebook, path)
    return path


def _best(*arguments: str) -> float:
    return min(_seconds(*arguments) for _ in range(TRIES))


def _seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start
