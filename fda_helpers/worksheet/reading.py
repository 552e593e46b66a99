"""Read a notebook as any editor may have saved it, keeping only what the student wrote."""

import json
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict

from fda_helpers.errors import UserError

LARGEST_FILE = 100 * 2**20
MOST_CELLS = 2000
MOST_SOURCE = 20 * 2**20
"""Characters in all cells together. Pictures pasted into Markdown can make millions."""


class Unreadable(UserError):
    def __init__(self, path: Path, cause: str) -> None:
        self.problem = f"{path.name} {cause}"
        super().__init__(f"{self.problem}: save the notebook again from Jupyter.")


def read_notebook(path: Path) -> NotebookNode:
    """The notebook's cells without their outputs. Unlike nbformat, this forgives a bad schema."""
    size = path.stat().st_size
    if size == 0:
        raise Unreadable(path, "is empty")
    if size > LARGEST_FILE:
        raise Unreadable(path, f"is larger than {LARGEST_FILE // 2**20} MB")
    content = path.read_bytes()
    try:
        document = json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        raise Unreadable(path, _diagnosis(content, error)) from None
    try:
        sheets = document.get("worksheets", [document])  # Format 3 had them.
        listed = [cell for sheet in sheets for cell in sheet["cells"]]
        if len(listed) > MOST_CELLS:
            raise Unreadable(path, f"has more than {MOST_CELLS} cells")
        cells = [_cell(cell) for cell in listed]
    except (AttributeError, KeyError, TypeError):
        raise Unreadable(path, "is not a notebook") from None
    if sum(len(cell.source) for cell in cells) > MOST_SOURCE:
        raise Unreadable(path, f"has more than {MOST_SOURCE // 2**20} MB of text")
    return NotebookNode(cells=cells, metadata=NotebookNode(), nbformat=4, nbformat_minor=5)


def new_cell(kind: str, source: str, **metadata: Any) -> NotebookNode:
    """As nbformat would make one, without the time that it spends on validation."""
    cell = NotebookNode(cell_type=kind, source=source, metadata=from_dict(metadata))
    if kind == "code":
        cell.update(outputs=[], execution_count=None)
    return cell


def _diagnosis(content: bytes, error: Exception) -> str:
    if isinstance(error, UnicodeError) and error.args[2] < len(content) - 4:
        return "is not UTF-8 text"
    if not content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
        return "is not a notebook"
    if b"\n<<<<<<< " in content:
        return "has an unfinished Git merge in it"
    return "is cut short or garbled"


def _cell(saved: dict[str, Any]) -> NotebookNode:
    kind = saved["cell_type"] if saved["cell_type"] in ("code", "raw") else "markdown"
    source = "".join(saved.get("source") or saved.get("input") or "").replace("\r\n", "\n")
    cell = new_cell(kind, source.encode(errors="replace").decode())
    metadata = _part(saved, "metadata", dict)
    # Colab keeps a cell's id in its metadata.
    if identity := _part(saved, "id", str) or _part(metadata, "id", str):
        cell.id = identity
    role = _part(metadata, "nbgrader", dict)
    if name := _part(role, "grade_id", str):
        cell.metadata.nbgrader = NotebookNode(
            grade_id=name,
            checksum=_part(role, "checksum", str),
            solution=bool(role.get("solution")),
        )
    if tags := [tag for tag in _part(metadata, "tags", list) if isinstance(tag, str)]:
        cell.metadata.tags = tags
    if kind == "markdown" and (attachments := _part(saved, "attachments", dict)):
        cell.attachments = {
            name: {form: "".join(data) for form, data in forms.items()}
            for name, forms in attachments.items()
        }
    return cell


def _part(whole: dict[str, Any], key: str, kind: type) -> Any:
    return whole[key] if isinstance(whole.get(key), kind) else kind()
