"""One look for every figure."""

import matplotlib.pyplot as plt
from cycler import cycler

# Okabe and Ito's palette, which colour-blind readers can tell apart. Colour is never the
# only cue: group i also takes MARKERS[i] or LINES[i].
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = ("o", "^", "s", "D", "v", "P", "X")
LINES = ("-", "--", ":", "-.")
GREY = "#999999"
INK = "#222222"


def use_style() -> None:
    """Give this notebook's figures the course's colours, sizes and fonts."""
    plt.figure()  # Jupyter resets some settings when it first draws, so let it do that now
    plt.close()
    plt.rcParams.update(
        {
            "axes.axisbelow": True,
            "axes.edgecolor": "#666666",
            "axes.prop_cycle": cycler(color=COLOURS),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlelocation": "left",
            "axes.titlesize": 11,
            "figure.constrained_layout.use": True,
            "figure.dpi": 100,
            "figure.facecolor": "white",  # legible in a dark theme too
            "figure.figsize": (7, 3.8),
            "figure.titlesize": 12,
            "font.size": 10,
            "grid.color": "#E5E5E5",
            "image.cmap": "cividis",
            "legend.frameon": False,
            "lines.markersize": 5,
        }
    )
