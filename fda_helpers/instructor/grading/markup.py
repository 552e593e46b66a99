"""Make what a student wrote or displayed safe to show to a marker who is logged in."""

import re
from base64 import b64encode
from html import escape
from typing import Any

import nh3
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbgrader.utils import is_locked

PICTURES = ("image/png", "image/jpeg", "image/gif")
BASE64 = re.compile(r"[A-Za-z0-9+/=\s]*")
# Without one of these, Markdown cannot make a tag of the writer's choosing or a link.
MAY_BE_ACTIVE = re.compile(r"[<\[&]|```|~~~")
# MathJax commands that make links or attributes.
ACTIVE_TEX = re.compile(r"\\(?=href|require|mmlToken|style|class|cssId|unicode|bbox)")
CLEANED = re.compile(r'<div class="cleaned">([^\n\r]*)</div>')
STYLES = {
    *("background", "background-color", "border", "border-left", "border-radius", "color"),
    *("font-family", "font-size", "font-style", "font-weight", "padding", "padding-left"),
    *("text-align", "text-decoration", "white-space", "max-width", "width"),
}


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "href":
        return value if re.match(r"https?://|mailto:", value) else None
    if name == "src":  # A picture in the page or beside the notebook: nothing is fetched.
        return value if re.match(r"data:image/|(\w[\w -]*/)*\w[\w .-]*\Z", value) else None
    if name == "style" and re.search(r"url|image|\\", value, re.IGNORECASE):
        return None
    return value


_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"font", "tfoot"},
    attributes={**nh3.ALLOWED_ATTRIBUTES, "*": {"style", "title"}, "font": {"color"}},
    attribute_filter=_attribute,
    url_schemes={"http", "https", "mailto", "data"},
    filter_style_properties=STYLES,
    allowed_classes={"table": {"dataframe"}},
)


def clean_html(html: str) -> str:
    return _inert_tex(_CLEANER.clean(html))


def harmless(notebook: NotebookNode) -> None:
    """Remove, in place, whatever could run or fetch anything when the notebook is shown."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                if "data" in output:
                    _clean_output(output)
                if not isinstance(output.get("execution_count", 0), int):
                    output.execution_count = None
        elif not is_locked(cell):
            if cell.cell_type == "raw":
                cell.cell_type, cell.source = "markdown", _block(_as_text(cell.source))
            cell.source = _clean_markdown(cell.source, cell.pop("attachments", {}))


def _inert_tex(text: str) -> str:
    return ACTIVE_TEX.sub("\\\\ ", text)


def _as_text(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def _block(html: str) -> str:
    """On one line, Markdown passes HTML through without looking for more Markdown in it."""
    line = re.sub(r"[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]", "&#10;", clean_html(html).strip())
    return f'<div class="cleaned">{line}</div>'


def _clean_markdown(source: str, attachments: dict[str, Any]) -> str:
    if not MAY_BE_ACTIVE.search(source):
        return _inert_tex(source)
    if already := CLEANED.fullmatch(source):
        return _block(already[1])
    try:
        renderer = IPythonRenderer(escape=False, attachments=attachments, exclude_anchor_links=True)
        return _block(MarkdownWithMath(renderer=renderer).render(source))
    except Exception:  # Such as a missing attachment, which would spoil the whole page.
        return _block(_as_text(source))


def _clean_output(output: NotebookNode) -> None:
    given = {form: data for form, data in output.data.items() if isinstance(data, str)}
    kept = {f: given[f] for f in PICTURES if f in given and BASE64.fullmatch(given[f])}
    if "text/plain" in given:
        kept["text/plain"] = given["text/plain"]
    if "text/latex" in given:
        kept["text/latex"] = _inert_tex(given["text/latex"]).replace("<", r"\lt ")
    if "text/markdown" in given:
        kept["text/markdown"] = _clean_markdown(given["text/markdown"], {})
    if "image/svg+xml" in given:  # As a picture, a drawing's scripts do not run.
        encoded = b64encode(given["image/svg+xml"].encode(errors="replace")).decode()
        given["text/html"] = f'<img src="data:image/svg+xml;base64,{encoded}">'
    if html := clean_html(given.get("text/html", "").encode(errors="replace").decode()).strip():
        kept["text/html"] = html
    output.data = kept or {"text/plain": "[This output cannot be shown safely.]"}
    # Exporters copy a picture's metadata into its tag.
    sizes = {
        form: {k: v for k, v in size.items() if k in ("width", "height") and type(v) is int}
        for form, size in output.metadata.items()
        if form in PICTURES and isinstance(size, dict)
    }
    card = {"fda": output.metadata["fda"]} if "fda" in output.metadata else {}
    output.metadata = {**sizes, **card}
