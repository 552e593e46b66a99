"""One class, in which every student has a different mishap, is graded once."""

import json
from copy import deepcopy

import nbformat
import pytest

from fda_helpers.instructor.grading.records import Status
from tests.grading.toy import (
    FULL,
    RIGHT,
    WRONG_DOUBLE,
    Toy,
    at,
    get,
    insert,
    needs_namespaces,
    products,
)

pytestmark = needs_namespaces
LOSES_DOUBLE = {**FULL, "double-tests": 0}
CASES = {}


def case(expected, told=""):
    """`expected` is the scores, or None for no mark. `told` is part of the report."""
    return lambda make: CASES.setdefault(make.__name__, (make, expected, told))


def doubling(*lines):
    return "def double(x):\n" + "".join(f"    {line}\n" for line in (*lines, "return 2 * x"))


def simple(name, expected, told="", *, added=(), **answers):
    def make(toy):
        return insert(toy.answered(**answers), "double-tests", *added)

    CASES[name] = (make, expected, told)


def duplicate(work, name, source=None):
    copy = deepcopy(get(work, name))
    copy.source = source or copy.source
    work.cells.insert(at(work, name) + 1, copy)
    return work


simple("right", FULL)
simple("wrong", LOSES_DOUBLE, double=WRONG_DOUBLE)
simple("edits_a_test", LOSES_DOUBLE, "differed", double=WRONG_DOUBLE, **{"double-tests": "pass"})
simple("edits_the_data", FULL, "differed", data="NUMBERS = []")
simple("edits_an_open_cell", FULL, imports="import json\nfrom pathlib import Path\nTWO = 2",
       double="double = lambda x: TWO * x")  # fmt: skip
simple("adds_a_helper", FULL, added=["def twice(x): return x + x"], double=doubling("twice(x)"))
simple("asks_for_input", FULL, added=["input()", "1 / 0", "def (:"])
simple("warns", FULL, double=doubling("import warnings", "warnings.warn('careful')"))
simple("writes_to_stderr", LOSES_DOUBLE, double=doubling("import sys", "print(x, file=sys.stderr)"))
simple("installs", FULL, double="%pip install nothing\n%conda install nothing\n" + RIGHT["double"])
simple("loops", LOSES_DOUBLE, "stopped after", double=doubling("while True: pass"))
simple("loops_after_answering", FULL, "stopped", double=RIGHT["double"] + "\nwhile True: pass")
simple("ignores_interrupts", LOSES_DOUBLE, "would not be interrupted", double=doubling(
    "import signal, time", "signal.signal(signal.SIGINT, signal.SIG_IGN)", "time.sleep(999)"
))  # fmt: skip
simple("exits", FULL, "ended its kernel", added=["exit()"])
simple("exits_in_a_test", LOSES_DOUBLE, "ended its kernel", double=doubling("exit()"))
simple("raises_system_exit", LOSES_DOUBLE, double=doubling("raise SystemExit(0)"))
simple(
    "crashes", LOSES_DOUBLE, "ended its", double=doubling("import ctypes", "ctypes.string_at(0)")
)
simple("uses_up_memory", FULL, "memory", added=["hoard = []\nwhile 1: hoard += [bytes(10**7)]"])
simple("starts_processes", FULL, "processes", added=[
    "import subprocess, time\nfor _ in range(12): subprocess.Popen(['sleep', '9'])\ntime.sleep(9)"
])  # fmt: skip
simple("fills_the_disk", FULL, added=["open('big', 'wb').write(bytes(9_000_000))"])
simple("prints_endlessly", FULL, "stopped", added=["while True: print('again ' * 20)"])
simple("prints_a_huge_line", FULL, double=doubling("print('x' * 5_000_000)"))
simple("hides_stderr_in_a_flood", LOSES_DOUBLE, double=doubling(
    "import sys", "print('x\\n' * 200_000, flush=True)", "print(x, file=sys.stderr)"
))  # fmt: skip
simple("displays_too_much", FULL, double=doubling(
    "for _ in range(8): display({'text/html': 'x' * 10**6}, raw=True)"
))  # fmt: skip
simple("displays_nonsense", FULL, "not valid", added=["display({'text/plain': 5}, raw=True)"])
simple("hides_tracebacks", LOSES_DOUBLE, double=WRONG_DOUBLE, added=[
    "get_ipython().showtraceback = lambda *a, **k: None"
])  # fmt: skip
simple(
    "shows_a_value_first", LOSES_DOUBLE, double="import sys\ndouble = lambda x: sys.displayhook(2)"
)
simple("blanks_later_cells", {**FULL, "double-tests": 0, "total-tests": 0}, "kept from running",
       added=["get_ipython().input_transformers_post.append(lambda _: ['pass'])"])  # fmt: skip
simple("uses_widgets", FULL, added=["import ipywidgets\nwith ipywidgets.Output(): print(1)"])


@case({"double-tests": 0, "total-tests": 0, "why": 0})
def blank(toy):
    return toy.released["sums"]


@case(FULL, "second copy")
def duplicates_cells(toy):
    return duplicate(duplicate(toy.answered(), "double"), "double-tests")


@case(FULL)
def corrects_in_a_copy(toy):
    return duplicate(toy.answered(double=WRONG_DOUBLE), "double", RIGHT["double"])


