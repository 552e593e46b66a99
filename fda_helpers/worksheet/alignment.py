"""Find which of a student's cells stands for each of the instructor's.

Every kind of damage is met in one way. Each pairing of a cell with a slot gets a weight for
its evidence (label, cell id, text, or merely its kind), and the heaviest set of pairings
that keeps both notebooks' order wins. Slots still empty then take cells that were moved.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from nbformat import NotebookNode

from fda_helpers.worksheet.exercises import grading
from fda_helpers.worksheet.recognition import SAME_CELL, gist, overlap, words

CERTAIN = 100


class Role(Enum):
    ANSWER = "answer"
    TEST = "test"
    LOCKED = "read-only cell"
    OPEN = "cell"


@dataclass
class Slot:
    """One of the instructor's cells."""

    master: NotebookNode
    released: NotebookNode
    role: Role = field(init=False)
    name: str | None = field(init=False)
    gists: set[str] = field(init=False)

    def __post_init__(self) -> None:
        given = grading(self.master)
        self.role = Role.OPEN
        if given.get("solution"):
            self.role = Role.ANSWER
        elif given.get("grade"):
            self.role = Role.TEST
        elif given.get("locked") or given.get("task"):
            self.role = Role.LOCKED
        self.name = given.get("grade_id")
        self.gists = {gist(self.master.source), gist(self.released.source)}

    @property
    def editable(self) -> bool:
        return self.role in (Role.ANSWER, Role.OPEN)

    def untouched(self, cell: NotebookNode) -> bool:
        return gist(cell.source) in self.gists


@dataclass
class Alignment:
    """Slots and cells are given by their positions."""

    found: dict[int, int]
    """The cell for each slot that has one."""
    moved: set[int]
    """Slots whose cell was out of order."""
    copies: dict[int, int]
    """The slot of each further cell that is surely a copy of one."""


Pairing = tuple[int, int, float]
"""A cell, a slot, and the weight of the evidence that they belong together."""


def align(cells: list[NotebookNode], slots: list[Slot]) -> Alignment:
    sure, by_id = _identified(cells, slots)
    certain = list(_without_blank_copies(sure, cells, slots))
    guessed = list(_guessed(cells, slots, sure, by_id))
    found = _heaviest_chain(certain + guessed, len(slots))
    in_order = set(found)
    taken = set(found.values())

    def take(cell: int, slot: int) -> None:
        if slot not in found and cell not in taken:
            found[slot] = cell
            taken.add(cell)

    for cell, slot, _ in sorted(certain, key=lambda p: (p[2], p[0]), reverse=True):
        take(cell, slot)
    # An unlabelled answer that moved along with its prompt or its test.
    for cell, slot, _ in guessed:
        if slots[slot].role is Role.ANSWER and (
            found.get(slot - 1) == cell - 1 or found.get(slot + 1) == cell + 1
        ):
            take(cell, slot)
    copies = {cell: slot for cell, slot, _ in sure if cell not in taken}
    return Alignment(found, set(found) - in_order, copies)


def _identified(cells: list[NotebookNode], slots: list[Slot]) -> tuple[list[Pairing], bool]:
    """Pairings by label, cell id or unchanged text; and whether cell ids can be relied on."""
    named = {slot.name: at for at, slot in enumerate(slots) if slot.name}
    ids = {slot.master.id: at for at, slot in enumerate(slots) if "id" in slot.master}
    texts = defaultdict(list)
    for at, slot in enumerate(slots):
        # Stubs are all alike, and so tell nothing.
        for text in slot.gists - {""} if slot.role is not Role.ANSWER else ():
            texts[text].append(at)
    labels = [named.get(grading(cell).get("grade_id", "")) for cell in cells]
    matches = [
        texts.get(gist(cell.source), []) if label is None else [label]
        for cell, label in zip(cells, labels, strict=True)
    ]
    # Some tools number cells afresh, so ids count only if other evidence bears them out.
    borne_out = [
        ids[cell.id] in match
        for cell, match in zip(cells, matches, strict=True)
        if match and cell.get("id") in ids
    ]
    by_id = bool(borne_out) and all(borne_out)
    pairings = []
    for at, (cell, match) in enumerate(zip(cells, matches, strict=True)):
        for place in [ids[cell.id]] if by_id and cell.get("id") in ids else match:
            slot = slots[place]
            intact = slot.role is not Role.ANSWER and slot.untouched(cell)
            pairings.append((at, place, CERTAIN + 1.0 * intact))
    return pairings, by_id


def _without_blank_copies(
    pairings: list[Pairing], cells: list[NotebookNode], slots: list[Slot]
) -> Iterator[Pairing]:
    def blank(cell: int, slot: int) -> bool:
        return slots[slot].untouched(cells[cell]) or not cells[cell].source.strip()

    answered = {s for c, s, _ in pairings if slots[s].role is Role.ANSWER and not blank(c, s)}
    return (p for p in pairings if p[1] not in answered or not blank(p[0], p[1]))


def _guessed(
    cells: list[NotebookNode], slots: list[Slot], sure: list[Pairing], by_id: bool
) -> Iterator[Pairing]:
    """Pairings for the slots that nothing certainly fills."""
    vacant = set(range(len(slots))) - {slot for _, slot, _ in sure}
    # A second cell with an answer's label may be standing in for another answer.
    first = {slot: cell for cell, slot, _ in reversed(sure)}
    spoken_for = {c for c, s, _ in sure if slots[s].role is not Role.ANSWER or first[s] == c}
    free = {at: words(c.source) for at, c in enumerate(cells) if vacant and at not in spoken_for}
    for place in sorted(vacant):
        slot = slots[place]
        expected = words(slot.released.source)
        for at, its_words in free.items():
            alike = overlap(its_words, expected)
            same_kind = cells[at].cell_type == slot.master.cell_type
            if slot.role is Role.ANSWER:
                written = bool(its_words) and not slot.untouched(cells[at])
                yield at, place, 0.1 + same_kind * (4 + 2 * written + alike)
            elif same_kind and alike >= SAME_CELL:
                yield at, place, 2 + alike
            elif same_kind and slot.role is Role.OPEN and not by_id:
                yield at, place, 0.5 + alike


def _heaviest_chain(pairings: list[Pairing], slots: int) -> dict[int, int]:
    """Weighted longest common subsequence. Of equals, the later cell wins: it ran last."""
    by_cell = defaultdict(list)
    for cell, slot, weight in pairings:
        by_cell[cell].append((slot, weight))
    # best[s] is the heaviest chain so far in slots before s, as (weight, slot, cell, rest).
    best: list[tuple] = [(0.0,)] * (slots + 1)
    for cell in sorted(by_cell):
        for slot, weight in sorted(by_cell[cell], reverse=True):
            chain = (best[slot][0] + weight, slot, cell, best[slot])
            for later in range(slot + 1, slots + 1):
                if best[later][0] > chain[0] + 1e-9:
                    break
                best[later] = chain
    found, chain = {}, best[slots]
    while len(chain) > 1:
        _, slot, cell, chain = chain
        found[slot] = cell
    return found
