"""Endless by-hand questions, each with a check and its full working."""

from fda_helpers.practice.exam import mock_exam
from fda_helpers.practice.problem import list_drills, practice

__all__ = ["list_drills", "mock_exam", "practice"]
