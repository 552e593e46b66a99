"""Markdown that a notebook renders, and that reads well as plain text too."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prose:
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text.replace("$", r"\\$")  # Jupyter reads a bare $ as mathematics
