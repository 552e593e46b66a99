"""Pictures of vectors, taxonomies and the edit-distance table."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Arc, Rectangle

from fda_helpers.methods.edit_distance import edit_route, edit_table
from fda_helpers.plots.style import COLOURS, GREY, INK


def vector_arrows(vectors: dict[str, Sequence[float]], ax: Axes | None = None) -> Axes:
    """Named arrows from the origin, with the angle between the first two marked."""
    ax = ax or plt.subplots()[1]
    for (name, (x, y)), colour in zip(vectors.items(), COLOURS, strict=False):
        offset = (-8, 6) if y > x else (4, -12)  # clear of the arrow
        arrow = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
        shorter_on_top = 3 + 1 / (1 + np.hypot(x, y))
        ax.annotate("", (x, y), xytext=(0, 0), arrowprops=arrow, zorder=shorter_on_top)
        ax.annotate(f"{name} = ({x:g}, {y:g})", (x, y), xytext=offset, textcoords="offset points")
    tips = np.array(list(vectors.values()), dtype=float)
    low, high = np.sort(np.degrees(np.arctan2(tips[:2, 1], tips[:2, 0])))
    radius = 0.45 * np.hypot(*tips[:2].T).min()
    ax.add_patch(Arc((0, 0), 2 * radius, 2 * radius, theta1=low, theta2=high, color=INK))
    middle = np.radians((low + high) / 2)
    label_at = 1.3 * radius * np.cos(middle), 1.3 * radius * np.sin(middle)
    ax.text(*label_at, f"{high - low:.0f}°", ha="center", va="center")
    ax.set(xlim=(0, tips[:, 0].max() * 1.4), ylim=(0, tips[:, 1].max() * 1.1), aspect="equal")
    ax.grid()
    return ax


def taxonomy_tree(paths: Sequence[Sequence[str]], ax: Axes | None = None) -> Axes:
    """The tree that some paths make, each running from its broadest group to its leaf."""
    ax = ax or plt.subplots()[1]
    leaves = sorted(map(tuple, paths))
    below: dict[tuple[str, ...], list[int]] = {}
    for place, leaf in enumerate(leaves):
        for depth in range(len(leaf) + 1):
            below.setdefault(leaf[:depth], []).append(place)
    at = {node: (len(node), -float(np.mean(places))) for node, places in below.items()}
    for node, (x, y) in at.items():
        if node:
            ax.plot(*zip(at[node[:-1]], (x, y), strict=True), color=GREY)
        box = {"boxstyle": "round", "fc": "white", "ec": COLOURS[0] if node in leaves else GREY}
        ax.text(x, y, node[-1] if node else "everything", ha="center", va="center", bbox=box)
    ax.margins(0.12, 0.08)
    ax.set_axis_off()
    return ax


def edit_grid(source: str, target: str, filled: int | None = None, ax: Axes | None = None) -> Axes:
    """The edit-distance table with a cheapest route shaded.

    Given `filled`, show only that many inner cells, and the three that the latest came from.
    """
    ax = ax or plt.subplots()[1]
    table = edit_table(source, target)
    if filled is None:
        latest = len(source), len(target)
        shaded = [(0, 0), *((e.row, e.column) for e in edit_route(source, target))]
    else:
        i, j = divmod(filled - 1, len(target))
        latest = i + 1, j + 1
        shaded = [(i, j), (i, j + 1), (i + 1, j)]
    for (i, j), cost in np.ndenumerate(table.to_numpy()):
        fill = "#CFE6F5" if (i, j) in shaded else "white"
        ax.add_patch(Rectangle((j - 0.5, i - 0.5), 1, 1, facecolor=fill, edgecolor=GREY))
        if j == 0 or (i, j) <= latest:
            weight = "bold" if (i, j) in shaded else "normal"
            ax.text(j, i, str(cost), ha="center", va="center", weight=weight)
    corner = latest[1] - 0.5, latest[0] - 0.5
    ax.add_patch(Rectangle(corner, 1, 1, fill=False, ec=COLOURS[1], lw=3, clip_on=False))
    ax.set_xticks(range(table.shape[1]), table.columns, parse_math=False)
    ax.set_yticks(range(table.shape[0]), table.index, parse_math=False)
    ax.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=12)
    ax.set(xlim=(-0.5, len(target) + 0.5), ylim=(len(source) + 0.5, -0.5), aspect="equal")
    ax.spines[:].set_visible(False)
    return ax