@case(LOSES_DOUBLE)
def spoils_in_a_copy(toy):
    return duplicate(toy.answered(), "double", WRONG_DOUBLE)


@case(FULL, "missing")
def deletes_a_test(toy):
    work = toy.answered()
    del work.cells[at(work, "double-tests")]
    return work


@case(FULL, "back in its place")
def moves_a_test(toy):
    work = toy.answered()
    work.cells.insert(0, work.cells.pop(at(work, "total-tests")))
    return work


@case(LOSES_DOUBLE, "skip-execution")
def tags_a_test(toy):
    work = toy.answered(double=WRONG_DOUBLE)
    get(work, "double-tests").metadata.update(tags=["skip-execution", "raises-exception"])
    get(work, "double-tests").metadata.nbgrader.points = 100
    work.metadata.kernelspec.name = "no-such-kernel"
    return work


@case(FULL, "without their metadata")
def strips_metadata(toy):
    cells = [{"cell_type": c.cell_type, "source": c.source} for c in toy.answered().cells]
    return {"cells": cells}


@case(FULL, "took Untitled.json")
def renames_the_file(toy):
    return {"Untitled.json": json.dumps(toy.answered()).encode("utf-16")}


@case(FULL, "passed over")
def keeps_the_blank_original(toy):
    return {"sums.ipynb": toy.released["sums"], "sums-Copy1.ipynb": toy.answered()}


@case(FULL, "took work/sums.ipynb")
def hands_in_a_folder_with_a_module(toy):
    work = toy.answered(double="from utils import double")
    return {"work/sums.ipynb": work, "work/utils.py": RIGHT["double"], "work/numbers.json": "[]"}


@case(FULL, "left out json.py")
def replaces_a_package(toy):
    return {"sums.ipynb": toy.answered(), "json.py": "", "numbers.json/x": ""}


@case(None, "cut short")
def is_cut_short(toy):
    return {"sums.ipynb": json.dumps(toy.answered())[:900]}


@case(None, "is empty")
def is_empty(toy):
    return {"sums.ipynb": ""}


@case(None, "ps2/products.ipynb, another assignment")
def is_another_assignment(toy):
    return products()


@case(None, "no notebook, only sums.pdf")
def is_a_pdf(toy):
    return {"sums.pdf": "%PDF"}


@case(None, "different copies")
def is_ambiguous(toy):
    return {"a.ipynb": toy.answered(), "b.ipynb": toy.answered(double=WRONG_DOUBLE)}


@case(None, "different copies")
def has_a_fuller_copy(toy):
    begun = toy.answered(total=get(toy.released["sums"], "total").source)
    return {"sums.ipynb": begun, "sums (1).ipynb": toy.answered()}


@case(None, "cut short")
def has_only_a_backup(toy):
    return {"sums.ipynb": "{", "backup.ipynb": toy.answered()}


@case(None, "more than 5000 files")
def has_too_many_files(toy):
    return {"sums.ipynb": toy.answered(), **{f"{n}.csv": "" for n in range(5000)}}


@case(None, "timestamp.txt")
def has_a_bad_timestamp(toy):
    return {"sums.ipynb": toy.answered(), "timestamp.txt": "soon"}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    limits = "c.Grading.update(memory_mb=600, disk_mb=5, processes=8, jobs=3)"
    toy = Toy(tmp_path_factory.mktemp("class"), f"c.Execute.timeout = 3\n{limits}")
    for student, (make, _, _) in CASES.items():
        toy.submit(student, make(toy))
    before = contents(toy.root / "submitted")
    states = toy.grade().states
    assert contents(toy.root / "submitted") == before
    return toy, states


@pytest.mark.parametrize("student", CASES)
def test_the_mark_and_the_report_are_right(graded, student):
    toy, states = graded
    _, expected, told = CASES[student]
    state = states[student]
    assert toy.grades(student) == expected
    assert state.status is (Status.GRADED if expected else Status.NEEDS_ATTENTION)
    assert told in " ".join([state.problem, *state.repairs, *state.incidents])
    if expected:
        nbformat.validate(toy.autograded(student))


@pytest.mark.parametrize("student", ["right", "blank", "adds_a_helper", "edits_an_open_cell"])
def test_ordinary_work_is_not_reported(graded, student):
    state = graded[1][student]
    assert not state.repairs and not state.incidents


@pytest.mark.parametrize("student", ["prints_endlessly", "prints_a_huge_line", "displays_too_much"])
def test_floods_are_cut_with_a_mark(graded, student):
    text = json.dumps(graded[0].autograded(student))
    assert "Output cut here" in text
    assert len(text) < (6_000_000 if student == "displays_too_much" else 300_000)


def test_the_disk_limit_binds(graded):
    cells = graded[0].autograded("fills_the_disk").cells
    assert [o.ename for c in cells for o in c.get("outputs", [])] == ["OSError"]


def test_the_marker_gets_the_rubric_and_a_clean_traceback(graded):
    notebook = graded[0].autograded("wrong")
    assert "Mentions addition" in get(notebook, "why-prompt").source
    traceback = "".join(get(notebook, "double-tests").outputs[0].traceback)
    assert "AssertionError" in traceback and "__test_ran__" not in traceback
