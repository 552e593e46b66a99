import re
import warnings
from fractions import Fraction

import pytest

from fda_helpers.checks.result import Verdict
from fda_helpers.checks.views import plain
from fda_helpers.practice import practice
from fda_helpers.practice.drill import all_drills

SEEDS = range(200)


def rewritten(value, write):
    """The same answer with each of its floats written another way."""
    value = plain(value)
    if isinstance(value, list):
        return [rewritten(item, write) for item in value]
    if isinstance(value, dict):
        return {key: rewritten(item, write) for key, item in value.items()}
    return write(value) if isinstance(value, float) else value


def judge_every_way(problem):
    question = problem.question

    def rounded(number):
        return number if question.decimals is None else round(number, question.decimals)

    for write in (rounded, lambda number: str(Fraction(number).limit_denominator(10**5))):
        assert problem.judge(rewritten(question.answer, write)).verdict == Verdict.RIGHT
    for slip, message in problem.slips():
        result = problem.judge(rewritten(slip, rounded))
        assert (result.verdict, result.diagnosis) == (Verdict.MISCONCEPTION, message)


@pytest.mark.parametrize("name", all_drills())
def test_a_drill_is_well_posed_and_judges_its_answer_and_slips(name):
    with warnings.catch_warnings(action="error"):  # such as a division by zero
        problems = [practice(name, seed) for seed in SEEDS]
    for problem in problems:
        judge_every_way(problem)
        shown = f"{problem.wording()} {problem.working()}"
        assert not re.search(r"\b(nan|inf|None)\b|np\.|\$|\d\.\d{8}", shown), shown
    assert len({problem.wording() for problem in problems}) > len(SEEDS) / 4
    assert repr(practice(name, 7)) == repr(problems[7])
    seen = {message for problem in problems for _, message in problem.slips()}
    assert len(seen) >= 2
