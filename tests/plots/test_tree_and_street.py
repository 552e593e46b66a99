from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from fda_helpers.data import load
from fda_helpers.methods.svm import LinearSVM
from fda_helpers.methods.trees import DecisionTree
from fda_helpers.plots.margins import plot_street
from fda_helpers.plots.trees import plot_tree


@pytest.fixture
def ax():
    return FigureCanvasAgg(Figure(figsize=(11, 5), layout="constrained")).figure.subplots()


def test_a_big_tree_is_cut_short_and_no_labels_overlap(ax):
    cars = load("auto_mpg")
    tree = DecisionTree("ssd").fit(cars[["weight", "horsepower", "year"]], cars["mpg"])
    plot_tree(tree, ax)
    ax.figure.canvas.draw()
    cut_short = [node for node in tree.nodes_ if node.depth == 3 and node.split]
    assert sum("goes on" in text.get_text() for text in ax.texts) == len(cut_short) > 0
    boxes = [text.get_bbox_patch().get_window_extent() for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_labels_with_dollar_signs_stay_text(ax):
    plot_tree(DecisionTree().fit({"price": ["$1_^$", "$2"]}, ["a", "b"]), ax)
    ax.figure.canvas.draw()
    assert "$1_^$" in [text.get_text() for text in ax.texts]


def test_the_street_rings_the_support_vectors(ax):
    X, y = [[0, 0], [1, 1], [3, 3], [5, 4]], list("aabb")
    plot_street(LinearSVM(100).fit(X, y), X, y, ax)
    assert ax.collections[-1].get_offsets().tolist() == [[1, 1], [3, 3]]
    boundary = ax.collections[1].get_paths()[1].vertices
    np.testing.assert_allclose(boundary.sum(axis=1), 4, atol=1e-4)
