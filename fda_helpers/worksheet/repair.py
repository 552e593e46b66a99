"""Rebuild a notebook from the instructor's cells, order and metadata, and the student's work."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass

from nbformat import NotebookNode

from fda_helpers.worksheet.alignment import Alignment, Role, Slot, align
from fda_helpers.worksheet.exercises import grading
from fda_helpers.worksheet.reading import new_cell
from fda_helpers.worksheet.recognition import gist

SKIP_TAG = "skip-execution"
SETTING = (Role.LOCKED, Role.OPEN)


@dataclass(frozen=True)
class Repaired:
    notebook: NotebookNode
    repairs: list[str]
    """A clause for each, such as "restored the missing test ex3-tests"."""


def repair(
    submitted: NotebookNode, master: NotebookNode, released: NotebookNode | None = None
) -> Repaired:
    """`released` is the master as students got it, cell for cell, if that differs."""
    given = zip(master.cells, (released or master).cells, strict=True)
    slots = [Slot(*pair) for pair in given]
    cells = list(submitted.cells)
    alignment = align(cells, slots)
    repairs = []
    if any(slot.name for slot in slots) and not any(map(grading, cells)):
        repairs.append("found the answers without their metadata")
    labelled = not repairs
    repairs += _recover_answers(cells, slots, alignment)
    repairs += [
        f"dealt with a second copy of {_title(slots[place])}"
        for place in sorted(set(alignment.copies.values()))
        if slots[place].name
    ]

    before = _added_cells(cells, slots, alignment)
    rebuilt = []
    for place, slot in enumerate(slots):
        theirs = cells[alignment.found[place]] if place in alignment.found else None
        rebuilt += [*before[place], _filled(slot, theirs)]
        if place in alignment.moved:
            repairs.append(f"put {_title(slot)} back in its place")
        repairs += _faults(slot, theirs, labelled)
    rebuilt += before[len(slots)]

    ids = {cell.get("id") for cell in rebuilt}
    unused = (name for n in range(2 * len(rebuilt)) if (name := f"added-{n}") not in ids)
    for cell in rebuilt:
        cell.id = cell.get("id") or next(unused)
    metadata = deepcopy(master.metadata)
    notebook = NotebookNode(cells=rebuilt, metadata=metadata, nbformat=4, nbformat_minor=5)
    return Repaired(notebook, list(dict.fromkeys(repairs)))


def _title(slot: Slot) -> str:
    return f"{slot.role.value} {slot.name}" if slot.name else "one of the given cells"


def _filled(slot: Slot, theirs: NotebookNode | None) -> NotebookNode:
    work = theirs if theirs is not None and slot.editable else slot.master
    # Only an unlocked cell may change its kind: that is one way to switch it off.
    kind = (work if slot.role is Role.OPEN else slot.master).cell_type
    blank = slot.role is Role.ANSWER and work.source.strip() == slot.released.source.strip()
    cell = new_cell(kind, (slot.master if blank else work).source, **slot.master.metadata)
    if "id" in slot.master:
        cell.id = slot.master.id
    if kind == "markdown" and work.get("attachments"):
        cell.attachments = work.attachments
    return cell


def _faults(slot: Slot, theirs: NotebookNode | None, labelled: bool) -> list[str]:
    title = _title(slot)
    if theirs is None:
        if slot.role is Role.ANSWER:
            return [f"found no {title}, and left it blank"]
        matters = slot.name or (slot.master.cell_type == "code" and any(slot.gists))
        return [f"restored {title}, which was missing"] if matters else []
    if slot.role is Role.OPEN:
        return []
    tags = set(theirs.metadata.get("tags", [])) - set(slot.master.metadata.get("tags", []))
    faults = {
        f"restored {title}, which differed": not slot.editable and not slot.untouched(theirs),
        f"made {title} a {slot.master.cell_type} cell again": (
            theirs.cell_type != slot.master.cell_type
        ),
        f"ran {title} despite its {SKIP_TAG} tag": SKIP_TAG in tags,
        f"found {title} without its metadata": (
            labelled and grading(theirs).get("grade_id") != slot.name
        ),
    }
    return [fault for fault, present in faults.items() if present]


def _recover_answers(
    cells: list[NotebookNode], slots: list[Slot], alignment: Alignment
) -> list[str]:
    """Look next door for answers that are missing or blank. Changes the first and last."""
    found, repairs = alignment.found, []
    for place, slot in enumerate(slots):
        if slot.role is not Role.ANSWER:
            continue
        if place not in found:
            for beside in (place + 1, place - 1):
                if beside in found and (rest := _surplus(cells[found[beside]], slots[beside])):
                    cells[found[beside]] = slots[beside].released
                    found[place] = len(cells)
                    cells.append(new_cell(slot.master.cell_type, rest, **slot.master.metadata))
                    repairs.append(f"took {_title(slot)} out of the cell it was merged with")
                    break
        elif grading(slot.master).get("grade"):
            # A blank would get no marks and no marker, though the answer is just below.
            own, below = cells[found[place]], found[place] + 1
            if (
                (slot.untouched(own) or not own.source.strip())
                and below < len(cells)
                and below not in {*found.values(), *alignment.copies}
                and cells[below].source.strip()
            ):
                moved = {"metadata": own.metadata, "cell_type": own.cell_type}
                cells[found[place]] = NotebookNode(cells[below], **moved)
                if cells[below].cell_type == own.cell_type:
                    cells[below] = new_cell("markdown", "")
                repairs.append(f"took {_title(slot)} from the cell below it")
    return repairs


def _surplus(cell: NotebookNode, slot: Slot) -> str:
    """What has been typed into, or merged with, a cell that is not the student's to edit."""
    given = slot.released.source.strip()
    if slot.editable or not given or given not in cell.source:
        return ""
    return cell.source.replace(given, "", 1).strip()


