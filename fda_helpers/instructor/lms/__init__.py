"""The files that Canvas, Moodle and Blackboard hand out and take back."""

from enum import StrEnum


class Lms(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    PLAIN = "plain"
    """No LMS: a folder, a zip or a notebook for each student."""
