"""Show a result, as a card in a notebook and as plain text elsewhere."""

import re
from dataclasses import asdict
from html import escape
from typing import Any

from fda_helpers.checks.result import METADATA_KEY, Result, Verdict

# Only the edge and a faint wash are coloured, so the text suits light and dark themes.
_GREEN, _GREY, _AMBER, _RED = "0, 158, 115", "140, 140, 140", "230, 159, 0", "213, 94, 0"
_LOOKS = {
    Verdict.RIGHT: ("✓", _GREEN, "right."),
    Verdict.RECORDED: ("●", "0, 114, 178", "answer recorded."),
    Verdict.NOT_ATTEMPTED: ("○", _GREY, "not attempted yet."),
    Verdict.WRONG_FORM: ("✗", _AMBER, ""),
} | dict.fromkeys([Verdict.ERROR, Verdict.MISCONCEPTION, Verdict.WRONG], ("✗", _RED, ""))


def symbol(verdict: Verdict) -> str:
    return _LOOKS[verdict][0]


def as_text(result: Result) -> str:
    mark, _, headline, detail = _parts(result)
    text = f"{mark} {result.exercise}: {headline}" + (f"\n  {detail}" if detail else "")
    return text.replace("`", "")


def as_html(result: Result) -> str:
    mark, colour, headline, detail = _parts(result)
    style = (
        f"border-left: 4px solid rgb({colour}); background-color: rgba({colour}, 0.12); "
        "padding: 0.5em 0.8em; line-height: 1.5"
    )
    return (
        f'<div class="mathjax_ignore tex2jax_ignore" style="{style}">'
        f"<strong>{mark} {escape(result.exercise)}:</strong> {_marked_up(headline)}"
        f"{'<br>' + _marked_up(detail) if detail else ''}</div>"
    )


def show(result: Result, **extra: Any) -> None:
    from IPython.display import display  # slow to import, and commands need only the text

    display(
        {"text/plain": as_text(result), "text/html": as_html(result)},
        metadata={METADATA_KEY: asdict(result) | extra},
        raw=True,
    )


def _parts(result: Result) -> tuple[str, str, str, str]:
    mark, colour, usual = _LOOKS[result.verdict]
    return mark, colour, result.case or usual or "not right yet.", result.diagnosis


def _marked_up(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))
