"""Covariance drawn as area."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from fda_helpers.methods.correlation import deviation_table
from fda_helpers.methods.inputs import Values
from fda_helpers.plots.style import COLOURS, GREY, INK


def deviation_rectangles(x: Values, y: Values, ax: Axes | None = None) -> Axes:
    """A rectangle from the two means to each point, labelled with its signed area."""
    ax = ax or plt.subplots()[1]
    table = deviation_table(x, y)
    centre = table["x"].mean(), table["y"].mean()
    ax.axvline(centre[0], color=GREY, linestyle="--", linewidth=1)
    ax.axhline(centre[1], color=GREY, linestyle="--", linewidth=1)
    for px, py, dx, dy, product in table.itertuples(index=False):
        colour, hatch = (COLOURS[0], "") if product >= 0 else (COLOURS[1], "//")
        fill = to_rgba(colour, 0.15)
        ax.add_patch(Rectangle(centre, dx, dy, facecolor=fill, edgecolor=colour, hatch=hatch))
        ax.annotate(
            f"{product:+g}".replace("-", "−") if product else "0",
            (px, py),
            xytext=(6 if dx >= 0 else -6, 4 if dy >= 0 else -12),
            textcoords="offset points",
            ha="left" if dx >= 0 else "right",
            bbox={"color": "white", "pad": 1},
        )
    ax.scatter(table["x"], table["y"], color=INK, zorder=3)
    ax.margins(0.15)
    return ax
