"""Helpers for Foundations of Data Analytics. Each name is imported on first use."""

from importlib import import_module
from typing import Any

_HOMES = {
    "about": "data",
    "load": "data",
    "checking": "checks",
    "trying": "checks",
    "show_source": "source",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"fda_helpers has no {name!r}; it has {', '.join(_HOMES)}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
