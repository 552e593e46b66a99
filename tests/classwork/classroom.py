"""A small nbgrader course that knows nothing of this package, and ways to answer it."""

import io
import zipfile
from contextlib import redirect_stderr, redirect_stdout

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from fda_helpers.cli import main
from fda_helpers.instructor.authoring.release import generated
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.kernels import can_confine

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
RIGHT = "def double(x):\n    return 2 * x"
WRONG = "def double(x):\n    return 2"
SECRET = "86753"
"""A hidden test's input."""
RUBRIC = "Give a point for naming the outlier."


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def cell(make, name, source, *, points=None, solution=False, task=False):
    role = {
        "grade_id": name,
        "grade": points is not None and not task,
        "solution": solution,
        "locked": not solution,
        "task": task,
        "schema_version": 3,
    }
    role |= {} if points is None else {"points": points}
    return make(source, id=name, metadata={"nbgrader": role})


def source_cells():
    """Out of 10: 2 for a visible test, 4 for a hidden one, 3 written and 1 for a task."""
    solution = "def double(x):\n    ### BEGIN SOLUTION\n    return x + x\n    ### END SOLUTION"
    hidden = f"### BEGIN HIDDEN TESTS\nassert double({SECRET}) == 173506\n### END HIDDEN TESTS"
    scheme = f"=== BEGIN MARK SCHEME ===\n{RUBRIC}\n=== END MARK SCHEME ==="
    return [
        cell(new_markdown_cell, "ask", "## Doubling\nWrite `double`."),
        cell(new_code_cell, "double", solution, solution=True),
        cell(new_code_cell, "seen", "assert double(1) == 2", points=2),
        cell(new_code_cell, "unseen", hidden, points=4),
        cell(new_markdown_cell, "ask-why", "## Explaining\nWhy?"),
        cell(new_markdown_cell, "why", "The model answer.", solution=True, points=3),
        cell(new_markdown_cell, "tidy", f"## Tidiness\n{scheme}", task=True, points=1),
    ]


def write_course(root, cells=None, config=""):
    for name in ("ps1", "ps2"):
        (root / "source" / name).mkdir(parents=True)
        notebook = new_notebook(cells=cells or source_cells(), metadata={"kernelspec": KERNEL})
        nbformat.write(notebook, root / "source" / name / f"{name}.ipynb")
    (root / "nbgrader_config.py").write_text(f"c = get_config()\n{config}\n")


def answered(released, extra=(), **answers):
    """A released notebook, filled in, with any further cells at its end."""
    notebook = nbformat.reads(released.decode(), as_version=4)
    for each in notebook.cells:
        each.source = answers.get(each.id, each.source)
    notebook.cells += extra
    return nbformat.writes(notebook).encode()


def fda(root, *arguments):
    """Run a command on a course, and return its exit status and all that it printed."""
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        status = main([*map(str, arguments), "--course", str(root)])
    return status, printed.getvalue()


def run(root, *arguments):
    status, printed = fda(root, *arguments)
    assert status == 0, printed
    return printed


def grade(root):
    """These tests are not about confinement, and so do without it where there is none."""
    return run(root, "grade", "ps1", *[] if can_confine() else ["--unconfined"])


def released(root, assignment="ps1"):
    return generated(Course.find(root), assignment)[f"{assignment}.ipynb"]


def hand_in(root, work, assignment="ps1"):
    """File each student's notebook, as `fda collect` would."""
    for student, notebook in work.items():
        folder = root / "submitted" / student / assignment
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{assignment}.ipynb").write_bytes(notebook)


def mark_by_hand(root, student, comment=None, **points):
    """Save points, and a comment on the written answer, as the formgrader does."""
    with Course.find(root).gradebook() as book:
        for name, score in points.items():
            grade = book.find_grade(name, "ps1", "ps1", student)
            grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            book.find_comment("why", "ps1", "ps1", student).manual_comment = comment
        book.db.commit()


def page_text(path):
    return " ".join(BeautifulSoup(path.read_bytes(), "html.parser").body.get_text(" ").split())
