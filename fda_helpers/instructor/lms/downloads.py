"""Tell from a download's file names which LMS made it, and whose each file is."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import PurePosixPath

from fda_helpers.instructor.lms import Lms
from fda_helpers.instructor.lms.archives import MEGABYTE, Entry, Unreadable, safe_path

PATTERNS = {
    Lms.BLACKBOARD: re.compile(
        r"(?P<owner>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
    ),
    Lms.MOODLE: re.compile(
        r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?"
    ),
    # Canvas takes any "_123_" out of a name, so the first number is the user's id.
    Lms.CANVAS: re.compile(
        r"(?:(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+|(?<=_)\d+)_"
        r"(?:(?P<attachment>\d{1,18})_(?P<file>.+)|text\.html|link\.html)"
    ),
}
WORK = (".ipynb", ".zip")
NOT_A_FILE = "is a text or link entry, not a file of work"


@dataclass(frozen=True)
class Person:
    lms: Lms
    lms_id: str
    name: str
    email: str = ""


@dataclass
class Attempt:
    files: list[tuple[PurePosixPath, Entry]] = field(default_factory=list)
    order: float | None = None
    """Greater for a later attempt, if the LMS gives a way to tell."""
    time: datetime | None = None
    late: bool | None = None
    """Canvas's verdict, which it gives in place of a time."""
    folder: str = ""
    """The folder in which Moodle expects feedback."""


@dataclass
class Download:
    lms: Lms
    attempts: dict[Person, dict[str, Attempt]] = field(default_factory=dict)
    unplaced: list[tuple[str, str]] = field(default_factory=list)
    """Each file that belongs nowhere, and why."""

    def add(
        self, name: str, lms_id: str, path: PurePosixPath, entry: Entry, stamp: str = ""
    ) -> Attempt:
        attempts = self.attempts.setdefault(Person(self.lms, lms_id, name), {})
        attempt = attempts.setdefault(stamp, Attempt())
        attempt.files.append((path, entry))
        return attempt


@dataclass(frozen=True)
class Named:
    """A file whose name, or whose folder's name, follows an LMS's pattern."""

    entry: Entry
    match: re.Match[str]
    path: PurePosixPath | None
    """What the student called it."""


def sort_files(entries: list[Entry], assignment: str, notebooks: list[str]) -> Download:
    """Divide the files among students and attempts. `notebooks` are the assignment's."""
    paths = [(entry.path, entry) for entry in entries if entry.path]
    download = Download(recognise([path for path, _ in paths]))
    download.unplaced += [
        (e.label, "has a path that is too long or leads outside its folder")
        for e in entries
        if not e.path
    ]
    if download.lms is Lms.PLAIN:
        _sort_plain(download, paths, assignment, notebooks)
        return download
    named = []
    for path, entry in paths:
        if found := _match(download.lms, path):
            named.append(Named(entry, *found))
        else:
            download.unplaced.append((entry.label, f"is not named as {download.lms}'s are"))
    sorters = {Lms.CANVAS: _canvas, Lms.MOODLE: _moodle, Lms.BLACKBOARD: _blackboard}
    sorters[download.lms](download, named)
    return download


def recognise(paths: list[PurePosixPath]) -> Lms:
    """The LMS whose pattern at least half of the work follows."""
    work = [path for path in paths if path.suffix.lower() in WORK] or paths
    for lms in PATTERNS:
        matches = [found[0] for path in work if (found := _match(lms, path))]
        if lms is Lms.CANVAS:
            # "ann_2027_03_work" and "bo_2027_03_work" only look like Canvas's names.
            owners = {(match["id"], match["name"]) for match in matches}
            if len(owners) > len(dict(owners)):
                continue
        if matches and 2 * len(matches) >= len(work):
            return lms
    return Lms.PLAIN


def _match(lms: Lms, path: PurePosixPath) -> tuple[re.Match[str], PurePosixPath | None] | None:
    for depth, part in enumerate(path.parts, start=1):
        if match := PATTERNS[lms].fullmatch(part):
            below = path.parts[depth:]
            return match, safe_path("/".join(below) or match["file"] or "")
    return None


