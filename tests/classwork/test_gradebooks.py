"""Gradebook files as LMSs write them and as people save them again."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fda_helpers.errors import UserError
from fda_helpers.instructor.lms.gradebooks import LmsGradebook
from fda_helpers.instructor.lms.sheet import Sheet, Text

GRADEBOOKS = Path(__file__).parent / "gradebooks"
NUMBERS = ["101", "102", "103", "104", "105", "106"]
EXPECTED = {
    "canvas": (6, [*NUMBERS, "107"]),
    "moodle": (4, NUMBERS),
    "blackboard": (7, ["jnunez", "ana_maria", "s_lee", "slee2", "zoneil", "brao"]),
}
SAVINGS = {
    "semicolons": {"delimiter": ";"},
    "tabs in UTF-16": {"delimiter": "\t", "encoding": "utf-16"},
    "Windows": {"encoding": "cp1252", "lineterminator": "\r\n"},
    "all quoted": {"quoting": csv.QUOTE_ALL, "encoding": "utf-8-sig"},
    "a title": {"above": [["Marks, spring term"], []]},
    "capitals": {"heading": str.upper},
}


def saved(rows, encoding="utf-8", above=(), heading=str, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([*above, map(heading, rows[0]), *rows[1:]])
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("lms", EXPECTED)
def test_only_the_marks_change_however_the_file_was_saved(tmp_path, lms, saving):
    with (GRADEBOOKS / f"{lms}.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    (tmp_path / "in.csv").write_bytes(saved(rows, **SAVINGS[saving]))
    gradebook = LmsGradebook.read(tmp_path / "in.csv")
    column, ids = EXPECTED[lms]
    assert [row.lms_id for row in gradebook.rows] == ids
    assert {c.number: c.maximum for c in gradebook.columns}[column] == 10
    rows[-1][column] = "7.5"
    filled = gradebook.sheet.filled(column, {gradebook.rows[-1].number: "7.5"})
    assert filled == saved(rows, **SAVINGS[saving])


def test_a_translated_moodle_worksheet(tmp_path):
    (tmp_path / "in.csv").write_text(
        'ID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,'
        '"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)","Zuletzt geändert"\n'
        'Teilnehmer/in7,"Jörg Ott",j@x.de,Abgegeben,"4,00","10,00",Ja,"5. März 2027, 14:05",-\n',
        encoding="utf-8-sig",
    )
    gradebook = LmsGradebook.read(tmp_path / "in.csv")
    assert [(r.lms_id, r.name, r.email) for r in gradebook.rows] == [("7", "Jörg Ott", "j@x.de")]
    assert [(c.heading, c.maximum) for c in gradebook.columns] == [("Bewertung", 10)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04\x14\x00", "not a text file"),
        (b"name,mark\nAnn,3\n", "not a whole gradebook"),
        (b'Student,ID,PS1 (7)\n"Lee, A', "not a whole gradebook"),
        (b"Student,ID,PS1 (7)\nLee, Ann,1,4\n", "Row 2 .* more cells"),
    ],
)
def test_other_files_are_refused(tmp_path, content, message):
    (tmp_path / "in.csv").write_bytes(content)
    with pytest.raises(UserError, match=message):
        LmsGradebook.read(tmp_path / "in.csv")


@given(
    st.lists(st.text('a,"\n\r;é', max_size=4), min_size=2, max_size=4),
    st.integers(0, 5),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_filling_a_cell_leaves_every_other(cells, column, quoting):
    text = saved([cells, cells], quoting=quoting).decode()
    filled = Sheet(Text(text, "utf-8", ""), ",").filled(column, {0: "7,5"}).decode()
    wanted = cells + [""] * (column + 1 - len(cells))
    wanted[column] = "7,5"
    assert list(csv.reader(io.StringIO(filled, newline=""))) == [wanted, cells]
