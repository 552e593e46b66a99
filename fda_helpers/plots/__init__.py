"""The course's visual style, and a module per topic that draws what its methods return."""

from fda_helpers.plots.showing import explore, show
from fda_helpers.plots.style import COLOURS, GREY, INK, LINES, MARKERS, use_style

__all__ = ["COLOURS", "GREY", "INK", "LINES", "MARKERS", "explore", "show", "use_style"]
