"""From each LMS's zip to its filled gradebook, through the commands and real grading."""

import zipfile
from pathlib import Path

import pytest

from tests.classwork.classroom import (
    RIGHT,
    WRONG,
    answered,
    fda,
    grade,
    mark_by_hand,
    page_text,
    released,
    run,
    zipped,
)

GRADEBOOKS = Path(__file__).parent / "gradebooks"
DUE = ("due", "ps1", "2027-03-05 23:59", "--per-day", "10")


@pytest.fixture
def week(course, tmp_path):
    class Week:
        root = course.root
        blank = released(root)
        right = answered(blank, double=RIGHT, why="Because.")
        wrong = answered(blank, double=WRONG, why="No idea.")
        broken = right[:300]
        out = tmp_path / "upload.csv"

        def collect(self, files, *options):
            (tmp_path / "download.zip").write_bytes(zipped(files))
            return run(self.root, "collect", "ps1", tmp_path / "download.zip", *options)

        def grade(self, *students):
            grade(self.root)
            for student in students:
                mark_by_hand(self.root, student, why=2.5, tidy=1)

        def export(self, gradebook):
            return run(self.root, "export", "ps1", "--gradebook", gradebook, "--to", self.out)

    return Week()


def edited(content, changes):
    for old, new in changes.items():
        assert content.count(old.encode()) == 1
        content = content.replace(old.encode(), new.encode())
    return content


def test_canvas(week):
    week.collect({"núñezjosé_101_900_ps1.ipynb": week.wrong})
    printed = week.collect(
        {
            "núñezjosé_101_950_ps1-1.ipynb": week.right,
            "delacruzana_maria_LATE_102_901_my_work.ipynb": week.right,
            "leesam_103_902_ps1.zip": zipped({"work/ps1.ipynb": week.wrong}),
            "leesam_104_903_ps1.ipynb": week.right,
            "oneilzoëz_105_904_ps1.ipynb": week.broken,
            "wuli_107_905_ps1.ipynb": week.blank,
        }
    )
    assert "5 new, 1 resubmitted" in printed and "no times, only a flag: 1 flagged" in printed
    run(week.root, *DUE)
    week.grade("núñezjosé-101", "delacruzana-maria-102", "leesam-103", "wuli-107")
    original = GRADEBOOKS / "canvas.csv"

    printed = week.export(original)
    marks = {"4.50,,": "4.50,9.5,", ",,2.00,": ",,5.5,"}
    assert week.out.read_bytes() == edited(original.read_bytes(), marks)
    for line in [
        "Lee, Sam (103) was 2.00, is now 5.5",
        "Ana_Maria (102) is late by an unknown time",
        "Lee, Sam (104) waits for a marker on why, tidy",
        "(105) could not be graded",
        "Rao, Bo (106) has no work here",
        "Wu, Li (107) is excused",
    ]:
        assert line in printed

    run(week.root, "extend", "ps1", "102", "--handed-in", "2027-03-07 08:00")
    week.export(original)
    marks["3.00,,"] = "3.00,7.6,"
    assert week.out.read_bytes() == edited(original.read_bytes(), marks)


def test_moodle(week):
    def folder(name, number):
        return f"{name}_{number}_assignsubmission_file"

    original = GRADEBOOKS / "moodle.csv"
    week.collect({f"{folder('José Núñez', 101)}/ps1.ipynb": week.wrong})
    files = {
        f"{folder('José Núñez', 101)}/ps1.ipynb": week.right,
        f"{folder('Ana_Maria de la Cruz, Jr', 102)}/my_work.ipynb": week.right,
        f"{folder('Sam Lee', 103)}/ps1.ipynb": week.wrong,
        f"{folder('Sam Lee', 104)}/ps1.ipynb": week.right,
        f"{folder('Zoë ONeil', 105)}/ps1.ipynb": week.broken,
    }
    assert "No time is known for 5 submissions" in week.collect(files)
    run(week.root, *DUE)
    week.grade("josé-núñez", "ana-maria-de-la-cruz-jr", "sam-lee-103", "sam-lee-104")
    status, printed = fda(week.root, "export", "ps1", "--gradebook", original, "--to", week.out)
    assert status and "--worksheet" in printed and not week.out.exists()

    assert "5 unchanged" in week.collect(files, "--worksheet", original)
    week.grade()
    week.export(original)
    assert week.out.read_bytes() == edited(
        original.read_bytes(),
        {
            ',,10.00,Yes,"Friday, 5 March 2027, 2': ',9.5,10.00,Yes,"Friday, 5 March 2027, 2',
            ',,10.00,Yes,"Sat': ',8.55,10.00,Yes,"Sat',
            ",2.00,": ",5.5,",
            ',,10.00,Yes,"Thu': ',9.5,10.00,Yes,"Thu',
        },
    )

    run(week.root, "report", "ps1", "--gradebook", original)
    report = page_text(week.root / "autograded" / "ps1-report.html")
    assert report.endswith("Handed in nothing (1) Bo Rao (106) Enrolled in Moodle.")

    run(week.root, "feedback", "ps1")
    page = week.root / "feedback" / "ana-maria-de-la-cruz-jr" / "ps1" / "ps1.html"
    assert "8.55 / 10" in page_text(page) and "9 hours 16 minutes late" in page_text(page)
    with zipfile.ZipFile(week.root / "feedback" / "ps1-moodle.zip") as archive:
        # Moodle takes the participant from the second part between underscores.
        pages = {name.split("_")[1]: archive.read(name) for name in archive.namelist()}
        assert f"{folder('Sam Lee', 104)}/ps1-feedback.html" in archive.namelist()
    assert set(pages) == {"101", "102", "103", "104", "105"}
    assert pages["102"] == page.read_bytes()


def test_blackboard(week, tmp_path):
    files = {}
    for username, name, time, work in [
        ("jnunez", "José Núñez", "04-09-00-00", week.wrong),
        ("jnunez", "José Núñez", "05-14-22-09", week.right),
        ("ana_maria", "Ana_Maria de la Cruz, Jr", "07-00-10-00", week.right),
        ("s_lee", "Sam Lee", "05-23-59-41", week.wrong),
        ("slee2", "Sam Lee", "06-12-00-00", week.right),
        ("zoneil", "Zoë O'Neil", "05-18-40-00", week.broken),
    ]:
        attempt = f"Problem_set 1_{username}_attempt_2027-03-{time}"
        files |= {f"{attempt}.txt": f"Name: {name} ({username})\n", f"{attempt}_a_b.ipynb": work}
    week.collect(files)
    run(week.root, *DUE)
    run(week.root, "extend", "ps1", "slee2", "6 March 2027")
    week.grade("jnunez", "ana_maria", "s_lee", "slee2")

    def as_xls(content):
        text = content.decode().replace('","', '"\t"').replace("\n", "\r\n")
        return text.encode("utf-16-le")

    original = (GRADEBOOKS / "blackboard.csv").read_bytes()
    rest = '","Yes","4.50","4.50","'
    marks = {f"{n}{rest}Needs Grading": f"{n}{rest}{m}" for n, m in [(1, 9.5), (2, 7.6), (4, 9.5)]}
    filled = edited(original, marks | {'"2.00"': '"5.5"'})
    for name, saved in {"gc.csv": bytes, "gc.xls": as_xls}.items():
        (tmp_path / name).write_bytes(saved(original))
        week.export(tmp_path / name)
        assert week.out.read_bytes() == saved(filled)
