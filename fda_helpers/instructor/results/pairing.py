"""Pair the rows of an LMS's gradebook with marks: by id, never by name."""

from collections import defaultdict
from pathlib import Path

from fda_helpers.errors import UserError
from fda_helpers.instructor.lms import Lms
from fda_helpers.instructor.lms.gradebooks import LmsGradebook, Row
from fda_helpers.instructor.results.marks import Mark, Marks


def pair(
    gradebook: LmsGradebook, marks: Marks, source: Path
) -> tuple[dict[Row, Mark], list[tuple[str, str]]]:
    """The pairs, and each student whose row is in doubt, with the reason."""
    by_id: dict[str, list[Row]] = defaultdict(list)
    by_any: dict[str, list[Row]] = defaultdict(list)
    for row in gradebook.rows:
        by_id[row.lms_id.casefold()].append(row)
        for key in {row.lms_id, row.email, *row.other_ids} - {""}:
            by_any[key.casefold()].append(row)
    unpaired = []
    claims: dict[str, list[Mark]] = defaultdict(list)
    for mark in marks.marks:
        receipt = mark.receipt
        if receipt and receipt.lms is not Lms.PLAIN:
            rows = by_id[receipt.lms_id.casefold()] if receipt.lms is gradebook.lms else []
        else:
            rows = [row for key in mark.ids for row in by_any[key.casefold()]]
        people = {row.lms_id for row in rows}
        if len(people) == 1:
            claims[people.pop()].append(mark)
        else:
            where = "fits more than one row of" if people else "has no row in"
            unpaired.append((mark.label, f"{where} {source.name}"))
    if not claims:
        raise UserError(
            f"No student of {marks.assignment} has an id that is in {source.name}. It must be "
            "from the same LMS, course and (in Moodle) assignment; after anonymous grading "
            "in Canvas, collect again once names are shown."
        )
    owners = {}
    for row in gradebook.rows:
        match claims.get(row.lms_id, []):
            case [mark]:
                owners[row] = mark
            case rivals:
                unpaired += [
                    (mark.label, f"shares the id {row.lms_id} with another submission")
                    for mark in rivals
                ]
    return owners, unpaired
