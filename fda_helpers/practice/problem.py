"""Set a question, judge an answer to it and show its working."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from itertools import groupby
from secrets import randbelow
from typing import Any

import numpy as np

from fda_helpers.checks import card
from fda_helpers.checks.compare import first_difference
from fda_helpers.checks.result import Fault, Result, Verdict
from fda_helpers.checks.views import Plain, plain
from fda_helpers.practice.drill import Drill, Question, all_drills
from fda_helpers.practice.writing import text
from fda_helpers.prose import Prose

MOST_DRAWS = 1000
EXACT = 1e-6
BLANK = "Put your answer in place of the `...`. A fraction such as `3 / 8` is welcome."
UNEXPLAINED = "Try again, or compare your steps with `.working()`."


def practice(name: str, seed: int | None = None) -> "Problem":
    """A fresh problem of this kind. The same seed gives the same problem again."""
    drill = _find(name)
    if seed is None:
        seed = randbelow(100_000)
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"seed must be a whole number of at least 0, not {seed!r}.")
    rng = np.random.default_rng(seed)
    for _ in range(MOST_DRAWS):
        question = drill.make(rng)
        if question and (problem := Problem(drill.name, seed, question)).slips():
            return problem
    raise RuntimeError(f"The drill {name!r} made no question on which a slip would show.")


def list_drills() -> Prose:
    """The names that `practice` takes, lesson by lesson."""
    rows = [
        f"| {lesson:02} | {', '.join(f'`{drill.name}`' for drill in drills)} |"
        for lesson, drills in groupby(all_drills().values(), lambda drill: drill.lesson)
    ]
    return Prose("\n".join(["| Lesson | Drills |", "|:--|:--|", *rows]))


@dataclass(frozen=True, repr=False)
class Problem:
    name: str
    seed: int
    question: Question

    def check(self, answer: Any = ...) -> None:
        """Say whether the answer is right and, if it shows a known slip, which."""
        card.show(self.judge(answer))

    def working(self) -> Prose:
        """The worked solution."""
        answer = _written(plain(self.question.answer), self.question.decimals or 0)
        return Prose(f"{self.question.working.strip()}\n\n**Answer: {answer}**")

    def wording(self) -> str:
        places = self.question.decimals
        rounding = f"\n\n*Round to {places} decimal place{'s' * (places != 1)}.*" if places else ""
        return self.question.text.strip() + rounding

    def judge(self, answer: Any) -> Result:
        title = self.name[0].upper() + self.name[1:]
        try:
            got = self._meaning(answer)
        except Fault as fault:
            blank = fault.verdict == Verdict.NOT_ATTEMPTED
            return Result(title, fault.verdict, BLANK if blank else fault.diagnosis)
        difference = first_difference(got, self._meaning(self.question.answer), self._tolerance)
        if difference is None:
            return Result(title, Verdict.RIGHT)
        for slip, message in self.slips():
            if first_difference(got, self._meaning(slip), self._tolerance) is None:
                return Result(title, Verdict.MISCONCEPTION, message)
        if difference.form:
            return Result(title, Verdict.WRONG_FORM, difference.form)
        return Result(title, Verdict.WRONG, UNEXPLAINED)

    def slips(self) -> list[tuple[Any, str]]:
        """The slips that these numbers tell apart from the answer, and from one another."""
        kept, taken = [], [self._meaning(self.question.answer)]
        for slip, message in self.question.slips:
            value = self._meaning(slip)
            apart = all(first_difference(value, other, 2 * self._tolerance) for other in taken)
            if apart and all(map(np.isfinite, _numbers(value))):
                kept.append((slip, message))
                taken.append(value)
        return kept

    @property
    def _tolerance(self) -> float:
        """One in the last place, which forgives rounding along the way."""
        decimals = self.question.decimals
        return EXACT if decimals is None else 10**-decimals + EXACT

    def _meaning(self, answer: Any) -> Plain:
        return self.question.by(_as_typed(plain(answer)))

    def __repr__(self) -> str:
        return f"**{self.name}** (seed {self.seed})\n\n{self.wording()}"

    def _repr_markdown_(self) -> str:
        return Prose(repr(self))._repr_markdown_()


def _find(name: str) -> Drill:
    def spelling(words: str) -> str:
        return "".join(filter(str.isalnum, str(words).casefold()))

    drills = {spelling(key): drill for key, drill in all_drills().items()}
    if spelling(name) in drills:
        return drills[spelling(name)]
    near = [key for key in drills if spelling(name) in key] or get_close_matches(
        spelling(name), drills
    )
    guess = f" Did you mean {' or '.join(repr(drills[k].name) for k in near[:3])}?" if near else ""
    raise ValueError(f"There is no drill called {name!r}.{guess} list_drills() names them all.")


def _as_typed(value: Plain) -> Plain:
    """Text in any letter case is the same text, and "3/8" is a number."""
    if isinstance(value, list):
        return [_as_typed(item) for item in value]
    if isinstance(value, dict):
        return {_as_typed(key): _as_typed(item) for key, item in value.items()}
    if not isinstance(value, str):
        return value
    with suppress(ValueError, ZeroDivisionError):
        return float(Fraction(value.replace(" ", "").replace("−", "-")))
    return value.strip().casefold()


def _numbers(value: Plain) -> Iterator[float]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers(item)
    elif isinstance(value, float):
        yield value


def _written(value: Plain, decimals: int, inside: bool = False) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_written(item, decimals, True)}" for key, item in value.items())
    if isinstance(value, list):
        items = ", ".join(_written(item, decimals, True) for item in value)
        return f"[{items}]" if inside else items or "none"
    return text(value, decimals or 6)
