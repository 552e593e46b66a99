"""Draw a support vector machine's street and the records that hold it in place."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from fda_helpers.methods.inputs import (
    Table,
    Values,
    as_codes,
    as_matrix,
    require_fitted,
    require_same_length,
)
from fda_helpers.plots.style import COLOURS, INK, MARKERS

GRID = 120


def plot_street(svm: Any, X: Table, y: Values, ax: Axes | None = None) -> Axes:
    """The boundary (score 0), the street's edges (±1) and, ringed, the support vectors.

    `svm` is a LinearSVM or scikit-learn's SVC, fitted to these records and two attributes.
    """
    require_fitted(svm, "support_")
    points, columns = as_matrix(X, "X")
    codes, classes = as_codes(y, "y")
    require_same_length(X=points, y=codes)
    if len(columns) != 2 or len(classes) != 2:
        raise ValueError("A street can be drawn only for two columns of X and two classes.")
    ax = ax or plt.subplots(figsize=(6, 4.4))[1]
    room = 0.12 * np.ptp(points, axis=0).max()
    low, high = points.min(axis=0) - room, points.max(axis=0) + room
    across, up = np.meshgrid(*np.linspace(low, high, GRID).T)
    grid = np.column_stack([across.ravel(), up.ravel()])
    places = pd.DataFrame(grid, columns=columns) if isinstance(X, pd.DataFrame) else grid
    scores = svm.decision_function(places).reshape(GRID, GRID)
    ax.contourf(across, up, scores, levels=[-1, 1], colors=["#EBEBEB"])
    ax.contour(
        across,
        up,
        scores,
        levels=[-1, 0, 1],
        colors=INK,
        linestyles=["--", "-", "--"],
        linewidths=[0.8, 1.6, 0.8],
    )
    size = 45 if len(points) < 30 else 14
    for code, label in enumerate(classes):
        x1, x2 = points[codes == code].T
        ax.scatter(x1, x2, size, COLOURS[code], marker=MARKERS[code], label=label, zorder=3)
    x1, x2 = points[svm.support_].T
    ax.scatter(x1, x2, 4.5 * size, "none", edgecolors=INK, lw=0.7, label="support vector")
    # Equal scales, or the street would not look square to the weights.
    ax.set(xlabel=columns[0], ylabel=columns[1], aspect="equal")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return ax
