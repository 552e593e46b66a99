"""HTML pages that need no other file, run no script, and fetch nothing."""

import re
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from nbconvert.filters import markdown2html_mistune
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from fda_helpers.instructor.grading.markup import clean_html
from fda_helpers.instructor.results.marks import show_points

_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(cssclass="code")
MAX_HIGHLIGHTED = 5_000


def render(template: str, **values: Any) -> bytes:
    page = _environment().get_template(template).render(**values)
    # A notebook's JSON can hold half of a surrogate pair.
    return page.encode("utf-8", errors="replace")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"points": _points, "prose": _prose, "code": _code, "written": _written}
    styles = _FORMATTER.get_token_style_defs(".code")
    environment.globals["code_style"] = Markup("\n".join(styles))
    return environment


def _points(points: float | None) -> str:
    return "–" if points is None else show_points(points)


def _prose(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _written(source: str) -> Markup:
    """A student's Markdown. It may have been graded by nbgrader, which cleans nothing."""
    try:
        return Markup(clean_html(markdown2html_mistune(source)))
    except Exception:  # Such as a picture that is an attachment.
        return Markup("<pre>{}</pre>").format(source)


@lru_cache(maxsize=1024)
def _code(source: str) -> Markup:
    if len(source) > MAX_HIGHLIGHTED:  # The lexer's time can grow faster than its text.
        return Markup("<pre>{}</pre>").format(source)
    return Markup(highlight(source, _LEXER, _FORMATTER))
