"""`fda verify` on a one-exercise course, sound and then spoilt in one way at a time."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from fda_helpers.checks.cell_source import keys_in
from fda_helpers.cli import main
from fda_helpers.instructor.kernels import can_confine
from fda_helpers.instructor.kernels.launch import KernelFailure

ROOT = Path(__file__).parents[2]
SOURCE, RELEASE, ANSWERS = "source/ps/ps.ipynb", "release/ps/ps.ipynb", "answers/ps/ps.py"
RUBRIC = "One point for saying that a single wild value sets the range on its own."
AUTOTESTS = """
python3:
  setup: ""
  hash: ""
  dispatch: "type({{snippet}})"
  normalize: "str({{snippet}})"
  check: 'assert {{snippet}} == "{{value}}"'
  success: "pass"
  templates:
    default:
      - test: "{{snippet}}"
        fail: "wrong"
"""


def guide_blocks():
    """The author's guide is the fixture, so its example is proved to work."""
    guide = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
    blocks = guide.split("## Add an exercise")[1].split("```")[1:8:2]
    return ["\n".join(line[3:] for line in block.splitlines()[1:]).strip() for block in blocks]


def cell(make, source, name, **role):
    flags = {"grade": False, "solution": False, "locked": True, "task": False} | role
    return make(
        source, id=name, metadata={"nbgrader": flags | {"grade_id": name, "schema_version": 3}}
    )


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    prompt, answer, tests, answers = guide_blocks()
    question = f"Why?\n\n=== BEGIN MARK SCHEME ===\n{RUBRIC}\n=== END MARK SCHEME ==="
    cells = [
        cell(new_code_cell, "import numpy as np\nfrom fda_helpers import checking", "setup"),
        cell(new_markdown_cell, prompt, "ex14-prompt"),
        cell(new_code_cell, answer, "ex14", solution=True, locked=False),
        cell(new_code_cell, tests, "ex14-tests", grade=True, points=2),
        cell(new_markdown_cell, question, "why-prompt"),
        cell(new_markdown_cell, "So.", "why", solution=True, grade=True, locked=False, points=1),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    for place in (SOURCE, ANSWERS):
        (course / place).parent.mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), course / SOURCE)
    (course / ANSWERS).write_text(answers, encoding="utf-8")
    shutil.copy(ROOT / "assignments/nbgrader_config.py", course)
    assert main(["release", "--course", str(course)]) == 0
    return course


@pytest.fixture
def course(sound, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(sound, tmp_path / "course"))


def edit(place, old, new):
    text = Path(place).read_text(encoding="utf-8")
    assert old in text
    Path(place).write_text(text.replace(old, new), encoding="utf-8")


def test_the_guides_example_is_proved_and_releases_only_its_visible_key(course, capsys):
    assert main(["verify"]) == 0
    assert "1 exercise, 3 wrong and 1 other right" in capsys.readouterr().out
    (key,) = keys_in(nbformat.read(RELEASE, 4).cells[3].source)
    assert [message[:26] for message, _ in key.misconceptions] == ["That is the largest value."]


@pytest.mark.parametrize(
    ("place", "old", "new", "complaint"),
    [
        (SOURCE, "check.call(spread, [", "# check.call(spread, [", "is wrong, but passes"),
        (SOURCE, "- min(values)", "+ min(values)", "the reference solution fails"),
        (SOURCE, "Write `spread", "return max(values)-min(values) `", "the solution of ex14"),
        (SOURCE, "Why?", RUBRIC, "model answer or rubric of why-prompt"),
        (SOURCE, "Why?", "def spread(values): return np.ptp(values)", "the answer at ps.py"),
        (SOURCE, "HIDDEN TESTS", "hidden tests", "would show students the line"),
        (SOURCE, "The range", "The width", "release is missing or stale"),
        (ANSWERS, "return max(values)", "return min(values)", "does not draw its message"),
        (ANSWERS, "np.ptp(values)", "np.ptp(values[:2])", "is right, but loses points"),
        (ANSWERS, "return 8", "return 0", "should pass the visible tests"),
        (ANSWERS, "ex14 right", "ex14 wrong", "needs a right answer"),
    ],
)
def test_a_spoilt_course_fails(course, capsys, place, old, new, complaint):
    edit(place, old, new)
    assert main(["verify"]) == 1
    assert complaint in capsys.readouterr().out


