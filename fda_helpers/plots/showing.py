"""Put a figure in a notebook: still, or redrawn as the student moves a control."""

import gc
import inspect
from base64 import b64encode
from collections.abc import Callable, Iterable
from html import escape
from io import BytesIO
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def show(description: str) -> None:
    """Like `plt.show()`, with a description for anyone who cannot see the figure."""
    _display(_take_picture(), description, {})


def explore(draw: Callable[..., object], description: str, **choices: Iterable[Any]) -> None:
    """Show what `draw` plots, with a control for each of its arguments that is named here.

    Each control starts at the argument's default. A reader with no kernel sees that picture.
    """
    import ipywidgets as widgets

    defaults = inspect.signature(draw).parameters
    controls = {}
    for name, values in choices.items():
        options = list(values)
        sliding = not isinstance(options[0], str | bool)
        controls[name] = (widgets.SelectionSlider if sliding else widgets.ToggleButtons)(
            options=[(f"{o:g}" if sliding else str(o), o) for o in options],
            value=defaults[name].default,
            description=name.replace("_", " "),
            style={"description_width": "initial"},
            **({"continuous_update": False, "layout": {"width": "32em"}} if sliding else {}),
        )
    image = widgets.Image(layout={"align_self": "flex-start", "max_width": "100%"})

    def redraw(_change: object = None) -> None:
        draw(**{name: control.value for name, control in controls.items()})
        image.value = _take_picture()

    redraw()
    # A full garbage collection takes longer than a redraw, so spare it the libraries' objects.
    gc.collect()
    gc.freeze()
    for control in controls.values():
        control.observe(redraw, "value")
    panel = widgets.VBox([*controls.values(), image])
    view = {"model_id": panel.model_id, "version_major": 2, "version_minor": 0}
    _display(bytes(image.value), description, {WIDGET_VIEW: view})


def _take_picture() -> bytes:
    """The current figure as a PNG. It is closed, or Jupyter would show it a second time."""
    if not plt.get_fignums():
        raise ValueError("There is no figure to show: draw one first, in the same cell.")
    picture = BytesIO()
    plt.gcf().savefig(picture, format="png", metadata={"Software": None})
    plt.close()
    return picture.getvalue()


def _display(png: bytes, description: str, extra: dict[str, Any]) -> None:
    figure = {"image/png": b64encode(png).decode(), "text/plain": "<Figure>", **extra}
    display(figure, metadata={"image/png": {"alt": description}}, raw=True)
    # JupyterLab ignores an output's alt text, so the description is a caption as well.
    caption = f'<p style="font-size:90%;opacity:0.75;max-width:50em">{escape(description)}</p>'
    display({"text/html": caption, "text/plain": description}, raw=True)
