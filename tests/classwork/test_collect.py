import io
import zipfile
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fda_helpers.errors import UserError
from fda_helpers.instructor.collecting import collect as collecting
from fda_helpers.instructor.collecting.collect import collect
from fda_helpers.instructor.collecting.receipts import read_receipts
from fda_helpers.instructor.collecting.shelf import Outcome
from fda_helpers.instructor.lms import Lms, unpacking
from fda_helpers.instructor.lms.archives import safe_path
from tests.classwork.classroom import zipped

WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\n"
)


@pytest.fixture
def take(course, tmp_path):
    def take(files, assignment="ps1", worksheet=None, **options):
        (tmp_path / "in.zip").write_bytes(zipped(files))
        if worksheet:
            rows = "".join(
                f'Participant {number},{name},{email},Submitted,,10.00,Yes,"{time}",-\n'
                for number, name, email, time in worksheet
            )
            worksheet = tmp_path / "worksheet.csv"
            worksheet.write_text(WORKSHEET + rows, encoding="utf-8-sig")
        return collect(course, assignment, tmp_path / "in.zip", worksheet, **options)

    return take


def filed(course):
    root = course.root / "submitted"
    return {
        path.relative_to(root).as_posix(): path.read_text(encoding="utf-8", errors="replace")
        for path in root.rglob("*")
        if path.is_file() and path.suffix != ".json"
    }


def snapshot(course):
    return {path: path.stat().st_mtime_ns for path in course.root.glob("*/**/*")}


def test_canvas(course, take):
    result = take(
        {
            "núñezjosé_101_9001_ps1-2.ipynb": "jose",
            "núñezjosé_101_9002_utils-1.py": "helper",
            "de_la_cruzana_LATE_102_9003_my_2_3_work.ipynb": "ana",
            "leesam_103_text.html": "see my e-mail",
            "notes.txt": "mine",
        }
    )
    assert filed(course) == {
        "núñezjosé-101/ps1/ps1.ipynb": "jose",
        "núñezjosé-101/ps1/utils.py": "helper",
        "de-la-cruzana-102/ps1/my_2_3_work.ipynb": "ana",
    }
    assert (result.lms, result.flagged_late) == (Lms.CANVAS, ["de-la-cruzana-102"])
    assert {name for name, _ in result.unplaced} == {"leesam_103_text.html", "notes.txt"}
    assert result.untimed == ["núñezjosé-101"]


def test_a_canvas_student_stays_one_student_through_a_new_name_or_anonymity(course, take):
    take({"leeann_7_1_ps1.ipynb": "a", "LATE_anon_x9Kq2_2_ps1.ipynb": "b"})
    assert set(take({"kimann_7_5_ps2.ipynb": "c"}, "ps2").outcomes) == {"leeann-7"}
    assert take({"raobo_LATE_8_2_ps1.ipynb": "b"}).outcomes == {"anon_x9Kq2": Outcome.UNCHANGED}
    assert read_receipts(course, "ps1")["anon_x9Kq2"].lms_id == "8"


@pytest.mark.parametrize("joint", ["/", "_/", "_"], ids=["new", "before 4.1", "no folders"])
def test_moodle(course, take, joint):
    result = take(
        {
            f"Zoë O'Neil, Jr_11_assignsubmission_file{joint}my_work.ipynb": "zoe",
            f"Sam Lee_12_assignsubmission_file{joint}ps1.ipynb": "one",
            f"Sam Lee_13_assignsubmission_file{joint}ps1.ipynb": "other",
            f"Sam Lee_13_assignsubmission_onlinetext{joint}onlinetext.html": "hello",
        }
    )
    assert filed(course) == {
        "zoë-o-neil-jr/ps1/my_work.ipynb": "zoe",
        "sam-lee-12/ps1/ps1.ipynb": "one",
        "sam-lee-13/ps1/ps1.ipynb": "other",
    }
    assert (len(result.unplaced), len(result.untimed)) == (1, 3)


