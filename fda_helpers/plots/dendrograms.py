"""Hierarchies: the dendrogram, and the distance matrix beside it, merge by merge."""

from collections.abc import Sequence
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle
from scipy.cluster.hierarchy import dendrogram

from fda_helpers.methods.hierarchy import agglomerate, merge_tables
from fda_helpers.methods.inputs import Floats, require_count
from fda_helpers.plots.style import COLOURS, GREY, INK

FAINT = "#DDDDDD"


def plot_dendrogram(
    tree: Floats,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
    *,
    cut_at: float | None = None,
    sideways: bool = False,
) -> Axes:
    """The hierarchy as a tree. A cut is a dashed line, with a colour for each branch below."""
    ax = ax or plt.subplots()[1]
    # SciPy colours the merges strictly below its threshold, and a cut keeps those on it too.
    threshold = 0 if cut_at is None else np.nextafter(cut_at, np.inf)
    drawn = dendrogram(tree, no_plot=True, color_threshold=threshold, above_threshold_color="")
    plain = INK if cut_at is None else GREY
    colours = [COLOURS[int(c[1:]) % 6] if c else plain for c in drawn["color_list"]]
    # SciPy stands the leaves at 5, 15, 25 and so on.
    links = np.stack([(np.array(drawn["icoord"]) - 5) / 10, drawn["dcoord"]], axis=-1)
    lines = list(links[..., ::-1] if sideways else links)
    ax.add_collection(LineCollection(lines, colors=colours, linewidths=1.4, clip_on=False))
    leaves, heights = (ax.yaxis, ax.xaxis) if sideways else (ax.xaxis, ax.yaxis)
    if names is None:
        leaves.set_ticks([])
    else:
        labels = np.asarray(names)[drawn["leaves"]]
        leaves.set_ticks(range(len(labels)), labels, fontsize=10 if len(labels) < 30 else 8)
        leaves.set_tick_params(length=0)
    heights.set_label_text("distance at the merge")
    # The spine along the leaves would hide merges at 0.
    ax.spines["left" if sideways else "bottom"].set_visible(False)
    across = (-0.7, len(tree) + 0.7)
    up = (0, 1.05 * max(tree[:, 2].max(), cut_at or 0) or 1)
    ax.set(xlim=up if sideways else across, ylim=across[::-1] if sideways else up)
    if cut_at is not None:
        (ax.axvline if sideways else ax.axhline)(cut_at, color=INK, linestyle="--", linewidth=1)
    return ax


def plot_merge(distances: pd.DataFrame, linkage: str, number: int) -> None:
    """The matrix just before a merge, counted from 1, and the dendrogram just after it."""
    tables = merge_tables(distances, linkage)
    require_count(number, "number", high=len(tables))
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.6))
    table, first, second, height = tables[number - 1]
    _plot_matrix(table, first, second, left)
    left.set_title(f"Merge {number}: the smallest entry is {height:.3g}")
    tree = agglomerate(distances, linkage)
    plot_dendrogram(tree, list(distances.index), right, sideways=True)
    # Asking SciPy to "colour" each link with its own number reveals the order it draws in.
    order = dendrogram(tree, no_plot=True, link_color_func=str)["color_list"]
    ages = np.sign(np.array(order, dtype=int) - len(tree) - number)
    right.collections[0].set_color([{-1: INK, 0: COLOURS[1], 1: FAINT}[age] for age in ages])
    right.collections[0].set_linewidth([3 if age == 0 else 1.4 for age in ages])
    right.set_title(f"{linkage.capitalize()} link, so far")


def _plot_matrix(table: pd.DataFrame, first: str, second: str, ax: Axes) -> None:
    """The triangle above the diagonal, with one entry boxed."""
    n = len(table)
    for row, column in combinations(range(n), 2):
        ax.text(column, row, f"{table.iloc[row, column]:.3g}", ha="center", va="center")
    corner = table.columns.get_loc(second) - 0.5, table.index.get_loc(first) - 0.5
    ax.add_patch(Rectangle(corner, 1, 1, fill=False, edgecolor=COLOURS[1], linewidth=2.5))
    names = [name.replace("+", "\n+") for name in table.columns[1:]]
    ax.set_xticks(range(1, n), names, fontsize=9)
    ax.set_yticks(range(n - 1), [name.replace("+", "\n+") for name in table.index[:-1]], fontsize=9)
    ax.set(xlim=(0.45, n - 0.45), ylim=(n - 1.45, -0.55))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
