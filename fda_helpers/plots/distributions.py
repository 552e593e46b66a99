"""Probability drawn as area."""

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

from fda_helpers.plots.style import COLOURS, INK


def probability_square(
    a: pd.Series, b: pd.Series, names: tuple[str, str], ax: Axes | None = None
) -> Axes:
    """A square of area 1, cut across by event a and then up by event b.

    Each event is a True or False for every record. The cuts line up if they are independent.
    """
    ax = ax or plt.subplots()[1]
    share = a.mean()
    for side, left, width in ((a, 0, share), (~a, share, 1 - share)):
        height = b[side].mean()
        ax.bar(left, 1, width, align="edge", color="#EEEEEE", edgecolor=INK)
        ax.bar(left, height, width, align="edge", color=COLOURS[5], edgecolor=INK)
        ax.text(left + width / 2, height + 0.02, f"{names[1]}: {height:.2f}", ha="center")
    ax.set_xticks(
        [share / 2, (1 + share) / 2],
        [f"{names[0]}\n{share:.2f}", f"not {names[0]}\n{1 - share:.2f}"],
    )
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", ylabel="Fraction of the column")
    ax.tick_params(axis="x", length=0)
    return ax
