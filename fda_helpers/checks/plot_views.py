"""Views of a plot: what its axes hold, however it was drawn."""

from typing import TYPE_CHECKING, Any

import numpy as np

from fda_helpers.checks.diagnoses import Say
from fda_helpers.checks.views import Plain, any_order, not_attempted, plain, wrong_form

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def bar_heights(ax: Any) -> Plain:
    """The heights of a bar chart or a histogram, from left to right."""
    from matplotlib.patches import Rectangle, StepPatch

    patches = as_axes(ax).patches
    bars = sorted((p for p in patches if isinstance(p, Rectangle)), key=Rectangle.get_x)
    steps = [h for p in patches if isinstance(p, StepPatch) for h in p.get_data()[0]]
    return _drawn([bar.get_height() for bar in bars] or steps, "bars")


def scatter_points(ax: Any) -> Plain:
    """The (x, y) of every marker, in any order."""
    from matplotlib.collections import PathCollection

    axes = as_axes(ax)
    groups = [c.get_offsets() for c in axes.collections if isinstance(c, PathCollection)]
    groups += [line.get_xydata() for line in axes.lines if line.get_linestyle() == "None"]
    points = [p for group in groups for p in np.ma.filled(group, np.nan) if np.isfinite(p).all()]
    return any_order(_drawn(points, "points"))


def line_points(ax: Any) -> Plain:
    """The (x, y) along the line with the most points, so that guide lines do not count."""
    lines = [line for line in as_axes(ax).lines if line.get_linestyle() != "None"]
    paths = [np.asarray(line.get_xydata()).tolist() for line in lines]
    return _drawn(max(paths, key=len, default=[]), "line")


def as_axes(ax: Any) -> "Axes":
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    if ax is ...:
        raise not_attempted()
    if isinstance(ax, Figure) and len(ax.axes) == 1:
        return ax.axes[0]
    if not isinstance(ax, Axes):
        raise wrong_form(Say.NOT_AXES)
    return ax


def _drawn(data: list[Any], what: str) -> Plain:
    if not data:
        raise wrong_form(Say.NOT_DRAWN, f"The plot has no {what}.")
    return plain(data)
