"""The lattice of itemsets as Apriori prunes it, and rules by their three measures."""

from itertools import combinations

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Patch

from fda_helpers.methods.itemsets import Itemset, Level
from fda_helpers.plots.style import COLOURS, GREY, INK

MAX_ITEMS = 5
# Each fate's fill, outline, outline style and text colour.
LOOKS = {
    "frequent": (COLOURS[0], COLOURS[0], "-", "white"),
    "too rare": ("white", COLOURS[1], "-", INK),
    "pruned": ("white", INK, "--", INK),
    "never built": ("#F2F2F2", "#F2F2F2", "-", "#707070"),
}


def plot_lattice(levels: list[Level], ax: Axes | None = None) -> Axes:
    """Every itemset, written as its items' initials, with its fate and any count."""
    items = [item for (item,) in levels[0].counted]
    if len(items) > MAX_ITEMS:
        raise ValueError(f"The lattice is legible for {MAX_ITEMS} items, not {len(items)}.")
    ax = ax or plt.subplots(figsize=(8.5, 4.4))[1]
    places: dict[Itemset, tuple[float, int]] = {}
    for size in range(1, len(items) + 1):
        row = list(combinations(items, size))
        places |= {s: (i - (len(row) - 1) / 2, size) for i, s in enumerate(row)}
    fates = {s: level.fate(s) for level in levels for s in [*level.counted, *level.pruned]}
    counts = {s: n for level in levels for s, n in level.counted.items()}
    edges = [(part, s) for s in places for part in combinations(s, len(s) - 1) if part]
    colours = [GREY if whole in counts else "#E5E5E5" for _, whole in edges]
    lines = [(places[part], places[whole]) for part, whole in edges]
    ax.add_collection(LineCollection(lines, colors=colours, linewidths=0.7))
    for itemset, (x, y) in places.items():
        fill, outline, style, ink = LOOKS[fates.get(itemset, "never built")]
        text = "".join(str(item)[0].upper() for item in itemset)
        text += f": {counts[itemset]}" if itemset in counts else ""
        box = {"boxstyle": "round", "fc": fill, "ec": outline, "ls": style, "lw": 1.3}
        ax.text(x, y, text, color=ink, ha="center", va="center", bbox=box)
    key = [Patch(fc=f, ec=e, ls=s, label=fate) for fate, (f, e, s, _) in LOOKS.items()]
    ax.legend(handles=key, loc="lower right")
    reach = max(x for x, _ in places.values()) + 0.6
    ax.set(xlim=(-reach, reach), ylim=(len(items) + 0.4, 0.6), ylabel="items in the set")
    ax.set(xticks=[], yticks=range(1, len(items) + 1))
    ax.spines[:].set_visible(False)
    return ax


def plot_rules(rules: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """A point for each rule, by support and confidence. Greater lift is darker and larger."""
    ax = ax or plt.subplots()[1]
    rising = rules.iloc[::-1]  # so that the greatest lifts are drawn on top
    dots = ax.scatter(
        rising["support"],
        rising["confidence"],
        c=rising["lift"],
        s=4 * rising["lift"].clip(1, 25),
        cmap="cividis_r",
        linewidths=0,
    )
    ax.figure.colorbar(dots, ax=ax, label="lift")
    ax.set(xlabel="support (fraction of baskets; logarithmic scale)", ylabel="confidence")
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter("{x:g}")
    ax.xaxis.set_minor_formatter(lambda x, _: f"{x:g}" if f"{x:e}"[0] in "25" else "")
    return ax
