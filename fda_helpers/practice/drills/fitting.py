"""Lessons 07 and 08: fitting a line, and measuring errors."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.baselines import MeanModel
from fda_helpers.methods.line import Line, line_working
from fda_helpers.methods.prediction_error import error_measures, errors, mae, r_squared, sse
from fda_helpers.methods.validation import cross_validate, folds
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text


def _friendly_points(rng: Generator) -> pd.DataFrame | None:
    """The working for four points with whole means, which slope and are not on one line."""
    x, y = np.sort(rng.choice(10, size=4, replace=False)), rng.integers(0, 15, size=4)
    if x.sum() % 4 or y.sum() % 4 or not np.ptp(y):
        return None
    return line_working(x, y) if 0.3 < abs(np.corrcoef(x, y)[0, 1]) < 0.99 else None


@drill("least-squares line", lesson=7)
def fit_line(rng: Generator) -> Question | None:
    if (steps := _friendly_points(rng)) is None:
        return None
    x, y, means = steps["x"], steps["y"], steps.mean()
    line = Line().fit(x, y)

    def through_the_means(slope: float) -> list[float]:
        return [means["y"] - slope * means["x"], slope]

    return Question(
        "Fit the least-squares line y = a + "
        f"bx.{tabled(steps[['x', 'y']], index=False)}Give the list [a, b], and do not "
        "round b until you have found a.",
        [line.intercept_, line.slope_],
        f"The means are {text(means['x'])} and {text(means['y'])}."
        f"{tabled(steps.drop(columns='dy*dy').rename(columns=_times), index=False)}"
        f"Cov(X, Y) = {text(means['dx*dy'])} and Var(X) = {text(means['dx*dx'])}, so b = "
        f"{text(line.slope_)}. Then a = {text(means['y'])} − ({text(line.slope_)} × "
        f"{text(means['x'])}) = {text(line.intercept_)}.",
        [
            (
                through_the_means(means["dx*dy"] / means["dy*dy"]),
                "Divide the covariance by the variance of x, not of y.",
            ),
            (
                through_the_means(line.slope_ * 4 / 3),
                "That divides a sample covariance by a population variance. Use one kind for both.",
            ),
            (
                [means["y"] + line.slope_ * means["x"], line.slope_],
                "The intercept is the mean of y minus the slope times the mean of x.",
            ),
            ([line.slope_, line.intercept_], "The intercept a comes first, and then the slope b."),
        ],
        given={"x": x, "y": y},
    )


@drill("RSS and R squared", lesson=7)
def fit_quality(rng: Generator) -> Question | None:
    if (steps := _friendly_points(rng)) is None:
        return None
    x, y, n = steps["x"], steps["y"], len(steps)
    var_x, cov, var_y = (text(steps[c].mean()) for c in ("dx*dx", "dx*dy", "dy*dy"))
    fitted = Line().fit(x, y).predict(x)
    rss, r2 = sse(y, fitted), r_squared(y, fitted)
    return Question(
        f"A table of {n} records has the population moments Var(X) = {var_x}, Var(Y) = {var_y} and "
        f"Cov(X, Y) = {cov}. Find the RSS and the R² of their least-squares line. Give a "
        "list, in that order.",
        [rss, r2],
        f"RSS = n × (Var(Y) − Cov² / Var(X)) = {n} × ({var_y} − ({cov})² / {var_x}) = "
        f"{text(rss)}.\n\n"
        f"TSS = {n} × {var_y} = {text(steps['dy*dy'].sum())}, so R² = 1 − RSS / TSS = {text(r2)}.",
        [
            ([rss / n, r2], "That is the mean squared residual. The RSS is n times as much."),
            ([rss, 1 - r2], "RSS / TSS is the share that remains. R² is 1 minus that."),
            ([rss, r2**0.5], "That is the size of the correlation. R² is its square."),
        ],
        given={"x": x, "y": y},
    )


@drill("error measures", lesson=8)
def measure_errors(rng: Generator) -> Question:
    actual = rng.choice([10, 20, 25, 40, 50], size=4)
    predicted = actual + rng.integers(-6, 7, size=4)
    e, measures = errors(actual, predicted), error_measures(actual, predicted).drop("SSE")
    data = pd.DataFrame({"actual": actual, "predicted": predicted})
    steps = pd.DataFrame(
        {"error": e, "size": abs(e), "% of actual": 100 * abs(e) / actual, "squared": e**2}
    )
    steps.loc["mean"] = steps.mean()

    def but(**changed: float) -> list[float]:
        return list((measures.to_dict() | changed).values())

    return Question(
        "Find the ME, the MAE, the MAPE (as a percentage) and the "
        f"RMSE.{tabled(data, index=False)}Give a list, in that order.",
        measures.tolist(),
        f"An error is predicted − actual.{tabled(steps)}The first three means are the ME, the "
        f"MAE and the MAPE. The RMSE is the root of the last: {text(measures['RMSE'])}.",
        [
            (
                but(ME=-measures["ME"]),
                "An error is predicted − actual, so over-prediction is positive.",
            ),
            (but(MAPE=measures["MAPE"] / 100), "Give the MAPE as a percentage, not a fraction."),
            (
                but(MAPE=error_measures(predicted, actual)["MAPE"]),
                "The MAPE divides each error by the actual value, not the prediction.",
            ),
            (but(RMSE=measures["RMSE"] ** 2), "That is the mean squared error. Take its root."),
            (
                but(RMSE=sse(actual, predicted) ** 0.5),
                "For the RMSE, divide by n before you take the root.",
            ),
        ],
        given={"actual": actual, "predicted": predicted},
    )


@drill("cross-validation", lesson=8)
def three_folds(rng: Generator) -> Question:
    y, seed = 2 * rng.integers(1, 13, size=6), int(rng.integers(1000))
    fold = folds(y, k=3, seed=seed)
    scores = cross_validate(MeanModel(), y, y, mae, k=3, training=True, seed=seed)
    steps = pd.DataFrame(
        {
            "held out": [listed(y[fold == number]) for number in scores.index],
            "mean of the rest": [y[fold != number].mean() for number in scores.index],
            "MAE": scores["validation"],
        }
    )
    answer = scores["validation"].mean()
    return Question(
        "Six outcomes fall into three folds: "
        f"{', '.join(f'({held})' for held in steps['held out'])}. "
        "A model predicts the mean of its training outcomes. Find its cross-validated MAE.",
        answer,
        f"Hold out each fold in turn.{tabled(steps, index=False)}The mean of the three "
        f"MAEs is {text(answer)}.",
        [
            (
                mae(y, np.full(6, y.mean())),
                "That predicts with the mean of all six, so nothing was held out.",
            ),
            (
                scores["training"].mean(),
                "That scores each model on its own training folds. Score it on the fold held out.",
            ),
            (3 * answer, "That is the total of the folds' scores. Take their mean."),
        ],
        given={"y": y, "fold": fold},
    )


def _times(column: str) -> str:
    return column.replace("*", " × ")
