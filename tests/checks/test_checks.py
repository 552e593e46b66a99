import logging
import sys
import warnings
from decimal import Decimal
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import zscore as innocent_name

from fda_helpers import checks
from fda_helpers.checks import card, checking, trying
from fda_helpers.checks.diagnoses import Say, all_diagnoses
from fda_helpers.checks.key import Key, fingerprint, matches, seal
from fda_helpers.checks.result import CheckFailed, Result, Verdict


@pytest.fixture
def run(monkeypatch):
    """Run the body of a test cell, and return the result that it shows."""

    def run(body, cell=trying):
        shown = []
        monkeypatch.setattr(card, "show", lambda result, **extra: shown.append(result))
        with cell("1") as check:
            body(check)
        (result,) = shown
        return result

    return run


@pytest.fixture
def judge(run):
    def judge(got, expected, **options):
        return run(lambda check: check.call(lambda: [got][0]).returns(expected, **options))

    return judge


class EqualsEverything:
    def __eq__(self, other):
        return True


class AgreeableFloat(EqualsEverything, float):
    pass


class AgreeableText(EqualsEverything, str):
    pass


FRAME = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]})


@pytest.mark.parametrize(
    ("got", "expected", "by"),
    [
        (0.1 + 0.2, 0.3, None),
        (Fraction(1, 4), 0.25, None),
        (Decimal("0.5"), np.float32(0.5), None),
        (np.array(3), 3.0, None),
        (1e15 + 0.5, 1e15, None),
        (pd.Series([1, 2], index=["b", "a"]), [1, 2], None),
        ((x for x in (1, 2)), np.array([1, 2]), None),
        ([pd.NA, np.inf], [np.nan, np.inf], None),
        (pd.Series({"b": 2, "a": 1}), {"a": 1, "b": 2}, None),
        ({np.int64(1): "x"}, {1.0: "x"}, None),
        (FRAME[["b", "a"]].set_axis([7, 9]), FRAME, None),
        (FRAME[::-1], FRAME, checks.labelled),
        (["b", "a"], {"a", "b"}, None),
        ([({"b", "a"}, 2), ({"c"}, 1)], [({"c"}, 1), ({"a", "b"}, 2)], checks.any_order),
        (["p", "p", "q"], [1, 1, 0], checks.grouping),
        ([[-0.7071, 0.7071], [0, 1]], [[0.7071, -0.7071], [1e-12, -1]], checks.up_to_sign),
    ],
)
def test_answers_that_mean_the_same_pass(judge, got, expected, by):
    assert judge(got, expected, by=by).verdict == Verdict.RIGHT


@pytest.mark.parametrize(
    ("got", "expected", "by", "verdict"),
    [
        (EqualsEverything(), 1, None, Verdict.WRONG_FORM),
        (AgreeableFloat(2), 1, None, Verdict.WRONG),
        (AgreeableText("a"), "b", None, Verdict.WRONG),
        (np.nan, 1, None, Verdict.WRONG),
        (np.inf, 1, None, Verdict.WRONG),
        (10**400, 1, None, Verdict.WRONG),
        (None, 1, None, Verdict.WRONG_FORM),
        ("1", 1, None, Verdict.WRONG_FORM),
        (FRAME.mean, 1, None, Verdict.WRONG_FORM),
        ([1], [1, 1], None, Verdict.WRONG_FORM),
        ([[1], [2]], [1, 2], None, Verdict.WRONG_FORM),
        ([2, 1], [1, 2], None, Verdict.WRONG),
        (pd.Series([1, 1], ["a", "a"]), {"a": 1}, None, Verdict.WRONG_FORM),
        (FRAME[::-1], FRAME, None, Verdict.WRONG),
        ([1, 1, 2], [1, 2, 2], checks.any_order, Verdict.WRONG),
        ([0, 1, 1], [1, 1, 0], checks.grouping, Verdict.WRONG),
        ([1, 1], [1, -1], checks.up_to_sign, Verdict.WRONG),
        ({"a": ...}, {"a": 1}, None, Verdict.NOT_ATTEMPTED),
    ],
)
def test_answers_that_differ_fail_for_the_right_reason(judge, got, expected, by, verdict):
    result = judge(got, expected, by=by)
    assert result.verdict == verdict
    assert result.diagnosis in all_diagnoses()


