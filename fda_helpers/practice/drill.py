"""What a drill is: a function that makes up a question from random numbers."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from numpy.random import Generator

from fda_helpers.checks.views import View, plain
from fda_helpers.practice import drills


@dataclass(frozen=True)
class Question:
    """Its texts are Markdown without LaTeX, so that an exam prints anywhere."""

    text: str
    answer: Any
    working: str
    slips: Sequence[tuple[Any, str]]
    """The result of each likely slip, and what to say to someone who makes it."""
    decimals: int | None = 2
    """The rounding that is asked for; None for counts and labels, which must be exact."""
    by: View = plain
    given: Mapping[str, Any] = field(default_factory=dict)
    """The question's data, so that its answer can be checked by other means."""


Maker = Callable[[Generator], Question | None]
"""Returns None if its random numbers made a tie or a division by zero, and is called again."""


@dataclass(frozen=True)
class Drill:
    name: str
    lesson: int
    make: Maker


_REGISTERED: list[Drill] = []


def drill(name: str, *, lesson: int) -> Callable[[Maker], Maker]:
    def register(make: Maker) -> Maker:
        _REGISTERED.append(Drill(name, lesson, make))
        return make

    return register


def all_drills() -> dict[str, Drill]:
    """Every drill by its name, in the order of the lessons."""
    for module in pkgutil.iter_modules(drills.__path__, f"{drills.__name__}."):
        import_module(module.name)
    return {d.name: d for d in sorted(_REGISTERED, key=lambda d: (d.lesson, d.name))}
