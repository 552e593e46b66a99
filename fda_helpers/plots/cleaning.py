"""Where a table's values are missing, and what each treatment does to a distribution."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fda_helpers.methods.inputs import Values
from fda_helpers.plots.style import COLOURS, INK


def plot_missing(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """A stripe for each column, with a dark mark at every record that lacks a value."""
    ax = ax or plt.gca()
    rows = np.arange(table.shape[1])
    ax.barh(rows, len(table), height=0.8, color="#E8E8E8")
    for row, (_, column) in enumerate(table.items()):
        ax.vlines(np.flatnonzero(column.isna()), row - 0.4, row + 0.4, INK, linewidth=0.5)
    shares = table.isna().mean()
    ax.set_yticks(rows, [f"{name} ({share:.0%})" for name, share in shares.items()])
    ax.set(xlabel="Record, in table order", ylabel="Attribute (share missing)")
    ax.set(xlim=(0, len(table)), ylim=(len(rows) - 0.5, -0.5))
    return ax


def plot_treatments(versions: Mapping[str, Values], bins: Values, label: str) -> Figure:
    """Histograms of one attribute after each treatment, on shared axes, with their summaries."""
    figure, axes = plt.subplots(
        1, len(versions), sharex=True, sharey=True, squeeze=False, figsize=(8.5, 3.2)
    )
    for ax, (treatment, values) in zip(axes[0], versions.items(), strict=True):
        known = pd.Series(values).dropna()
        ax.hist(known, bins=bins, color=COLOURS[0])
        summary = f"n {len(known):,}, mean {known.mean():.1f}, sd {known.std():.1f}"
        ax.set_title(f"{treatment}\n{summary}", fontsize=10)
        ax.set_xlabel(label)
    axes[0, 0].set_ylabel("Records")
    return figure