def test_moodle_namesakes_are_followed_across_assignments_by_e_mail(course, take):
    time = "Friday, 5 March 2027, 2:05 PM"
    for assignment, first, second in [("ps1", 1, 2), ("ps2", 9, 8)]:
        take(
            {
                f"Sam Lee_{first}_assignsubmission_file/a.ipynb": "first",
                f"Sam Lee_{second}_assignsubmission_file/a.ipynb": "second",
            },
            assignment,
            [(first, "Sam Lee", "a@x.edu", time), (second, "Sam Lee", "b@x.edu", time)],
        )
    assert filed(course)["sam-lee-1/ps2/a.ipynb"] == "first"
    assert filed(course)["sam-lee-2/ps2/timestamp.txt"] == "2027-03-05 19:05:00 UTC"


def test_a_moodle_name_is_followed_until_a_namesake_appears(take):
    assert set(take({"Bo Rao_1_assignsubmission_file/a.ipynb": "1"}).outcomes) == {"bo-rao"}
    later = take({"Bo Rao_5_assignsubmission_file/a.ipynb": "2"}, "ps2")
    assert set(later.outcomes) == {"bo-rao"}
    assert set(take({"Bo Rao_2_assignsubmission_file/a.ipynb": "3"}).outcomes) == {"bo-rao-2"}


def test_blackboard_takes_the_latest_attempt_and_keeps_the_other(course, take):
    first, second = (f"PS_1_s_lee_attempt_2027-03-05-{t}" for t in ("14-22-09", "23-59-41"))
    take(
        {
            f"{second}_my_work.ipynb": "new",
            f"{second}.txt": "Name: Sam Lee (s_lee)\r\nAssignment: PS_1",
            f"{first}_my_work.ipynb": "old",
            f"{first}.txt": "Name: Sam Lee (s_lee)\r\nAssignment: PS_1",
        }
    )
    assert filed(course) == {
        "s_lee/ps1/my_work.ipynb": "new",
        "s_lee/ps1/timestamp.txt": "2027-03-06 04:59:41 UTC",
        "s_lee/ps1.earlier/1/my_work.ipynb": "old",
        "s_lee/ps1.earlier/1/timestamp.txt": "2027-03-05 19:22:09 UTC",
    }


@pytest.mark.parametrize(
    "names",
    [
        ["ann/ps1.ipynb", "bo/ps1.ipynb"],
        ["class/ann/ps1.ipynb", "class/bo/work/ps1.ipynb"],
        ["submitted/ann/ps1/ps1.ipynb", "submitted/bo/ps1/ps1.ipynb"],
        ["class/ann.ipynb", "class/bo.ipynb"],
        ["ps1_ann.ipynb", "bo - PS1.ipynb"],
        ["ann\\ps1.ipynb", "bo\\ps1.ipynb"],
    ],
)
def test_plain_layouts(course, take, names):
    take(dict(zip(names, "AB", strict=True)))
    assert {name.rpartition("/")[0]: text for name, text in filed(course).items()} == {
        "ann/ps1": "A",
        "bo/ps1": "B",
    }


@pytest.mark.parametrize("name", ["ann/ps1.ipynb", "ann/ps1/ps1.ipynb", "x/ann/mine.ipynb"])
def test_a_plain_download_of_one_student(take, name):
    assert set(take({name: "A"}).outcomes) == {"ann"}


def test_a_file_that_a_student_sent_is_collected_in_their_own_folder(course, take, tmp_path):
    take({"ann/ps1.ipynb": "A", "bo/ps1.ipynb": "B"})
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann" / "mended.ipynb").write_text("C")
    with pytest.raises(UserError, match="a folder in it for each student"):
        collect(course, "ps1", tmp_path / "ann" / "mended.ipynb")
    assert collect(course, "ps1", tmp_path / "ann").outcomes == {"ann": Outcome.REPLACED}