def _canvas(download: Download, named: list[Named]) -> None:
    for file in named:
        match = file.match
        if not file.path or not match["attachment"]:
            download.unplaced.append((file.entry.label, NOT_A_FILE))
            continue
        attempt = download.add(match["name"] or "", match["id"], file.path, file.entry)
        attempt.late = bool(match["late"])
        attempt.order = max(attempt.order or 0, int(match["attachment"]))


def _moodle(download: Download, named: list[Named]) -> None:
    for file in named:
        name, participant, kind = file.match.group("name", "id", "kind")
        if not file.path or kind != "file":
            download.unplaced.append((file.entry.label, NOT_A_FILE))
            continue
        attempt = download.add(name, participant, file.path, file.entry)
        # Moodle finds the id by splitting at underscores, so the name must have none.
        ending = "" if file.match["file"] is None else "_"
        attempt.folder = f"{name.replace('_', ' ')}_{participant}_assignsubmission_file{ending}"


def _blackboard(download: Download, named: list[Named]) -> None:
    """A title and a username can both hold underscores: the receipts show where they meet."""
    people = dict(_receipts(named))
    titles = [owner.removesuffix(username) for owner, (_, username) in people.items()]
    shared = os.path.commonprefix([file.match["owner"] for file in named])
    title = titles[0] if titles else shared[: shared.rfind("_") + 1]
    with_files = {file.match.group("owner", "time") for file in named if file.path}
    for file in named:
        owner, stamp = file.match.group("owner", "time")
        if not file.path:
            if (owner, stamp) not in with_files:
                download.unplaced.append((file.entry.label, "is a receipt with no files"))
            continue
        try:
            time = datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S").astimezone(UTC)
        except (ValueError, OverflowError):
            download.unplaced.append((file.entry.label, "has an impossible date"))
            continue
        name, username = people.get(owner, ("", owner.removeprefix(title)))
        attempt = download.add(name, username, file.path, file.entry, stamp)
        attempt.time, attempt.order = time, time.timestamp()


def _receipts(named: list[Named]) -> Iterator[tuple[str, tuple[str, str]]]:
    """A receipt opens with a line like "Name: Ann Lee (alee)"."""
    for file in named:
        if file.path or file.entry.size > MEGABYTE:
            continue
        with suppress(Unreadable):
            opening = file.entry.read()[:500].decode("utf-8", errors="replace")
            owner, line = file.match["owner"], re.match(r"[^:\n]*: *(.*) \((.+)\)", opening)
            if line and owner.endswith(f"_{line[2]}"):
                yield owner, (line[1], line[2])


def _sort_plain(
    download: Download,
    paths: list[tuple[PurePosixPath, Entry]],
    assignment: str,
    notebooks: list[str],
) -> None:
    depth = _wrappers([path for path, _ in paths], assignment, notebooks)
    for path, entry in paths:
        owner, *below = path.parts[depth:]
        if below:
            download.add("", owner, PurePosixPath(*below), entry)
        elif path.suffix.lower() in WORK and (owner := _owner(path, assignment, notebooks)):
            download.add("", owner, PurePosixPath(path.name), entry)
        else:
            download.unplaced.append((entry.label, "is not in a student's folder"))


def _wrappers(paths: list[PurePosixPath], assignment: str, notebooks: list[str]) -> int:
    """How many folders enclose the whole class, as opposed to its only student."""
    shared = len(os.path.commonprefix([path.parent.parts for path in paths]))
    work = [path for path in paths if path.suffix.lower() in WORK]
    alone = len(work) == 1 or any(
        path.name in notebooks and len(path.parts) == shared + 1 for path in work
    )
    if not shared or not alone:
        return shared
    return shared - (2 if shared > 1 and paths[0].parts[shared - 1] == assignment else 1)


def _owner(path: PurePosixPath, assignment: str, notebooks: list[str]) -> str:
    """The file's name without the assignment's, so that it is the same every week."""
    owner = path.stem
    titles = [assignment, *(PurePosixPath(notebook).stem for notebook in notebooks)]
    for title in sorted(titles, key=len, reverse=True):
        owner = re.sub(rf"(?i)(?<![^\W_]){re.escape(title)}(?![^\W_])", "", owner)
    return owner.strip(" _-.")
