"""What users stored with a release must open in every later one. Never edit these samples."""

import json
from datetime import UTC, datetime

from fda_helpers.checks.key import Key, matches
from fda_helpers.instructor.collecting.receipts import read_receipts
from fda_helpers.instructor.course import Course
from fda_helpers.instructor.results.late_policy import Deadlines

KEY_1 = (
    "eNolTtEKwjAQ+5XjnhRkdKhT/Igx8HHs4dZms1BbaasgY/9uh3nIQUhyWThBXOIbLawK9+xkhHMw9BH3RqKdkLE6U4gkdEe0"
    "SHs+EI8w5+2eCvTFqEZqVTUdD2sRnzbp4DVe2Qa/tfc9tyFTfoBmsb4qyf9DNkfoBpPCWF+rb8frMJSCCB2isX4ulqkMxPoD"
    "MUwz7Q=="
)
RECEIPT_1 = """{"lms": "Canvas", "lms_id": "48213", "name": "student01", "email": "", "folder": "",
"order": 90017, "late": true, "current": "ab12", "earlier": ["cd34"]}"""
LATE_POLICY_1 = """{"policy": {"flat": 0, "per_day": 10, "cap": 50, "grace": 15}, "concessions":
{"student01": {"due": "2027-03-08T23:59:00+00:00", "handed_in": null, "attempt": null,
"waived": false}}}"""


def test_a_key_in_a_students_notebook():
    key = Key.decode(KEY_1)
    ((message, slip),) = key.misconceptions
    assert matches({"a": [0.31, 2]}, 0.006, key.seals["0"][-1])
    assert matches({"a": [0.69, 2]}, 0.006, slip["0"]) and message == "Not the gain."


def test_a_receipt_and_a_late_policy(tmp_path):
    (tmp_path / "source").mkdir()
    (tmp_path / "submitted/student01/ps").mkdir(parents=True)
    (tmp_path / "submitted/student01/ps.json").write_text(RECEIPT_1, encoding="utf-8")
    (tmp_path / "submitted/ps.late.json").write_text(LATE_POLICY_1, encoding="utf-8")
    course = Course.find(tmp_path)
    assert vars(read_receipts(course, "ps")["student01"]).items() >= json.loads(RECEIPT_1).items()
    deadlines = Deadlines.read(course, "ps")
    assert deadlines.policy.percent(16) == 10
    assert deadlines.concessions["student01"].due == datetime(2027, 3, 8, 23, 59, tzinfo=UTC)
