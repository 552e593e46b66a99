import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.linear_model import Lasso, Ridge
from statsmodels.api import Logit

from fda_helpers.practice import practice


def questions(name, count=100):
    return [practice(name, seed).question for seed in range(count)]


def test_normal_equations_agree_with_numpy():
    for question in questions("normal equations"):
        table = question.given["table"].to_numpy()
        b = np.linalg.lstsq(np.column_stack([table[:, :2], np.ones(5)]), table[:, 2])[0]
        assert question.answer == pytest.approx(b[:2])


def test_a_dummy_adds_its_own_areas_coefficient():
    for question in questions("dummy coding"):
        area, rooms, (intercept, slope, north, south, west) = question.given.values()
        shift = {"east": 0, "north": north, "south": south, "west": west}[area]
        assert question.answer == intercept + slope * rooms + shift


def test_penalties_agree_with_scikit_learn():
    for question in questions("ridge and lasso"):
        szz, szy, penalty = question.given.values()
        z = np.array([[-1.0], [1.0]]) * np.sqrt(szz / 2)
        y = z.ravel() * szy / szz
        peers = [Ridge(penalty), Lasso(penalty / 4)]
        assert question.answer == pytest.approx([m.fit(z, y).coef_[0] for m in peers])


def test_greedy_selection_follows_the_cheapest_steps():
    for question in questions("greedy selection"):
        errors, forward = question.given.values()
        at = "" if forward else "abc"
        for size in [1, 2, 3] if forward else [2, 1, 0]:
            steps = [s for s in errors if len(s) == size and len(set(s) ^ set(at)) == 1]
            at = min([at, *steps], key=errors.get)
        assert sorted(question.answer) == list(at)


def test_odds_ratio_agrees_with_scipy():
    for question in questions("odds ratio"):
        peer = stats.contingency.odds_ratio(question.given["table"], kind="sample")
        assert question.answer == pytest.approx(peer.statistic)


def test_probability_agrees_with_scipy():
    for question in questions("logistic probability"):
        b, x = question.given.values()
        assert question.answer == pytest.approx(stats.logistic.cdf(b[0] + b[1:] @ x))


def test_a_step_follows_the_slope_of_statsmodels_likelihood():
    for question in questions("gradient ascent step"):
        x, y, rate = question.given.values()
        height = Logit(y, np.column_stack([np.ones(5), x])).loglike
        slopes = optimize.approx_fprime([0, 0], height)
        assert question.answer == pytest.approx(rate * slopes, abs=1e-5)
