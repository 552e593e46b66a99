"""Pictures for principal components: what a matrix does, projections, and the axes found."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from fda_helpers.methods.inputs import Floats, Table, Values, as_matrix
from fda_helpers.methods.pca import PCA
from fda_helpers.plots.style import COLOURS, GREY, INK


def plot_matrix_action(matrix: Table, vector: Values, ax: Axes | None = None) -> Axes:
    """A vector v (thick) and the vector Mv (thin) that a 2 × 2 matrix turns it into."""
    ax = ax or plt.gca()
    before = np.asarray(vector, dtype=float)
    after = np.asarray(matrix, dtype=float) @ before
    ax.axline((0, 0), tuple(before), color=GREY, linestyle=":", linewidth=1)
    for name, tip, colour, width in [("v", before, COLOURS[5], 5), ("Mv", after, INK, 1.5)]:
        _arrow(ax, np.zeros(2), tip, colour, width)
        ax.plot([], color=colour, linewidth=width, label=f"{name} = ({tip[0]:g}, {tip[1]:g})")
    ax.legend(loc="upper left")
    ax.set(xlabel="First entry", ylabel="Second entry", aspect="equal")
    ax.grid(True)
    return ax


def plot_projection(points: Table, direction: Values, ax: Axes | None = None) -> Axes:
    """Records with two attributes, and their shadows on a line through their mean."""
    ax = ax or plt.gca()
    records = _scatter(points, ax)
    unit = np.asarray(direction, dtype=float) / np.linalg.norm(direction)
    mean = records.mean(axis=0)
    shadows = mean + np.outer((records - mean) @ unit, unit)
    drops = list(np.stack([records, shadows], axis=1))
    ax.add_collection(LineCollection(drops, colors=GREY, linewidths=0.5, zorder=0))
    ax.axline(tuple(mean), tuple(mean + unit), color=INK, linewidth=1)
    ax.plot(*shadows.T, "D", color=COLOURS[1], markersize=3)
    return ax


def plot_principal_axes(points: Table, ax: Axes | None = None) -> Axes:
    """Records with two attributes, and each component as an arrow two deviations long."""
    ax = ax or plt.gca()
    _scatter(points, ax)
    pca = PCA().fit(points)
    mean = pca.mean_.to_numpy()
    for name, axis in pca.components_.iterrows():
        tip = mean + 2 * np.sqrt(pca.variances_[name]) * axis.to_numpy()
        _arrow(ax, mean, tip, COLOURS[1], 2.5)
        ax.annotate(
            f"{name}: {pca.shares_[name]:.0%}",
            tuple(tip),
            xytext=(5, 5 if tip[1] >= mean[1] else -13),
            textcoords="offset points",
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1},
        )
    return ax


def plot_digit_rows(rows: dict[str, pd.DataFrame], ax: Axes | None = None) -> Axes:
    """A labelled row of 8 × 8 pictures for each table of 64 pixel columns."""
    ax = ax or plt.gca()
    margin = (0, 0), (1, 1), (1, 1)
    tiles = [np.pad(t.to_numpy().reshape(-1, 8, 8), margin) for t in rows.values()]
    ax.imshow(np.block([list(row) for row in tiles]), cmap="gray_r", vmin=0, vmax=16)
    ax.set_yticks(10 * np.arange(len(rows)) + 4.5, list(rows))
    ax.set_xticks([])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def _scatter(points: Table, ax: Axes) -> Floats:
    records, columns = as_matrix(points, "points")
    if len(columns) != 2:
        raise ValueError(f"points has {len(columns)} columns: choose two to draw.")
    ax.plot(*records.T, "o", color=COLOURS[0], alpha=0.6, markersize=4, markeredgewidth=0)
    ax.set(xlabel=columns[0], ylabel=columns[1], aspect="equal")
    return records


def _arrow(ax: Axes, tail: Floats, tip: Floats, colour: str, width: float) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "lw": width, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(tip), tuple(tail), arrowprops=style)
    ax.update_datalim([tail, tip])
    ax.autoscale_view()
