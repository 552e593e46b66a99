"""Turn the files of one attempt into the folder that the student worked in."""

import io
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from fda_helpers.instructor.lms.archives import Allowance, Entry, Unreadable, zip_entries

MAX_FILES = 5_000
MAX_MEGABYTES = 250
MAX_NESTING = 3
CODE = (".ipynb", ".py", ".zip")
CANVAS_REPEAT = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$")

Files = dict[PurePosixPath, bytes]


@dataclass
class Unpacker:
    given: Collection[str]
    """The names of the files that the assignment came with."""
    unplaced: list[tuple[str, str]]
    allowance: Allowance = field(default_factory=lambda: Allowance(MAX_FILES, MAX_MEGABYTES))

    def unpack(self, entries: list[tuple[PurePosixPath, Entry]]) -> Files:
        """Read the files, opening any zip of work. A zip that is refused stays closed."""
        found = []
        for path, entry in entries:
            try:
                self.allowance.spend(1, entry.size)
                content = entry.read()
            except Unreadable as error:
                self.unplaced.append((entry.label, str(error)))
                continue
            try:
                found += self._open(path, content, entry.label, nesting=1)
            except Unreadable as error:
                self.unplaced.append((entry.label, f"was left unopened: it {error}"))
                found.append((path, content))
        return _without_clashes(self._raised(found))

    def _open(
        self, path: PurePosixPath, content: bytes, label: str, nesting: int
    ) -> list[tuple[PurePosixPath, bytes]]:
        if path.suffix.lower() != ".zip" or path.name in self.given:
            return [(path, content)]
        if nesting > MAX_NESTING:
            raise Unreadable(f"is past the limit of {MAX_NESTING} zips inside one another")
        entries = zip_entries(io.BytesIO(content), self.allowance)
        if not any(entry.label.lower().endswith(CODE) for entry in entries):
            return [(path, content)]  # Data, which the notebook reads as a zip.
        found = []
        for entry in entries:
            inner = f"{label}/{entry.label}"
            if entry.path:
                found += self._open(entry.path, entry.read(), inner, nesting + 1)
            else:
                self.unplaced.append(
                    (inner, "has a path that is too long or leads outside its folder")
                )
        return [(path.parent / inner, content) for inner, content in self._raised(found)]

    def _raised(
        self, found: list[tuple[PurePosixPath, bytes]]
    ) -> list[tuple[PurePosixPath, bytes]]:
        """Bring the notebook's folder to the top, where its helpers and data are sought."""
        notebooks = [path for path, _ in found if path.suffix.lower() == ".ipynb"]
        if not notebooks:
            return found
        top = min(notebooks, key=lambda p: (p.name not in self.given, len(p.parts))).parent
        inside = [(p.relative_to(top), c) for p, c in found if p.is_relative_to(top)]
        return inside + [(p, c) for p, c in found if not p.is_relative_to(top)]


def without_repeat_marks(files: Files, given: Collection[str]) -> Files:
    """Undo Canvas's renaming of a second `utils.py` to `utils-1.py`."""
    notebooks = b"".join(c for path, c in files.items() if path.suffix == ".ipynb")
    renamed: Files = {}
    for path, content in files.items():
        plain = path.with_name((CANVAS_REPEAT.sub("", path.stem) or path.stem) + path.suffix)
        wanted = plain != path and (
            path.suffix == ".py" or plain.name in given or plain.name.encode() in notebooks
        )
        meant = wanted and (path.name in given or path.name.encode() in notebooks)
        free = plain not in files and plain not in renamed
        renamed[plain if wanted and not meant and free else path] = content
    return renamed


def _without_clashes(found: list[tuple[PurePosixPath, bytes]]) -> Files:
    """Number any file that would overwrite another, even where case is ignored."""
    files: Files = {}
    taken = {str(folder).casefold() for path, _ in found for folder in path.parents}
    copies: dict[str, int] = {}
    for path, content in found:
        key, free = str(path).casefold(), path
        while str(free).casefold() in taken:
            copies[key] = copies.get(key, 1) + 1
            free = path.with_name(f"{path.stem} ({copies[key]}){path.suffix}")
        taken.add(str(free).casefold())
        files[free] = content
    return files
