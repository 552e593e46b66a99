"""A mock exam drawn from the drills, to sit in a notebook or on paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from secrets import randbelow

import mistune
import numpy as np

from fda_helpers.methods.inputs import require_count
from fda_helpers.practice.drill import all_drills
from fda_helpers.practice.problem import Problem, practice
from fda_helpers.prose import Prose

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<style>
body {{ font: 11pt/1.45 Georgia, serif; max-width: 44em; margin: 2em auto; padding: 0 1em }}
section {{ break-inside: avoid; padding-bottom: {room} }}
h3 {{ border-top: 1px solid #999; padding-top: 0.6em }}
table {{ border-collapse: collapse }}
th, td {{ border: 1px solid #bbb; padding: 0.1em 0.6em }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def mock_exam(
    questions: int = 12, lessons: Iterable[int] | None = None, seed: int | None = None
) -> "Exam":
    """Questions of different kinds, spread as evenly as they can be over the lessons."""
    drills = all_drills().values()
    taught = sorted({drill.lesson for drill in drills})
    chosen = taught if lessons is None else sorted(set(lessons))
    if not chosen or not set(chosen) <= set(taught):
        raise ValueError(f"lessons must be numbers from {taught[0]} to {taught[-1]}.")
    require_count(questions, "questions", high=sum(d.lesson in chosen for d in drills))
    seed = randbelow(100_000) if seed is None else seed
    require_count(seed, "seed", low=0)
    rng = np.random.default_rng(seed)
    piles = [
        rng.permutation([d.name for d in drills if d.lesson == lesson]).tolist()
        for lesson in rng.permutation(chosen)
    ]
    dealt = [name for row in zip_longest(*piles) for name in row if name][:questions]
    names = [drill.name for drill in drills if drill.name in dealt]
    return Exam(seed, [practice(name, int(rng.integers(100_000))) for name in names])


@dataclass(frozen=True, repr=False)
class Exam:
    seed: int
    problems: list[Problem]

    def question(self, number: int) -> Problem:
        """One question, numbered from 1, to `.check` an answer to or see the `.working` of."""
        require_count(number, "The question's number", high=len(self.problems))
        return self.problems[number - 1]

    def answer_key(self) -> Prose:
        return Prose("\n\n".join(self._sections(key=True)))

    def page(self, *, key: bool) -> str:
        """The paper, with room to work, or its answer key, as a web page for printing."""
        render = mistune.create_markdown(plugins=["table"])
        body = "".join(f"<section>{render(section)}</section>" for section in self._sections(key))
        title = f"Foundations of Data Analytics: paper {self.seed}{', answer key' if key else ''}"
        return PAGE.format(title=title, body=body, room="0" if key else "9em")

    def _sections(self, key: bool) -> list[str]:
        return [
            f"### Question {number}\n\n{problem.working() if key else problem.wording()}"
            for number, problem in enumerate(self.problems, start=1)
        ]

    def __repr__(self) -> str:
        return "\n\n".join([f"**Mock exam** (seed {self.seed})", *self._sections(key=False)])

    def _repr_markdown_(self) -> str:
        return Prose(repr(self))._repr_markdown_()