def test_dates_in_plain_names_are_not_taken_for_canvas_ids(take):
    result = take({"ann_2027_03_work.ipynb": "A", "bo_2027_03_work.ipynb": "B"})
    assert (result.lms, len(result.outcomes)) == (Lms.PLAIN, 2)


def test_a_folder_keeps_nbgraders_timestamps_and_follows_no_link(course, tmp_path):
    folder = tmp_path / "class" / "ann"
    folder.mkdir(parents=True)
    (folder / "ps1.ipynb").write_text("A")
    (folder / "timestamp.txt").write_text("2027-03-05 10:00:00 UTC")
    (folder / "key.ipynb").symlink_to(course.root / "source" / "ps1" / "ps1.ipynb")
    result = collect(course, "ps1", folder.parent)
    assert filed(course) == {
        "ann/ps1/ps1.ipynb": "A",
        "ann/ps1/timestamp.txt": "2027-03-05 10:00:00 UTC",
    }
    assert [name for name, _ in result.unplaced] == ["ann/key.ipynb"]


def test_a_students_own_zip_is_opened_but_not_their_clutter_timestamp_or_data(course, take):
    work = {
        "hw/ps1.ipynb": "work",
        "hw/data/x.csv": "1",
        "hw/table.zip": zipped({"table.csv": "2"}),
        "hw/timestamp.txt": "2020-01-01 00:00:00 UTC",
        "hw/.ipynb_checkpoints/ps1-checkpoint.ipynb": "old",
        "__MACOSX/hw/._ps1.ipynb": "junk",
    }
    result = take({"ann_LATE_1_2_hw.zip": zipped({"inner.ZIP": zipped(work)})})
    assert set(filed(course)) == {
        f"ann-1/ps1/{name}" for name in ("ps1.ipynb", "data/x.csv", "table.zip")
    }
    assert [name for name, _ in result.unplaced] == ["ann's timestamp.txt"]


def test_clashing_names_lose_nothing(course, take):
    take({"a/x.ipynb": "1", "a/X.ipynb": "2", "a/d": "3", "a/d/e": "4", "A/x.ipynb": "5"})
    assert sorted(filed(course).values()) == list("12345")
    assert len({name.casefold() for name in filed(course)}) == 5


def test_unflagged_utf8_names(course, tmp_path):
    content = zipped({"josXX_1_2_a.ipynb": "A"}).replace(b"XX", "é".encode())
    (tmp_path / "in.zip").write_bytes(content)
    assert set(collect(course, "ps1", tmp_path / "in.zip").outcomes) == {"josé-1"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ann_1_10_a.ipynb", "ann_LATE_1_11_b.ipynb"),
        ("Ann_1_assignsubmission_file/a.ipynb", "Ann_1_assignsubmission_file/b.ipynb"),
        ("P_ann_attempt_2027-03-01-10-00-00_a.ipynb", "P_ann_attempt_2027-03-02-10-00-00_b.ipynb"),
        ("ann/a.ipynb", "ann/b.ipynb"),
    ],
)
def test_collecting_again(course, take, old, new):
    def outcome(name, **options):
        (only,) = take({name: name}, **options).outcomes.values()
        return only

    assert (outcome(old), outcome(new)) == (Outcome.NEW, Outcome.REPLACED)
    (current,) = course.root.glob("submitted/*/ps1/b.ipynb")
    current.write_text("mended by the instructor")
    before = snapshot(course)
    assert (outcome(new), outcome(old)) == (Outcome.UNCHANGED, Outcome.SUPERSEDED)
    assert snapshot(course) == before
    assert outcome(old, overrule=True) == Outcome.REPLACED
    assert [p.name for p in course.root.glob("submitted/*/ps1/*.ipynb")] == ["a.ipynb"]
    assert "mended by the instructor" in filed(course).values()


