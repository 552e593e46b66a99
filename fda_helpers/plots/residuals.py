"""Residuals: as the squares that a line minimises, and as a check on a fitted model."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from fda_helpers.methods.inputs import Values, as_numbers
from fda_helpers.methods.prediction_error import errors
from fda_helpers.plots.style import COLOURS, INK


def plot_squares(
    x: Values, y: Values, intercept: float, slope: float, ax: Axes | None = None
) -> Axes:
    """A line, with a square on each residual. Set the axes' limits first, to keep them square."""
    ax = ax or plt.gca()
    x, y = as_numbers(x, "x"), as_numbers(y, "y")
    ax.plot(x, y, "o", color=COLOURS[0], markersize=7, zorder=3)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    ax.set_box_aspect(0.7)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    x_per_y = 0.7 * (right - left) / (top - bottom)  # the same length on the page
    fitted = intercept + slope * x
    for at, base, residual in zip(x, fitted, -errors(y, fitted), strict=True):
        away = -1 if slope >= 0 else 1  # on the side where the line is not
        square = Rectangle((at, base), away * residual * x_per_y, residual)
        square.set(color=COLOURS[1], alpha=0.25)
        ax.add_patch(square)
    ax.vlines(x, fitted, y, color=COLOURS[1])
    ax.axline((0, intercept), slope=slope, color=INK)
    return ax


def plot_residuals(actual: Values, predicted: Values, ax: Axes | None = None) -> Axes:
    """Each residual (actual minus predicted) against its prediction."""
    ax = ax or plt.gca()
    residuals = -errors(actual, predicted)
    ax.axhline(0, color=INK, linewidth=1)
    ax.scatter(predicted, residuals, s=16, color=COLOURS[0], alpha=0.6, linewidths=0)
    ax.set(xlabel="Predicted value", ylabel="Residual (actual − predicted)")
    return ax
