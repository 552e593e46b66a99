"""A small nbgrader course, built for a test, and ways to fill in its assignment."""

import json
import shutil
import subprocess
import sys
from copy import deepcopy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import MissingEntry

from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.batch import grade
from fda_helpers.instructor.grading.master import masters

# Asked of the system and not of can_confine, or a fault in confinement would skip its tests.
PROBE = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--mount-proc", "true"]
needs_namespaces = pytest.mark.skipif(
    not shutil.which("unshare") or subprocess.run(PROBE, capture_output=True).returncode != 0,
    reason="confinement needs Linux with user namespaces",
)

RIGHT = {
    "double": "def double(x):\n    return 2 * x",
    "total": "total = sum(NUMBERS)",
    "why": "Because it adds a number to itself.",
}
FULL = {"double-tests": 2, "total-tests": 3, "why": None}
WRONG_DOUBLE = "def double(x):\n    return x * x"


def cell(name, source, *, text=False, **role):
    made = (new_markdown_cell if text else new_code_cell)(source, id=name)
    if role:
        usual = {"grade": False, "solution": False, "locked": False, "task": False}
        made.metadata.nbgrader = {"grade_id": name, "schema_version": 3, **usual, **role}
    return nbformat.from_dict(made)


def check(name, source, points):
    return cell(name, source, grade=True, locked=True, points=points)


def notebook_of(*cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=list(cells), metadata={"kernelspec": kernel})


def solution(code, indent=""):
    return f"{indent}### BEGIN SOLUTION\n{indent}{code}\n{indent}### END SOLUTION"


def sums():
    hidden = "### BEGIN HIDDEN TESTS\nassert double(5) == 10\n### END HIDDEN TESTS"
    rubric = "=== BEGIN MARK SCHEME ===\nMentions addition.\n=== END MARK SCHEME ==="
    return notebook_of(
        cell("title", "# Sums\nA little arithmetic.", text=True),
        cell("imports", "import json\nfrom pathlib import Path"),
        cell("data", "NUMBERS = json.loads(Path('numbers.json').read_text())", locked=True),
        cell("double-prompt", "Write `double`, which doubles.", text=True, locked=True),
        cell("double", "def double(x):\n" + solution("return x + x", "    "), solution=True),
        check("double-tests", f"assert double(2) == 4\n{hidden}", 2),
        cell("total-prompt", "Add up NUMBERS as `total`.", text=True, locked=True),
        cell("total", solution("total = sum(NUMBERS)"), solution=True),
        check("total-tests", "assert total == 6", 3),
        cell("why-prompt", f"Why is a double even?\n{rubric}", text=True, locked=True),
        cell("why", "It is x + x.", text=True, solution=True, grade=True, points=4),
    )


def products():
    """Another assignment, whose cells have the same ids."""
    return notebook_of(
        cell("title", "# Products\nMore arithmetic.", text=True),
        cell("double-prompt", "Multiply six by seven.", text=True, locked=True),
        cell("double", solution("answer = 42"), solution=True),
        check("double-tests", "assert answer % 7 == 0", 2),
    )


class Toy:
    def __init__(self, root, config="", **notebooks):
        self.root = root
        for name, notebook in (notebooks or {"sums": sums()}).items():
            self.write(f"source/ps1/{name}.ipynb", notebook)
        self.write("source/ps1/numbers.json", "[1, 2, 3]")
        self.write("source/ps2/products.ipynb", products())
        self.configure(config)

    def configure(self, config):
        usual = "c = get_config()\nc.ClearMarkScheme.enforce_metadata = False\n"
        self.write("nbgrader_config.py", usual + config)
        self.course = Course.find(self.root)
        self.released = {n: m.released for n, m in masters(self.course, "ps1").items()}

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content, indent=1)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def answered(self, notebook="sums", **answers):
        work = deepcopy(self.released[notebook])
        for each in work.cells:
            each.source = {**RIGHT, **answers}.get(each.id, each.source)
        return work

    def submit(self, student, work=None):
        """`work` is a notebook, or the contents of files by name."""
        work = self.answered() if work is None else work
        for name, content in ({"sums.ipynb": work} if "cells" in work else work).items():
            self.write(f"submitted/{student}/ps1/{name}", content)

    def grade(self, **options):
        return grade(self.course, "ps1", **options)

    def grades(self, student, column="auto_score"):
        with self.course.gradebook() as book:
            try:
                notebooks = book.find_submission("ps1", student).notebooks
            except MissingEntry:
                return None
            return {g.name: getattr(g, column) for n in notebooks for g in n.grades}

    def flagged(self, student):
        return {name for name, on in self.grades(student, "needs_manual_grade").items() if on}

    def mark(self, student, name, points):
        """As the formgrader does."""
        with self.course.gradebook() as book:
            entry = book.find_grade(name, "sums", "ps1", student)
            entry.manual_score, entry.needs_manual_grade = points, False
            book.db.commit()

    def autograded(self, student, notebook="sums"):
        return nbformat.read(self.root / f"autograded/{student}/ps1/{notebook}.ipynb", 4)


def at(notebook, name):
    return [each.get("id") for each in notebook.cells].index(name)


def get(notebook, name):
    return notebook.cells[at(notebook, name)]


def insert(notebook, before, *sources):
    place = at(notebook, before)
    notebook.cells[place:place] = map(new_code_cell, sources)
    return notebook


def nbgrader(folder, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", "nbgrader", *arguments], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
