import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from fda_helpers.methods.confusion import confusion_matrix
from fda_helpers.methods.neighbours import NeighbourClassifier
from fda_helpers.methods.roc import roc_curve
from fda_helpers.plots.classifiers import plot_confusion, plot_roc
from fda_helpers.plots.regions import plot_regions


def test_a_region_has_the_colour_of_the_records_that_lie_in_it():
    X, y = [[0, 0], [9, 0], [0, 9]], ["c", "a", "b"]
    ax = plot_regions(NeighbourClassifier(1).fit(X, y), X, y, ax=Figure().subplots())
    (image,) = ax.images
    assert image.origin == "lower"
    corners = {"c": (0, 0), "a": (0, -1), "b": (-1, 0)}
    for line in ax.lines:
        tint = image.get_array()[corners.pop(line.get_label())]
        assert tuple(tint[:3]) == pytest.approx(to_rgb(line.get_color()))
    assert not corners


def test_regions_need_two_columns():
    with pytest.raises(ValueError, match="for 2 columns"):
        plot_regions(None, [[1, 2, 3]], ["a"])


def test_actual_classes_run_down_a_confusion_matrix():
    ax = plot_confusion(confusion_matrix(list("aaab"), list("abbb")), ax=Figure().subplots())
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("predicted", "actual")
    assert {t.get_position(): t.get_text() for t in ax.texts}[1, 0] == "2"


@pytest.mark.parametrize(("threshold", "point"), [(9, [0, 0]), (3, [0, 0.5]), (1.5, [1, 0.5])])
def test_a_threshold_is_marked_where_it_falls_on_the_curve(threshold, point):
    curve = roc_curve([1, 0, 1], [3, 2, 1], positive=1)
    ax = plot_roc({"model": curve}, threshold=threshold, ax=Figure().subplots())
    assert ax.lines[1].get_xydata().tolist() == [point]
