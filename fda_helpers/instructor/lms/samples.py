"""What each LMS would hand out for a simulated class, to rehearse on."""

import csv
import zipfile
from collections.abc import Mapping
from datetime import datetime, timedelta
from pathlib import Path

DUE = datetime(2027, 3, 5, 23, 59)
LATE_EVERY = 9
ABSENTEE = "Absent Student"


def write_downloads(
    folder: Path, assignment: str, points: float, work: Mapping[str, Mapping[str, bytes]]
) -> None:
    """A zip and a gradebook from each LMS, given each student's files by the student's name.

    A few students are late for DUE, and one more is enrolled and hands in nothing.
    """
    canvas: list[list[str]] = [
        ["Student", "ID", "Section", f"{assignment} (4021)"],
        ["    Points Possible", "", "", f"{points:.2f}"],
    ]
    moodle: list[list[str]] = [
        ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]
        + ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
    ]
    blackboard: list[list[str]] = [
        ["Last Name", "First Name", "Username"]
        + [f"{assignment} [Total Pts: {points:g} Score] |4021"]
    ]
    zips: dict[str, dict[str, bytes]] = {"canvas": {}, "moodle": {}, "blackboard": {}}
    for number, (name, files) in enumerate({**work, ABSENTEE: {}}.items(), start=1):
        late = number % LATE_EVERY == 0
        time = DUE + timedelta(minutes=137 * number % 3000 + 1) * (1 if late else -1)
        user, login = str(1000 + number), f"s{number:03}"
        status = "Submitted for grading" if files else "No submission"
        shown = f"{time:%A, %d %B %Y, %I:%M %p}" if files else "-"
        canvas.append([name, user, "Section 1", ""])
        moodle.append(
            [f"Participant {user}", name, f"{login}@example.edu", status, ""]
            + [f"{points:.2f}", "Yes", shown, "-"]
        )
        blackboard.append([name, "", login, ""])
        squeezed = "".join(filter(str.isalnum, name.lower())) + "_LATE" * late
        attempt = f"{assignment}_{login}_attempt_{time:%Y-%m-%d-%H-%M-%S}"
        for place, (file, content) in enumerate(files.items()):
            flat = Path(file).name
            zips["canvas"][f"{squeezed}_{user}_{user}{place:03}_{flat}"] = content
            zips["moodle"][f"{name}_{user}_assignsubmission_file/{file}"] = content
            zips["blackboard"][f"{attempt}_{flat}"] = content
            zips["blackboard"][f"{attempt}.txt"] = f"Name: {name} ({login})\n".encode()

    folder.mkdir(parents=True, exist_ok=True)
    for lms, rows in {"canvas": canvas, "moodle": moodle, "blackboard": blackboard}.items():
        with zipfile.ZipFile(folder / f"{lms}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in zips[lms].items():
                archive.writestr(name, content)
        encoding = "utf-8" if lms == "canvas" else "utf-8-sig"
        with (folder / f"{lms}.csv").open("w", encoding=encoding, newline="") as sheet:
            csv.writer(sheet).writerows(rows)
