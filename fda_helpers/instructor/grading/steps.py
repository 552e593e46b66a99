"""The parts of `nbgrader autograde` that a course can add to or configure."""

from pathlib import Path

from nbformat import NotebookNode
from nbgrader import preprocessors as stock
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import LateSubmissionPlugin

from fda_helpers.instructor.course import Course
from fda_helpers.instructor.grading.master import step_classes

# Repairing a notebook does the work of these.
REPLACED = (
    stock.ClearOutput,
    stock.DeduplicateIds,
    stock.OverwriteKernelspec,
    stock.OverwriteCells,
    stock.CheckCellMetadata,
)


class Steps:
    """The course's preprocessors, sorted by when they run."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.course, self.assignment = course, assignment
        self.before_running: list[type] = []
        self.before_scoring: list[type] = []
        self.after_scoring: list[type] = []
        self.after_saving: list[type] = []
        with course.as_nbgrader():
            directory = CourseDirectory(config=course.config, assignment_id=assignment)
            self.converter = Autograde(directory, config=course.config)
            stage = self.before_running
            listed = self.converter.sanitize_preprocessors + self.converter.autograde_preprocessors
            for step in step_classes(listed):
                if issubclass(step, stock.Execute):
                    stage = self.before_scoring
                elif issubclass(step, stock.SaveAutoGrades):
                    stage = self.after_saving
                elif step not in REPLACED and self._has_work(step):
                    # Cutting output short could cut off a test's failure.
                    (self.after_scoring if step is stock.LimitOutput else stage).append(step)

    def _has_work(self, step: type) -> bool:
        instance = step(parent=self.converter)
        if step is stock.AssignLatePenalties:
            plugin = instance.plugin_class(parent=instance)
            if type(plugin) is LateSubmissionPlugin and plugin.penalty_method == "none":
                return False
        return instance.enabled

    def apply(
        self, stage: list[type], notebook: NotebookNode, student: str, name: str
    ) -> NotebookNode:
        folder = self.course.folder("autograded", self.assignment, student)
        resources = self.course.resources(self.assignment, student, name, folder)
        for step in stage:
            notebook, resources = step(parent=self.converter)(notebook, resources)
        return notebook

    def hook(self, when: str, submitted: Path) -> None:
        """Call the course's "pre" or "post" convert hook, if it has one."""
        if getattr(self.converter, f"{when}_convert_hook"):
            self.converter.notebooks = sorted(map(str, submitted.glob("*.ipynb")))
            getattr(self.converter, f"run_{when}_convert_hook")()