def test_work_sent_by_e_mail_keeps_the_students_lms_id_and_lateness(course, take):
    take({"ann_LATE_41_2_ps1.ipynb": "broken"})
    assert take({"41/ps1.ipynb": "whole"}).outcomes == {"ann-41": Outcome.REPLACED}
    receipt = read_receipts(course, "ps1")["ann-41"]
    assert (receipt.lms, receipt.lms_id, receipt.late) == (Lms.CANVAS, "41", True)
    take({"ann_LATE_41_2_ps1.ipynb": "broken"})
    assert filed(course)["ann-41/ps1/ps1.ipynb"] == "whole"
    take({"ann-41/ps2.ipynb": "only by e-mail"}, "ps2")
    assert read_receipts(course, "ps2")["ann-41"].lms_id == "41"


def test_no_entry_lands_outside_submitted(course, take, tmp_path):
    outside = ["../x.ipynb", f"{tmp_path}/x.ipynb", "a/../../../x.ipynb", "..\\..\\x.ipynb"]
    inner = zipped(dict.fromkeys(outside, "bad") | {"ps1.ipynb": "good"})
    result = take(dict.fromkeys(outside, "bad") | {"ann/a.zip": inner, ".../b.ipynb": "dots"})
    assert sorted(filed(course).values()) == ["dots", "good"]
    assert len(result.unplaced) == 8
    assert not list(tmp_path.rglob("x.ipynb"))


@given(st.text(alphabet="./\\:aC \0", max_size=12))
def test_any_name_stays_below_its_folder(name):
    if path := safe_path(name):
        assert not path.is_absolute()
        assert all(part.strip(". ") and ":" not in part for part in path.parts)
        assert PurePosixPath(str(path).replace("\\", "/")) == path


def declaring(size):
    """A small zip that claims to hold a notebook of this size."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("bo/big.ipynb", "x" * 100)
        archive.infolist()[0].file_size = size
    return buffer.getvalue()


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.ipynb": "A"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (declaring(11 * 10**9), "limit of 10,000 MB"),
        (zipped({f"s{n}/a.ipynb": "" for n in range(31)}), "limit of 30 files"),
        (
            zipped({f"s{n}.zip": zipped({f"{n}.py": "" for n in range(9)}) for n in range(4)}),
            "limit of 30 files",
        ),
        (zipped({"a/b.ipynb": "A"})[:-30], "cut short"),
        (zipped({"ps1.ipynb": "A"}), "not in a student's folder"),
        (zipped({"a_1_2_ps2.ipynb": "A", "b_3_4_ps2-1.ipynb": "B"}), "named as ps2's"),
        (
            zipped({"all.zip": zipped({"a_1_2_x.ipynb": "A", "b_3_4_x.ipynb": "B"})}),
            "a whole class's download",
        ),
    ],
    ids=["size", "entries", "inner entries", "cut", "no owner", "other", "wrapped"],
)
def test_a_refused_download_leaves_nothing(course, tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(collecting, "MAX_FILES", 30)
    (tmp_path / "in.zip").write_bytes(content)
    before = set(course.root.rglob("*"))
    with pytest.raises(UserError, match=message):
        collect(course, "ps1", tmp_path / "in.zip")
    assert set(course.root.rglob("*")) - {course.root / "submitted"} == before


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (declaring(10**9), "limit of 250 MB"),
        (declaring(5), "damaged"),
        (nested(4), "limit of 3 zips"),
        (zipped({f"{n}.py": "" for n in range(unpacking.MAX_FILES)}), "limit of 5,000 files"),
        (b"PK not a zip", "not a zip file"),
    ],
    ids=["size", "false size", "nesting", "entries", "broken"],
)
def test_one_students_bad_zip_stays_closed_and_stops_nobody(course, take, content, message):
    result = take({"ann_1_2_a.zip": content, "bo_3_4_a.zip": nested(3)})
    assert set(filed(course)) == {"ann-1/ps1/a.zip", "bo-3/ps1/a.ipynb"}
    ((name, why),) = result.unplaced
    assert name == "ann_1_2_a.zip" and message in why