def _added_cells(
    cells: list[NotebookNode], slots: list[Slot], alignment: Alignment
) -> dict[int, list[NotebookNode]]:
    """The student's further cells, by the slot that they go before."""
    # Added cells keep company with cells that are in order, and with the student's own.
    anchors = {
        cell: place
        for place, cell in alignment.found.items()
        if slots[place].editable or place not in alignment.moved
    }
    in_place = alignment.found.keys() - alignment.moved
    used = set(alignment.found.values())
    before: dict[int, list[NotebookNode]] = defaultdict(list)
    waiting: list[NotebookNode] = []
    gap = 0
    for at, cell in enumerate(cells):
        if at in anchors:
            place = anchors[at]
            # A restored cell comes first, in case it loads what the added cells use.
            while gap < place and gap not in in_place and slots[gap].role in SETTING:
                gap += 1
            # A helper follows its answer back up the notebook.
            before[min(gap, place) if slots[place].role is Role.ANSWER else gap] += waiting
            gap, waiting = place + 1, []
        elif at not in used and not _is_clutter(cell, slots, alignment.copies.get(at)):
            waiting.append(_added(cell))
    before[gap] += waiting
    return before


def _is_clutter(cell: NotebookNode, slots: list[Slot], copy_of: int | None) -> bool:
    """Whether it is empty, or only repeats a test, a stub or some prose."""
    if copy_of is None:
        return not gist(cell.source) and cell.cell_type != "code"
    slot = slots[copy_of]
    return slot.untouched(cell) and not (slot.role in SETTING and cell.cell_type == "code")


def _added(cell: NotebookNode) -> NotebookNode:
    added = new_cell(cell.cell_type, cell.source)
    if SKIP_TAG in cell.metadata.get("tags", []):
        added.metadata.tags = [SKIP_TAG]
    if cell.get("attachments"):
        added.attachments = cell.attachments
    return added
