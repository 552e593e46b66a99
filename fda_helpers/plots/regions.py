"""Which class a predictor gives to every point of a plane."""

from collections.abc import Hashable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from fda_helpers.methods.inputs import (
    Floats,
    Table,
    Values,
    as_codes,
    as_matrix,
    require_same_length,
)
from fda_helpers.plots.style import COLOURS, INK, MARKERS


def plot_regions(
    model: Any,
    X: Table,
    y: Values,
    *,
    ax: Axes | None = None,
    legend: bool = True,
    resolution: int = 150,
) -> Axes:
    """Shade a fitted model's predictions behind the records, which have two attributes."""
    (points, names), (codes, classes) = as_matrix(X, "X"), as_codes(y, "y")
    require_same_length(X=points, y=codes)
    if len(names) != 2 or len(classes) > len(COLOURS):
        raise ValueError(
            f"Regions are drawn for 2 columns and up to {len(COLOURS)} classes, not "
            f"{len(names)} and {len(classes)}: fit the model to fewer."
        )
    ax = ax or plt.subplots()[1]
    across, up = (_span(column, resolution) for column in points.T)
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
    named = isinstance(X, pd.DataFrame)
    predicted = model.predict(pd.DataFrame(grid, columns=names) if named else grid)
    regions = pd.Index(classes).get_indexer(predicted).reshape(resolution, resolution)
    tints = to_rgba_array([*COLOURS, "white"], alpha=0.16)  # white: a class not in y
    extent = (across[0], across[-1], up[0], up[-1])
    ax.imshow(tints[regions], extent=extent, origin="lower", aspect="auto")
    for code, label in enumerate(classes):
        if 0 < (inside := regions == code).mean() < 1:
            ax.contour(across, up, inside, levels=[0.5], colors=INK, linewidths=0.6)
        _plot_class(ax, points[codes == code], code, label)
    ax.set(xlabel=str(names[0]), ylabel=str(names[1]), xlim=extent[:2], ylim=extent[2:])
    if legend:
        ax.legend(frameon=True, framealpha=0.9, edgecolor="none", handletextpad=0.1)
    return ax


def _plot_class(ax: Axes, points: Floats, code: int, label: Hashable) -> None:
    look = {"color": COLOURS[code], "markeredgecolor": "white", "markeredgewidth": 0.4}
    ax.plot(*points.T, MARKERS[code], ms=6, label=str(label), **look)  # type: ignore[arg-type]


def _span(values: Floats, resolution: int) -> Floats:
    margin = 0.06 * np.ptp(values) or 1
    return np.linspace(values.min() - margin, values.max() + margin, resolution)