def test_near_misses_are_named(judge):
    assert judge(66.7, 0.667).diagnosis == judge(0.12, 12).diagnosis == Say.HUNDRED
    assert judge(-2, 2).diagnosis == Say.SIGN
    assert judge(1, 0, tolerance=0.05).diagnosis == Say.DIFFERENT
    assert judge(FRAME.T, FRAME, by=checks.labelled).diagnosis == Say.ON_ITS_SIDE


def untouched(x):
    """Only a docstring."""


def unimplemented(x):
    raise NotImplementedError


@pytest.mark.parametrize("function", [untouched, unimplemented, lambda x: ..., ...])
def test_an_untouched_function_is_not_attempted(run, function):
    assert run(lambda c: c.call(function, 1).returns(None)).verdict == Verdict.NOT_ATTEMPTED
    assert run(lambda c: c.call(function, 1).raises(Exception)).verdict == Verdict.NOT_ATTEMPTED


def test_an_undefined_name_is_not_attempted(run):
    result = run(lambda check: check.value("x", eval("never_defined")))
    assert (result.verdict, result.case) == (
        Verdict.NOT_ATTEMPTED,
        "`never_defined` is not defined yet.",
    )


@pytest.mark.parametrize("function", [lambda x: {}[x], sys.exit])
def test_an_error_shows_its_input_in_the_case_but_not_the_diagnosis(run, function):
    result = run(lambda check: check.call(function, 31337).returns(1))
    assert result.verdict == Verdict.ERROR
    assert "31337" in result.case and result.diagnosis in all_diagnoses()


def test_a_tests_names_and_the_students_do_not_meet():
    students = """
list, rows, check = [1, 2], 10, "mine"
def total():
    return list[0] + rows
"""
    test = """
with checking(1) as check:
    rows = list(range(3))
    spare = check.call(total).returns(11)
    check.that(rows == [0, 1, 2], "The test keeps its own.")
"""
    notebook = {"checking": checking}
    exec(students + test, notebook)
    assert [notebook[name] for name in ("list", "rows", "check")] == [[1, 2], 10, "mine"]
    assert "spare" not in notebook


def test_only_a_graded_cell_raises(run):
    assert not run(lambda check: check.that(False, "No.")).passed
    with pytest.raises(CheckFailed, match="No."):
        run(lambda check: check.that(False, "No."), checking)


def test_each_call_gets_fresh_inputs(run):
    def body(check):
        values = [1, 2]
        check.call(list.pop, values).returns(2)
        check.call(list.pop, values).returns(2).leaves_inputs_alone()

    assert run(body).diagnosis == Say.CHANGES_INPUT


def test_noise_costs_nothing_and_stays_off_stderr(run, capsys):
    log = logging.Logger("student")
    log.addHandler(logging.StreamHandler(sys.stderr))

    def noisy():
        sys.stderr.write(warnings.formatwarning("careful", UserWarning, "cell", 1))
        log.error("logged")
        print("x" * 10**6, file=sys.stderr)
        return 1

    assert run(lambda check: check.call(noisy).returns(1), checking).passed
    printed = capsys.readouterr()
    assert printed.err == "" and printed.out.endswith("(cut short)\n") and len(printed.out) < 3000


@pytest.mark.parametrize("banned", ["scipy", "scipy.stats", "zscore"])
def test_a_banned_shortcut_is_caught_under_any_name(run, banned):
    def body(check, function):
        check.without(banned)
        check.call(function, np.array([1.0, 3.0])).returns([-1, 1])

    assert run(lambda check: body(check, innocent_name)).diagnosis == Say.SHORT_CUT
    assert run(lambda check: body(check, lambda x: (x - x.mean()) / x.std())).passed


