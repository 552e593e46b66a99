"""Store a notebook's outputs, for readers and for nbval to compare against."""

from copy import deepcopy

from nbclient import NotebookClient
from nbformat import NotebookNode

from fda_helpers.errors import UserError
from fda_helpers.instructor.authoring.authored import Authored

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def store_outputs(authored: Authored) -> None:
    """Run it in an ordinary kernel, as a student or nbval would."""
    notebook = deepcopy(authored.notebook)
    NotebookClient(
        notebook,
        kernel_name=KERNEL["name"],
        resources={"metadata": {"path": authored.path.parent}},
        allow_errors=True,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
        extra_arguments=["--log-level=ERROR"],
    ).execute()
    notebook.metadata = NotebookNode(kernelspec=KERNEL, language_info={"name": "python"})
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", []):
            if trouble := _trouble(output):
                first_line = cell.source.splitlines()[0]
                raise UserError(f"{authored.path.name}, cell {number} ({first_line}): {trouble}")
            # A stored widget has no kernel behind it; without it, its picture shows.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    authored.save(notebook)


def _trouble(output: NotebookNode) -> str | None:
    if output.output_type == "error":
        return f"{output.ename}: {output.evalue}"
    return output.text.strip() if output.get("name") == "stderr" else None
