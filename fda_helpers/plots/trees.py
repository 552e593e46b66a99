"""Draw a decision tree, with nothing but matplotlib."""

from textwrap import fill
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from fda_helpers.methods.inputs import require_fitted
from fda_helpers.methods.trees import DecisionTree
from fda_helpers.plots.style import COLOURS, GREY, INK

MOST_LEAVES = 12
TEXT: dict[str, Any] = {"ha": "center", "va": "center", "color": INK, "parse_math": False}


def plot_tree(tree: DecisionTree, ax: Axes | None = None) -> Axes:
    """Questions in square boxes and leaves in round ones, each with its node's number.

    A tree too wide to read is drawn down to the last level that fits.
    """
    require_fitted(tree, "nodes_")
    depth = _deepest_legible_level(tree)
    across = _positions(tree, depth)
    width = max(across.values()) + 1
    if ax is None:
        size = np.clip(1.2 * width, 5.5, 11), min(1.1 + 1.05 * depth, 9)
        _, ax = plt.subplots(figsize=size)
    font_size = 9 if width <= 8 else 7.5
    for number, x in across.items():
        node = tree.nodes_[number]
        box = {
            "boxstyle": "square,pad=0.4" if node.split else "round,pad=0.4,rounding_size=0.9",
            "facecolor": "white" if node.split else _tint(tree, number),
            "edgecolor": INK,
            "linewidth": 0.8,
        }
        label = _label(tree, number, is_cut_short=node.depth == depth)
        ax.text(x, node.depth, label, bbox=box, size=font_size, **TEXT).set_in_layout(False)
        if node.split is None or node.depth == depth:
            continue
        for branch, child in node.children.items():
            # Down, along and down again, so that each answer sits right above its node.
            bend = node.depth + 0.4
            corners = [x, x, across[child], across[child]]
            ax.plot(corners, [node.depth, bend, bend, node.depth + 1], color=GREY, lw=1)
            answer = fill(str(tree.answers(node.split)[branch]), 13)
            backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
            ax.text(across[child], bend + 0.13, answer, bbox=backing, size=font_size, **TEXT)
    ax.set(xlim=(-0.6, width - 0.4), ylim=(depth + 0.45, -0.4))
    ax.set_axis_off()
    if tree.criterion != "ssd":
        key = "counts: " + " | ".join(map(str, tree.classes_))
        ax.text(1, 1, key, transform=ax.transAxes, size=9, ha="right", va="top", parse_math=False)
    return ax


def _deepest_legible_level(tree: DecisionTree) -> int:
    ends = 1
    for node in tree.nodes_:  # level by level
        ends += max(0, len(node.children) - 1)
        if ends > MOST_LEAVES:
            return node.depth
    return tree.depth_


def _positions(tree: DecisionTree, depth: int) -> dict[int, float]:
    """Leaves stand one apart, and a parent midway between its outer children."""
    across: dict[int, float] = {}
    ends: list[int] = []

    def place(number: int) -> float:
        node = tree.nodes_[number]
        if node.children and node.depth < depth:
            below = [place(child) for child in node.children.values()]
            across[number] = (below[0] + below[-1]) / 2
        else:
            across[number] = len(ends)
            ends.append(number)
        return across[number]

    place(0)
    return across


def _label(tree: DecisionTree, number: int, is_cut_short: bool) -> str:
    node = tree.nodes_[number]
    holds = f"n = {node.size}" if node.counts is None else " | ".join(map(str, node.counts))
    if node.split is None:
        prediction = tree.prediction_at(number)
        says = f"{prediction:.4g}" if node.counts is None else fill(str(prediction), 12)
        return f"#{number}\n{says}\n{holds}"
    if is_cut_short:
        return f"#{number}\n{holds}\n(goes on)"
    question = f"#{number} {tree.columns_[node.split.attribute]}?"
    return f"{fill(question, 24)}\n{holds}"


def _tint(tree: DecisionTree, number: int) -> tuple[float, ...]:
    """A pale colour: the class's own, or a deeper blue for a higher number."""
    prediction = tree.nodes_[number].prediction
    if tree.criterion == "ssd":
        everything = [node.prediction for node in tree.nodes_]
        level = (prediction - min(everything)) / (np.ptp(everything) or 1)
        colour, strength = COLOURS[0], 0.05 + 0.45 * level
    else:
        colour, strength = COLOURS[prediction % len(COLOURS)], 0.3
    return tuple(1 - strength * (1 - np.array(to_rgb(colour))))
