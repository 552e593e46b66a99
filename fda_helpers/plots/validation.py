"""Which records each round of cross-validation holds out, and what the rounds find."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from fda_helpers.methods.inputs import Integers
from fda_helpers.plots.style import COLOURS, LINES, MARKERS


def plot_folds(fold: Integers, ax: Axes | None = None) -> Axes:
    """A row for each round and a column for each record, marked where it is held out."""
    ax = ax or plt.gca()
    rounds = np.unique(fold)
    held = np.asarray(fold) == rounds[:, np.newaxis]
    for label, cells, marker, colour in [
        ("trains the model", ~held, "o", COLOURS[5]),
        ("held out, to validate it", held, "s", COLOURS[1]),
    ]:
        rows, records = np.nonzero(cells)
        ax.plot(records, rounds[rows], marker, color=colour, markersize=9, label=label)
    ax.set(xlabel="Record", ylabel="Fold held out", yticks=rounds)
    ax.set_ylim(rounds[-1] + 0.6, rounds[0] - 1.5)
    ax.legend(loc="upper left", ncols=2, borderaxespad=0.2)
    return ax


def plot_validation_curve(scores: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """A line for each column of scores, against the setting in the table's index."""
    ax = ax or plt.gca()
    for number, (name, column) in enumerate(scores.items()):
        marker, line = MARKERS[number % len(MARKERS)], LINES[number % len(LINES)]
        ax.plot(scores.index, column, marker + line, label=name)
    ax.set_xlabel(str(scores.index.name or "setting").capitalize())
    ax.grid(True, axis="y")
    ax.legend()
    return ax
