"""Pictures for judging a classifier: its confusion matrix, and its ROC curve."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from fda_helpers.plots.style import GREY, INK, LINES


def plot_confusion(matrix: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Show the counts, each shaded by its share of its row so that rare classes show too."""
    ax = ax or plt.subplots(figsize=(4.8, 4))[1]
    counts = matrix.to_numpy()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.55 else INK if count else GREY
        ax.text(column, row, f"{count:,}", ha="center", va="center", color=colour)
    ax.set_xticks(range(matrix.shape[1]), map(str, matrix.columns))
    ax.set_yticks(range(matrix.shape[0]), map(str, matrix.index))
    ax.set(xlabel=matrix.columns.name or "predicted", ylabel=matrix.index.name or "actual")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def plot_roc(
    curves: dict[str, pd.DataFrame], *, threshold: float | None = None, ax: Axes | None = None
) -> Axes:
    """Draw named results of `roc_curve`, with a dot where a threshold falls on each."""
    ax = ax or plt.subplots(figsize=(4.8, 4.4))[1]
    for number, (name, curve) in enumerate(curves.items()):
        style = LINES[number % len(LINES)]
        (line,) = ax.plot(curve["fpr"], curve["tpr"], style, label=name)
        if threshold is not None:
            point = curve[curve["threshold"] >= threshold].iloc[-1]
            ax.plot(point["fpr"], point["tpr"], "o", color=line.get_color(), ms=9, mec=INK)
    ax.plot([0, 1], [0, 1], color=GREY, linewidth=0.8, label="guessing", zorder=1)
    ax.set(xlabel="false positive rate", ylabel="true positive rate (recall)", aspect=1)
    ax.legend(loc="lower right")
    return ax
