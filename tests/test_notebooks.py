"""What every lesson and assignment must have, read from the stored notebooks."""

import re
from pathlib import Path

import nbformat
import pytest

from fda_helpers.practice.drill import all_drills
from fda_helpers.worksheet.exercises import exercises, try_its

ROOT = Path(__file__).parents[1]
PAGES = sorted(ROOT.glob("notebooks/*.ipynb"))
LESSONS = [path for path in PAGES if re.match(r"(?!00)\d\d-", path.name)]
SOURCES = sorted(ROOT.glob("assignments/source/*/*.ipynb"))
DOCS = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, 4)


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def figures(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output for output in outputs if "image/png" in output.get("data", {})]


@each(PAGES + SOURCES)
def test_nbval_compares_every_cell_and_every_figure_is_described(path):
    notebook = read(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    exemptions = re.compile("nbval|raises-exception", re.IGNORECASE)
    assert not any(exemptions.search(f"{cell.source} {cell.metadata}") for cell in code)
    assert all(figure.metadata["image/png"]["alt"] for figure in figures(notebook))


@each(PAGES + SOURCES + DOCS)
def test_links_lead_somewhere(path):
    for link in re.findall(r"\]\((?!https?:|#)([^)#\s]+\.\w+)", prose(path)):
        assert (path.parent / link).exists(), link


@each(LESSONS)
def test_a_lesson_has_figures_exercises_and_names_its_drills(path):
    notebook, number = read(path), int(path.name[:2])
    assert len(figures(notebook)) >= 4
    titles = [exercise.title.split(":")[0] for exercise in try_its(notebook)]
    assert titles == [f"Try it {number}.{n + 1}" for n in range(max(len(titles), 4))]
    drills = [drill.name for drill in all_drills().values() if drill.lesson == number]
    assert drills and all(f'"{name}"' in prose(path) for name in drills)


@each(SOURCES)
def test_an_assignment_states_its_points_and_cites_real_sections(path):
    listed, text = exercises(read(path)), prose(path)
    assert sum(bool(exercise.tests) for exercise in listed) >= 10
    assert sum(exercise.manual for exercise in listed) == text.count("BEGIN MARK SCHEME") > 0
    assert f"{sum(exercise.points for exercise in listed):g} points" in read(path).cells[0].source
    for exercise in listed:
        assert f"{exercise.title} ({exercise.points:g} point" in text
        cited = [p for p in PAGES if p.name[:2] in ["00", *re.findall(r"\d\d", exercise.lesson)]]
        headings = re.findall(r"(?m)^#+ (.*)", "\n".join(map(prose, cited)))
        assert len(cited) > 1
        assert set(re.findall(r'"(.+?)"', exercise.lesson)) <= set(headings)
