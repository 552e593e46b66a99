"""Read a sound notebook whole: outputs, metadata and all."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from fda_helpers.errors import UserError


def read_stored(path: Path) -> NotebookNode:
    try:
        return nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8-sig")), 4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise UserError(f"{path} is not a notebook that Jupyter can open: {error}") from error