def test_an_exercise_that_leans_on_another_fails(course, capsys):
    notebook = nbformat.read(SOURCE, 4)
    answer = "### BEGIN SOLUTION\nwidth = spread([1, 3])\n### END SOLUTION"
    tests = 'with checking(15) as check:\n    check.that(width == 2, "No.")'
    notebook.cells += [
        cell(new_code_cell, answer, "ex15", solution=True, locked=False),
        cell(new_code_cell, tests, "ex15-tests", grade=True, points=1),
    ]
    nbformat.write(notebook, SOURCE)
    assert main(["verify"]) == 1
    assert "ex15 relies on another exercise" in capsys.readouterr().out


def test_a_mutant_survives_until_it_is_caught_or_declared_equivalent(course, capsys):
    assert main(["mutate"]) == 0
    assert "3 mutants: 3 caught" in capsys.readouterr().out
    edit(
        SOURCE,
        "max(values) - min(values)",
        "abs(max(values) - min(values)) if len(values) < 9 else 0",
    )
    assert main(["mutate"]) == 1
    survivors = [line.split(": ")[1] for line in capsys.readouterr().out.splitlines()[1:]]
    assert "len(values) < 9 → len(values) <= 9" in survivors
    declared = "\n".join(["[ex14]", *(f'"{change}" = "Why."' for change in survivors)])
    Path(ANSWERS).with_suffix(".equivalent.toml").write_text(declared, encoding="utf-8")
    assert main(["mutate"]) == 0


def test_a_notebooks_path_stands_for_its_assignment(course, capsys):
    edit(SOURCE, "- min(values)", "+ min(values)")
    assert main(["verify", SOURCE]) == 1
    assert "ex14: the reference solution fails" in capsys.readouterr().out


def test_without_confinement_ordinary_kernels_are_used(course, monkeypatch):
    def unavailable(*_):
        raise KernelFailure("No namespaces here.")

    monkeypatch.setattr("fda_helpers.instructor.kernels.runner.ConfinedKernels", unavailable)
    monkeypatch.setattr(
        "fda_helpers.instructor.authoring.authored.can_confine", can_confine.__wrapped__
    )
    edit(SOURCE, "[1, 4, 9]", "[2, 4, 10]")
    edit(ANSWERS, "return max(values)", "return min(values)")
    assert main(["release"]) == 0
    (key,) = keys_in(nbformat.read(RELEASE, 4).cells[3].source)
    assert key.misconceptions and "[2, 4, 10]" in Path(RELEASE).read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_plain_course_is_run_with_its_header_autotests_and_earlier_answers(course, capsys):
    solution = "### BEGIN SOLUTION\n{}\n### END SOLUTION".format
    notebook = nbformat.read(SOURCE, 4)
    notebook.cells = [new_code_cell("BASE = 3")]
    nbformat.write(notebook, "source/header.ipynb")
    notebook.cells = [
        cell(new_code_cell, solution("a = 5 + 2"), "a", solution=True, locked=False),
        cell(new_code_cell, "### AUTOTEST a", "a-tests", grade=True, points=1),
        cell(new_code_cell, solution("b = a * BASE"), "b", solution=True, locked=False),
        cell(new_code_cell, "assert b == 21", "b-tests", grade=True, points=1),
    ]
    nbformat.write(notebook, SOURCE)
    shutil.rmtree("answers")
    Path("autotests.yml").write_text(AUTOTESTS, encoding="utf-8")
    edit(
        "nbgrader_config.py",
        "c.ClearMark",
        'c.IncludeHeaderFooter.header = "source/header.ipynb"\nc.ClearMark',
    )
    for command in ("release", "verify", "mutate"):
        assert main([command]) == 0, capsys.readouterr()


def test_a_leak_is_never_released(course, capsys):
    before = Path(RELEASE).read_bytes()
    Path("source/ps/notes.py").write_text("return max(values) - min(values)", encoding="utf-8")
    assert main(["release"]) == 1
    assert "notes.py would show students the solution of ex14" in capsys.readouterr().err
    assert Path(RELEASE).read_bytes() == before and not Path("release/ps/notes.py").exists()


def test_mistakes_get_one_sentence(course, capsys):
    assert main(["verify", "a99"]) == 1
    edit(ANSWERS, "ex14 right", "ex41 right")
    assert main(["verify"]) == 1
    edit(SOURCE, "### END SOLUTION", "")
    assert main(["verify"]) == 1
    no_such, misnamed, unclosed = capsys.readouterr().err.splitlines()
    assert "choose from ps" in no_such
    assert "no end solution statement" in unclosed
    assert "'ex41' is not one of the exercises" in misnamed
