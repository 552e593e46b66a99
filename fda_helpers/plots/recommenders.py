"""Small rating matrices, the two thin tables that multiply to give one, and a map of items."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from fda_helpers.plots.style import COLOURS, GREY, INK

LABEL_OFFSETS = [(side * 5, rise) for rise in (0, 8, -8) for side in (1, -1)]
"""Where a name may go, in points from its marker, best first: across (outwards) and up."""


def plot_ratings(
    table: pd.DataFrame, guesses: pd.DataFrame | None = None, ax: Axes | None = None
) -> Axes:
    """A users × items table of 1 to 5 stars. Its gaps show "?", or `guesses` in brackets."""
    ax = ax or plt.gca()
    _grid(table, ax, "Blues", (0, 6))
    for row, column in np.argwhere(table.isna()):
        text = "?" if guesses is None else f"({guesses.iloc[row, column]:.1f})"
        ax.text(column, row, text, ha="center", va="center", color=COLOURS[1])
    return ax


def plot_factorisation(users: pd.DataFrame, items: pd.DataFrame) -> Figure:
    """Users' factors on the left, items' on top, and each dot product where they meet."""
    factors, product = users.shape[1], users @ items.T
    figure, axes = plt.subplot_mosaic(
        [[".", "items"], ["users", "product"]],
        width_ratios=[factors, len(items)],
        height_ratios=[factors, len(users)],
        figsize=(7, 4),
    )
    limit = 1.3 * product.abs().to_numpy().max()
    for name, table in {"items": items.T, "users": users, "product": product}.items():
        _grid(table, axes[name], "RdBu", (-limit, limit))
    axes["product"].set(xticks=[], yticks=[], xlabel="user's factors · film's factors")
    return figure


def plot_item_map(points: pd.DataFrame, names: pd.Series, ax: Axes | None = None) -> Axes:
    """Items by their first two columns. Those in `names` are labelled, where there is room."""
    ax = ax or plt.gca()
    plane = points.iloc[:, :2]
    ax.plot(*plane.to_numpy().T, ".", color=GREY, alpha=0.5)
    ax.set(xlabel=plane.columns[0], ylabel=plane.columns[1])
    ax.margins(0.2, 0.06)
    ax.figure.canvas.draw()  # settles the layout, so that labels can be measured
    spots = {label: tuple(plane.loc[label]) for label in names.index}
    markers = ax.transData.transform(list(spots.values()))
    taken: list[Bbox] = []
    for label, name in names.items():
        outwards = 1 if spots[label][0] > plane.iloc[:, 0].mean() else -1
        for side, up in LABEL_OFFSETS:
            across = side * outwards
            text = ax.annotate(
                name,
                spots[label],
                (across, up),
                textcoords="offset points",
                ha="left" if across > 0 else "right",
                va="center",
                fontsize=8,
                in_layout=False,
                bbox={"color": "white", "alpha": 0.8, "pad": 0},
            )
            box = text.get_window_extent().padded(1)
            if not box.count_overlaps(taken) and not box.padded(2).count_contains(markers):
                taken.append(box)
                ax.plot(*spots[label], "o", color=COLOURS[0])
                break
            text.remove()
    return ax


def _grid(table: pd.DataFrame, ax: Axes, colours: str, limits: tuple[float, float]) -> None:
    values = table.to_numpy(dtype=float)
    image = ax.imshow(values, cmap=colours, vmin=limits[0], vmax=limits[1], aspect="auto")
    for row, column in np.argwhere(~np.isnan(values)):
        value = values[row, column]
        is_dark = np.mean(image.to_rgba(value)[:3]) < 0.55
        ink = "white" if is_dark else INK
        ax.text(column, row, f"{value + 0:g}", ha="center", va="center", color=ink)
    ax.set_xticks(range(table.shape[1]), table.columns)
    ax.set_yticks(range(len(table)), table.index)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
