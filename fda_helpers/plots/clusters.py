"""Clusters in the plane: around centres, round by round, and by density."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle
from matplotlib.patheffects import withStroke

from fda_helpers.methods.centres import Clustering
from fda_helpers.methods.density import NOISE, DensityClustering
from fda_helpers.methods.inputs import (
    Floats,
    Table,
    Values,
    as_codes,
    as_matrix,
    require_same_length,
)
from fda_helpers.plots.style import COLOURS, GREY, INK, MARKERS

# Black is kept for outlines and paths. Six colours and seven markers give 42 different pairs.
PALETTE = COLOURS[:-1]


def plot_clusters(table: Table, labels: Values, ax: Axes | None = None) -> Axes:
    """Two attributes to the same scale, with a colour and a marker for each cluster."""
    ax, points = _plane(table, ax)
    codes, clusters = as_codes(labels, "labels")
    require_same_length(table=points, labels=codes)
    for code, cluster in enumerate(clusters.tolist()):
        x, y = points[codes == code].T
        if cluster == NOISE:
            ax.plot(x, y, "x", color=GREY, markersize=_size(points), label="noise")
            continue
        i = cluster if isinstance(cluster, int) else code
        name = f"cluster {cluster}" if isinstance(cluster, int) else str(cluster)
        ax.plot(
            x,
            y,
            MARKERS[i % len(MARKERS)],
            color=_colour(i),
            markersize=_size(points),
            markeredgewidth=0,
            alpha=0.8,
            label=name,
        )
    return ax


def plot_centres(found: Clustering, ax: Axes | None = None, *, spokes: bool = False) -> Axes:
    """A clustering with stars at its centres, and perhaps a line to each from its records."""
    ax = plot_clusters(pd.DataFrame(found.points, columns=found.columns), found.labels, ax)
    if spokes:
        ends = np.stack([found.points, found.positions[found.labels]], axis=1)
        ax.add_collection(LineCollection(list(ends), colors=GREY, linewidths=0.5, zorder=1))
    x, y = found.positions.T
    # A star can hide a record, so it wears that cluster's colour.
    fills = [_colour(cluster) for cluster in range(len(x))]
    stars = ax.scatter(x, y, s=150, c=fills, marker="*", edgecolors=INK, zorder=3)
    stars.set(linewidth=1.1, path_effects=[withStroke(linewidth=3.5, foreground="white")])
    return ax


def plot_round(steps: Sequence[Clustering], number: int, ax: Axes | None = None) -> Axes:
    """One round of k-means, counted from 1, with the paths that the centres took to it."""
    ax = plot_centres(steps[number - 1], ax)
    paths = np.array([step.positions for step in steps[:number]])
    ax.plot(paths[..., 0], paths[..., 1], ".-", color=INK, linewidth=1, zorder=1.9)
    ax.set_title(f"Round {number}: cost {steps[number - 1].squared_cost:,.1f}")
    return ax


def plot_roles(table: Table, found: DensityClustering, eps: float, ax: Axes | None = None) -> Axes:
    """Core, border and noise records, with each core record's neighbourhood shaded."""
    ax, points = _plane(table, ax)
    for (x, y), cluster in zip(points[found.core], found.labels[found.core], strict=True):
        ax.add_patch(Circle((x, y), eps, color=_colour(cluster), alpha=0.13, linewidth=0))
    for role, marker, fill in [("core", "o", INK), ("border", "o", "white"), ("noise", "x", INK)]:
        x, y = points[found.roles == role].T
        ax.plot(x, y, marker, color=INK, markerfacecolor=fill, markersize=7, label=role)
    return ax


def name_points(table: pd.DataFrame, ax: Axes) -> None:
    """Write each record's index label beside its point."""
    for name, (x, y) in table.iterrows():
        ax.annotate(str(name), (x, y), xytext=(-6, 5), textcoords="offset points", ha="right")


def _plane(table: Table, ax: Axes | None) -> tuple[Axes, Floats]:
    points, columns = as_matrix(table, "table")
    if len(columns) != 2:
        raise ValueError(f"A picture needs exactly two columns, not {len(columns)}: pick two.")
    ax = ax or plt.subplots()[1]
    ax.set(xlabel=str(columns[0]), ylabel=str(columns[1]), aspect="equal")
    return ax, points


def _colour(cluster: int) -> str:
    return PALETTE[cluster % len(PALETTE)]


def _size(points: Floats) -> float:
    return 8 if len(points) < 40 else 4.5 if len(points) < 500 else 3.5
