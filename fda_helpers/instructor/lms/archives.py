"""List the files in a zip or a folder, within limits, trusting none of their names."""

import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from fda_helpers.errors import UserError

MEGABYTE = 10**6
MAX_NAME_BYTES = 240
MAX_PATH_BYTES = 700
MAX_DEPTH = 30
CLUTTER = frozenset(
    [
        ".ipynb_checkpoints",
        "__MACOSX",
        "__pycache__",
        ".DS_Store",
        "Thumbs.db",
        "desktop.ini",
        ".git",
        ".venv",
        ".virtual_documents",
    ]
)


class Unreadable(UserError):
    """An archive or a file that cannot be used. The message completes "It …"."""


@dataclass(frozen=True)
class Entry:
    label: str
    """What to call the file in a message."""
    path: PurePosixPath | None
    """A relative path that any system can create, or None if the name allows none."""
    size: int
    read: Callable[[], bytes]


@dataclass
class Allowance:
    """How much more may be unpacked."""

    max_files: int
    max_megabytes: int
    files: int = 0
    size: int = 0

    def spend(self, files: int, size: int) -> None:
        if self.files + files > self.max_files:
            raise Unreadable(f"is past the limit of {self.max_files:,} files")
        if self.size + size > self.max_megabytes * MEGABYTE:
            raise Unreadable(f"is past the limit of {self.max_megabytes:,} MB unpacked")
        self.files += files
        self.size += size


def safe_path(name: str) -> PurePosixPath | None:
    """The name as a path that stays below the folder it is joined to, on any system."""
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    parts = PurePosixPath(name).parts
    if not 0 < len(parts) <= MAX_DEPTH or ".." in parts or re.match(r"/|[A-Za-z]:/", name):
        return None
    # Windows forbids these characters, and drops a dot or a space from the end of a name.
    path = PurePosixPath(
        *(re.sub(r'[<>:"|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]|[. ]$', "_", p) for p in parts)
    )
    too_long = len(str(path).encode()) > MAX_PATH_BYTES or any(
        len(part.encode()) > MAX_NAME_BYTES for part in path.parts
    )
    return None if too_long else path


def is_clutter(name: str) -> bool:
    parts = re.split(r"[/\\]", name)
    return not CLUTTER.isdisjoint(parts) or parts[-1].startswith("._")


@contextmanager
def entries_at(source: Path, allowance: Allowance) -> Iterator[list[Entry]]:
    if source.is_dir():
        yield _folder_entries(source, allowance)
    else:
        with source.open("rb") as file:
            yield zip_entries(file, allowance)


def zip_entries(file: IO[bytes], allowance: Allowance) -> list[Entry]:
    """Sizes are as declared, which is safe because zipfile never returns more."""
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable("is not a zip file, or is cut short") from error
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith(("/", "\\")) and not is_clutter(member.filename)
    ]
    allowance.spend(len(members), sum(member.file_size for member in members))
    return [
        Entry(name, safe_path(name), member.file_size, partial(_unzip, archive, member))
        for member, name in zip(members, map(_name_of, members), strict=True)
    ]


def _name_of(member: zipfile.ZipInfo) -> str:
    # macOS and Canvas write UTF-8 names without the flag that says so.
    try:
        return member.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return member.filename


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # With any other method, zipfile inflates a block in full before it looks at the size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("is compressed by an unusual method: zip it again")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except RuntimeError as error:
        raise Unreadable("is locked with a password") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError) as error:
        raise Unreadable("is damaged inside its zip") from error


def _folder_entries(folder: Path, allowance: Allowance) -> list[Entry]:
    names = (
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_symlink() or path.is_file()
    )
    entries = []
    for name in sorted(islice((n for n in names if not is_clutter(n)), allowance.max_files + 1)):
        file = folder / name
        read = _refuse_link if file.is_symlink() else file.read_bytes
        entries.append(Entry(name, safe_path(name), file.lstat().st_size, read))
    allowance.spend(len(entries), sum(entry.size for entry in entries))
    return entries


def _refuse_link() -> bytes:
    raise Unreadable("is a link, which could point at any file of yours")
