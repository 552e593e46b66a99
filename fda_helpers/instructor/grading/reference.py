"""Try the instructor's own solutions first: if they fail here, so would every student's."""

from nbgrader.utils import is_solution

from fda_helpers.errors import UserError
from fda_helpers.instructor.grading.master import Master
from fda_helpers.instructor.grading.scoring import marks_of
from fda_helpers.instructor.grading.steps import Steps
from fda_helpers.instructor.kernels.files import supporting_files
from fda_helpers.instructor.kernels.runner import Runner
from fda_helpers.worksheet.exercises import grading


def try_solutions(
    masters: dict[str, Master], steps: Steps, runner: Runner, *, confined: bool, force: bool
) -> list[str]:
    """The tests that the solutions fail. Raises an error if this machine is to blame."""
    config = steps.course.config
    files = supporting_files(steps.course.folder("source", steps.assignment), config)
    solved = [master.solved() for master in masters.values()]

    def attempt(runner: Runner) -> tuple[list[str], list[str]]:
        failed, errors = [], []
        for name, run in zip(masters, runner.run(solved, files), strict=True):
            notebook = steps.apply(steps.before_scoring, run.notebook, ".", name)
            scores = marks_of(notebook).scores
            for cell in notebook.cells:
                outputs = cell.get("outputs", [])
                errors += [f"{o.ename}: {o.evalue}"[:200] for o in outputs if "ename" in o]
                role = grading(cell)
                if role.get("points") and role.get("grade") and not is_solution(cell):
                    failed += [role["grade_id"]] if scores[role["grade_id"]].points == 0 else []
        return failed, errors

    failed, errors = attempt(runner)
    if not failed or force:
        return failed
    cause = f"Your own solutions fail {', '.join(failed)}" + "".join(f" ({e})" for e in errors[:1])
    if confined:
        with Runner(solved, files, config, confined=False) as ordinary:
            if set(failed) - set(attempt(ordinary)[0]):
                raise UserError(
                    f"{cause} when they are confined, so nothing was graded: put the data that "
                    "they need beside the notebook, allow it with c.Grading.readable or "
                    "c.Grading.environment, or pass --force to grade regardless."
                )
    if any(error.startswith("ModuleNotFoundError") for error in errors):
        raise UserError(
            f"{cause}, so nothing was graded: install what is missing, or pass --force to "
            "grade regardless."
        )
    return failed
