"""Tell by content alone whether a cell, or a notebook, is a copy of another."""

import re

from nbformat import NotebookNode

from fda_helpers.worksheet.exercises import grading

ENOUGH_IN_COMMON = 0.3
SAME_CELL = 0.6
_LAYOUT = str.maketrans("", "", " \t\r\n\xa0'\"")


def gist(text: str) -> str:
    """Text without what editors and formatters change."""
    return text.translate(_LAYOUT)


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text[:100_000]))


def overlap(one: set[str], other: set[str]) -> float:
    common = len(one & other)
    return common / (len(one) + len(other) - common) if common else 0


def likeness(submitted: NotebookNode, released: NotebookNode) -> float:
    """The share of the instructor's lines that the submitted notebook has, or once had."""
    given = [cell for cell in released.cells if not grading(cell).get("solution")]
    checksums = {grading(cell).get("checksum") for cell in submitted.cells} - {None}
    once_had = [cell for cell in given if grading(cell).get("checksum") in checksums]
    expected = _lines(given)
    return len(expected & _lines([*submitted.cells, *once_had])) / max(len(expected), 1)


def resembles(submitted: NotebookNode, released: NotebookNode) -> bool:
    """Whether one is a copy of the other. Ids alone do not tell: most assignments have an ex1."""
    if likeness(submitted, released) >= ENOUGH_IN_COMMON:
        return True
    # Perhaps all but the answers was deleted: then nothing in it says otherwise.
    ours = {grading(cell).get("grade_id"): cell for cell in released.cells if grading(cell)}
    labelled = [cell for cell in submitted.cells if grading(cell)]
    return bool(labelled) and all(
        (twin := ours.get(grading(cell)["grade_id"]))
        and (
            grading(twin).get("solution")
            or overlap(words(cell.source), words(twin.source)) >= SAME_CELL
        )
        for cell in labelled
    )


def _lines(cells: list[NotebookNode]) -> set[str]:
    return {gist(line) for cell in cells for line in cell.source.splitlines()} - {""}
