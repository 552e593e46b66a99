"""What test cells call. A check says whether an answer is right and, if it is not, why."""

from fda_helpers.checks.cell import checking, trying
from fda_helpers.checks.plot_views import bar_heights, line_points, scatter_points
from fda_helpers.checks.views import any_order, grouping, labelled, plain, table, up_to_sign

__all__ = [
    "any_order",
    "bar_heights",
    "checking",
    "grouping",
    "labelled",
    "line_points",
    "plain",
    "scatter_points",
    "table",
    "trying",
    "up_to_sign",
]