def test_a_graded_choice_gets_no_verdict_until_the_hidden_test(run):
    visible = {run(lambda c, o=option: c.choice("x", o, "abc"), checking) for option in "abC"}
    assert [result.verdict for result in visible] == [Verdict.RECORDED]

    def hidden(check, answer):
        check.choice("x", answer, "abc")
        check.key()
        check.expect("x", "b")

    assert run(lambda check: hidden(check, " B"), checking).verdict == Verdict.RIGHT
    for answer, in_hidden_part in [("a", True), ("z", False), (None, False)]:
        with pytest.raises(CheckFailed) as failure:
            run(lambda check, answer=answer: hidden(check, answer), checking)
        assert failure.value.result.hidden == in_hidden_part


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (0.31, Verdict.RIGHT),
        (0.689, Verdict.MISCONCEPTION),
        (0.4, Verdict.WRONG),
        ([0.311], Verdict.WRONG_FORM),
        (..., Verdict.NOT_ATTEMPTED),
    ],
)
def test_a_sealed_value_is_judged_without_being_shown(run, answer, verdict):
    key = Key({"0": seal(0.3113, 0.006)}, [("Not the gain.", {"0": fingerprint(0.6887, 0.006)})])

    def body(check):
        check.value("gain", answer, tolerance=0.006)
        check.key(key.encode())

    result = run(body)
    assert result.verdict == verdict
    assert "0.3113" not in f"{result} {Key.decode(key.encode())}"


def test_a_slip_in_just_one_of_several_values_is_still_named(run):
    slip = {"0": fingerprint(1, 1e-6), "1": fingerprint(2, 1e-6)}
    key = Key({"0": seal(10, 1e-6), "1": seal(20, 1e-6)}, [("A tenth.", slip)])

    def body(check):
        check.value("x", 10)
        check.value("y", 2)
        check.key(key.encode())

    assert run(body).diagnosis == "A tenth."


def test_a_sealed_value_with_no_key_fails(run):
    assert run(lambda check: check.value("x", 1)).diagnosis == Say.NO_KEY


@given(
    st.lists(st.floats(-1e4, 1e4), min_size=1, max_size=30),
    st.floats(-0.95, 0.95),
    st.sampled_from([1e-4, 0.006, 0.5]),
)
def test_a_fingerprint_accepts_just_what_is_within_tolerance(values, error, tolerance):
    wanted = fingerprint(values, tolerance)
    assert matches([value + error * tolerance for value in values], tolerance, wanted)
    assert not matches([*values[:-1], values[-1] + 1.1 * tolerance], tolerance, wanted)


def test_plots_are_judged_by_their_data_however_they_were_drawn(judge, run):
    plt.switch_backend("agg")
    figure, (dots, markers, bars, steps) = plt.subplots(4)
    dots.scatter([2, 1], [4, 3])
    markers.plot([1, 2], [3, 4], "o")
    bars.hist([1, 1, 2], bins=2)
    steps.stairs([2, 1])
    dots.set(xlabel="Mass (g)", ylabel="Count")
    assert judge(dots, [(1, 3), (2, 4)], by=checks.scatter_points).passed
    assert judge(markers, [(2, 4), (1, 3)], by=checks.scatter_points).passed
    assert not judge(dots, [(3, 1), (4, 2)], by=checks.scatter_points).passed
    assert judge(bars, [2, 1], by=checks.bar_heights).passed
    assert judge(steps, [2, 1], by=checks.bar_heights).passed
    assert judge(markers, [(1, 3), (2, 4)], by=checks.line_points).diagnosis == Say.NOT_DRAWN
    assert run(lambda check: check.axis_labels(dots, x="mass")).passed
    assert not run(lambda check: check.axis_labels(bars)).passed
    plt.close(figure)


def test_a_card_keeps_a_students_text_as_text():
    result = Result("Exercise 1", Verdict.WRONG, "Why.", "`f()` returned `'<b>'`.")
    assert "<code>'&lt;b&gt;'</code>" in card.as_html(result)
    assert card.as_text(result) == "✗ Exercise 1: f() returned '<b>'.\n  Why."
