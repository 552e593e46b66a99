"""The progress bar of a long command."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.markup import escape
from rich.progress import track

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """Pass the items through, drawing a progress bar if a person is watching."""
    console = Console(stderr=True)
    return track(
        items,
        escape(label),
        total,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
