"""Put the course in a student's folder, without ever overwriting their work."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path

from fda_helpers.errors import UserError
from fda_helpers.student.shipped import RECORD, shipped_files

COPIED = RECORD / "copied.json"
"""`{"format": 1, "files": {place: SHA-256}}`: each file as it was when we copied it."""


@dataclass
class Changes:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    """Kept, although the course has a newer version."""


def copy_course(folder: Path) -> Changes:
    """Add what is missing, and update only files that the student has not touched."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file: name a folder for the course.")
    (folder / RECORD).mkdir(parents=True, exist_ok=True)
    copied, changes = _copied(folder), Changes()
    for place, source in shipped_files().items():
        target, content = folder / place, source.read_bytes()
        theirs = _digest(target.read_bytes()) if target.exists() else None
        ours = _digest(content)
        if theirs not in (None, ours, copied.get(place)):
            changes.kept.append(place)
            if copied.get(place, ours) != ours:
                changes.outdated.append(place)
            continue
        if theirs != ours:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
            (changes.updated if theirs else changes.added).append(place)
        copied[place] = ours
    (folder / COPIED).write_text(json.dumps({"format": 1, "files": copied}), encoding="utf-8")
    return changes


def clean_copy(folder: Path, place: str) -> Path:
    """Write the course's version of a notebook under a name that is not yet taken."""
    wanted = folder / place
    spares = (wanted.with_stem(f"{wanted.stem}-clean-{n}") for n in count(1))
    target = next(path for path in spares if not path.exists()) if wanted.exists() else wanted
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(shipped_files()[place].read_bytes())
    return target


def _copied(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / COPIED).read_text(encoding="utf-8"))["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}  # with no record, every file that differs counts as the student's


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
