"""Turn a kernel's messages into a cell's outputs, within a budget that never alters a mark."""

from typing import Any

from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_output

MOST_TEXT = 100_000
"""Characters that a cell may print."""
MOST_RICH = 5_000_000
"""Bytes of pictures and tables that a cell may display."""
MOST_IN_NOTEBOOK = 20_000_000
MOST_OUTPUTS = 1000
LONGEST_ERROR = 10_000
LARGEST_CARD = 50_000
CUT = "\n... Output cut here: there was too much of it ...\n"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + CUT


class Recorder:
    """nbclient decides what a message means. This decides whether there is room for it."""

    def __init__(self, notebook: NotebookNode) -> None:
        self.reader = NotebookClient(notebook, record_timing=False)
        self.room = MOST_IN_NOTEBOOK

    def begin(self, cell: NotebookNode, index: int) -> None:
        self.cell, self.index = cell, index
        self.reader.clear_before_next_output = False
        cell.outputs = []
        self.text = self.rich = self.count = 0
        self.seen: set[str] = set()

    def take(self, message: dict[str, Any], size: int) -> None:
        kind, content = message["msg_type"], message["content"]
        if kind == "clear_output":
            if not self.reader.output_hook_stack[message["parent_header"]["msg_id"]]:
                self.room += self.text + self.rich
                self.text = self.rich = self.count = 0
                self.seen.clear()
        elif kind == "stream":
            if not self._fit_text(content):
                return
        elif kind == "error":
            if self.count >= MOST_OUTPUTS and not self._first(kind):
                return
            self.count += 1
            content.update(error_fields(content))
        elif kind in ("display_data", "execute_result"):
            if not self._fit_display(kind, content, size):
                return
        elif kind != "execute_input" and size > 1000:
            if size > min(MOST_RICH, self.room):
                return
            self.room -= size  # Widgets' state, or an update to a display.
        self.reader.process_message(message, self.cell, self.index)

    def fail(self, error: dict[str, Any]) -> None:
        """Make sure that the cell shows this error, whatever became of its display."""
        if not any(output.get("ename") == error["ename"] for output in self.cell.outputs):
            self.cell.outputs.append(new_output("error", **error_fields(error)))

    def _first(self, what: str) -> bool:
        first = what not in self.seen
        self.seen.add(what)
        return first

    def _fit_text(self, content: dict[str, Any]) -> bool:
        room = min(MOST_TEXT - self.text, self.room) if self.count < MOST_OUTPUTS else 0
        if len(content["text"]) > room:
            # Each stream shows its own cut, so a test that fails through stderr still does.
            if not self._first(content["name"]):
                return False
            content["text"] = shortened(content["text"], max(room, 0))
        self.text += len(content["text"])
        self.room -= len(content["text"])
        self.count += 1
        return True

    def _fit_display(self, kind: str, content: dict[str, Any], size: int) -> bool:
        if size > min(MOST_RICH - self.rich, self.room) or self.count >= MOST_OUTPUTS:
            is_card = "fda" in content["metadata"] and size < LARGEST_CARD
            if not (is_card and self._first("card")):
                if not self._first(kind):
                    return False
                # A result's text may be partial credit.
                text = shortened(content["data"].get("text/plain", ""), 1000)
                content["data"] = {"text/plain": text if kind == "execute_result" else CUT}
                content["metadata"], size = {}, 0
        self.rich += size
        self.room -= size
        self.count += 1
        return True


def error_fields(error: dict[str, Any]) -> dict[str, Any]:
    name, value = str(error["ename"])[:200], shortened(str(error["evalue"]), LONGEST_ERROR)
    frames = error.get("traceback") or [f"{name}: {value}"]
    frames = frames if len(frames) <= 200 else [*frames[:100], CUT, *frames[-100:]]
    traceback = [shortened(str(frame), LONGEST_ERROR) for frame in frames]
    return {"ename": name, "evalue": value, "traceback": traceback}
