"""Write to nbgrader's gradebook, one whole submission to a transaction.

Submissions go through its tables and not its objects, each of which works out a dozen totals
whenever it is loaded, and commits at every step.
"""

import json
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from nbformat import NotebookNode
from nbgrader import api
from nbgrader.utils import is_grade, is_locked, is_solution, is_task
from sqlalchemy import Table, bindparam, delete, func, insert, or_, select, update

from fda_helpers.errors import UserError
from fda_helpers.instructor.grading.scoring import Marks
from fda_helpers.worksheet.exercises import grading

ASSIGNMENTS, STUDENTS = api.Assignment.__table__, api.Student.__table__
SUBMISSIONS, NOTEBOOKS = api.SubmittedAssignment.__table__, api.SubmittedNotebook.__table__
GRADES, COMMENTS = api.Grade.__table__, api.Comment.__table__


def students_with_marks(book: api.Gradebook, assignment: str) -> set[str]:
    query = select(SUBMISSIONS.c.student_id).join(ASSIGNMENTS)
    return set(book.db.scalars(query.where(ASSIGNMENTS.c.name == assignment)))


class Ledger:
    """One assignment in the gradebook, which is first brought into line with the source."""

    def __init__(
        self,
        book: api.Gradebook,
        assignment: str,
        notebooks: Mapping[str, NotebookNode],
        *,
        discard_marks: bool,
    ) -> None:
        self.db, self.discard_marks = book.db, discard_marks
        entry = book.update_or_create_assignment(assignment)
        self.assignment_id = entry.id
        known = {notebook.name: notebook for notebook in entry.notebooks}
        for name, notebook in known.items():
            if name not in notebooks:
                self._define_cells(notebook, [])
                self.db.execute(delete(NOTEBOOKS).where(NOTEBOOKS.c.notebook_id == notebook.id))
                self.db.delete(notebook)
        self.ids = {}
        """For each notebook: its id, and the ids of its cells that take grades and comments."""
        for name, master in notebooks.items():
            notebook = known.get(name) or api.Notebook(name=name, assignment=entry)
            notebook.kernelspec = json.dumps(master.metadata.get("kernelspec", {}))
            self.db.add(notebook)
            self._define_cells(notebook, master.cells)
            tasks = notebook.task_cells
            self.ids[name] = (
                notebook.id,
                {cell.name: cell.id for cell in [*notebook.grade_cells, *tasks]},
                {cell.name: cell.id for cell in [*notebook.solution_cells, *tasks]},
            )
        self.db.commit()

    def _define_cells(self, notebook: api.Notebook, cells: list[NotebookNode]) -> None:
        wanted: dict[tuple[type, str], dict[str, Any]] = {}
        for cell in cells:
            role = grading(cell)
            name, kind = role.get("grade_id", ""), {"cell_type": cell.cell_type}
            if is_grade(cell) or is_task(cell):
                table = api.TaskCell if is_task(cell) else api.GradeCell
                wanted[table, name] = {"max_score": float(role["points"]), **kind}
            if is_solution(cell):
                wanted[api.SolutionCell, name] = {}
            if is_grade(cell) or is_task(cell) or is_solution(cell) or is_locked(cell):
                text = {"source": cell.source, "checksum": role.get("checksum")}
                wanted[api.SourceCell, name] = {"locked": is_locked(cell), **text, **kind}
        rows = [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells]
        present = {(type(row), row.name): row for row in [*rows, *notebook.source_cells]}
        for key in present.keys() - wanted.keys():
            self._remove(present[key])
        for (table, name), columns in wanted.items():
            row = present.get((table, name)) or table(name=name, notebook=notebook)
            for column, value in columns.items():
                setattr(row, column, value)
            self.db.add(row)
        self.db.flush()
        self.db.expire(notebook)

    def _remove(self, cell: Any) -> None:
        by_hand = {
            GRADES: or_(GRADES.c.manual_score.is_not(None), GRADES.c.extra_credit != 0),
            COMMENTS: COMMENTS.c.manual_comment != "",
        }
        for table, entered in by_hand.items():
            its = table.c.cell_id == cell.id
            count = self.db.scalar(select(func.count()).where(its, entered))
            if count and not self.discard_marks:
                raise UserError(
                    f"Cell {cell.name} is no longer in {cell.notebook.name}.ipynb as it was, "
                    f"but it has manual marks or comments ({count}): put it back, or pass "
                    "--discard-marks."
                )
            self.db.execute(delete(table).where(its))
        self.db.delete(cell)

    def knows(self, student: str) -> bool:
        return self.db.scalar(select(STUDENTS.c.id).where(STUDENTS.c.id == student)) is not None

    def enter(
        self,
        student: str,
        timestamp: datetime | None,
        marks: Mapping[str, Marks],
        changed: Mapping[str, Collection[str]],
    ) -> None:
        """`changed` has each notebook's cells whose manual marks would need another look."""
        self._row(STUDENTS, id=student)
        submission = self._row(SUBMISSIONS, assignment_id=self.assignment_id, student_id=student)
        if timestamp:
            its = SUBMISSIONS.c.id == submission
            self.db.execute(update(SUBMISSIONS).where(its).values(timestamp=timestamp))
        for name, (notebook_id, graded, commented) in self.ids.items():
            notebook = self._row(NOTEBOOKS, notebook_id=notebook_id, assignment_id=submission)
            its = NOTEBOOKS.c.id == notebook
            # Writing first takes SQLite's lock, so no marker can get between read and write.
            self.db.execute(update(NOTEBOOKS).where(its).values(late_submission_penalty=None))
            old = self._rows(GRADES, notebook, graded.values())
            grades = {}
            for cell, score in marks[name].scores.items():
                was = old.get(graded[cell])
                flagged = score.points is None or score.doubtful
                if was and was.manual_score is not None:
                    altered = cell in changed[name] or was.auto_score != score.points
                    flagged = was.needs_manual_grade or altered
                grades[graded[cell]] = {"auto_score": score.points, "needs_manual_grade": flagged}
            self._write(GRADES, notebook, grades, old)
            comments = {commented[c]: {"auto_comment": t} for c, t in marks[name].comments.items()}
            self._write(COMMENTS, notebook, comments, self._rows(COMMENTS, notebook, comments))
        self.db.commit()

    def _row(self, table: Table, **key: str) -> str:
        """The id of the row with these values, which is made if need be."""
        found = self.db.scalar(select(table.c.id).filter_by(**key))
        return found or self.db.execute(insert(table), key).inserted_primary_key[0]

    def _rows(self, table: Table, notebook: str, cells: Collection[str]) -> dict[str, Any]:
        # Naming the cells lets the database use its index, which starts with them.
        query = select(table).where(table.c.cell_id.in_(cells), table.c.notebook_id == notebook)
        return {row.cell_id: row for row in self.db.execute(query)}

    def _write(
        self, table: Table, notebook: str, values: dict[str, dict], old: dict[str, Any]
    ) -> None:
        changes = [{"row": old[c].id, **v} for c, v in values.items() if c in old]
        fresh = [
            {"cell_id": c, "notebook_id": notebook, **v} for c, v in values.items() if c not in old
        ]
        if changes:
            self.db.execute(update(table).where(table.c.id == bindparam("row")), changes)
        if fresh:
            self.db.execute(insert(table), fresh)
