import pytest

from fda_helpers.checks.result import Verdict
from fda_helpers.cli import main
from fda_helpers.practice import mock_exam, practice
from fda_helpers.practice.drill import all_drills


def test_every_lesson_has_a_drill_and_no_two_share_a_name():
    assert {drill.lesson for drill in all_drills().values()} == set(range(1, 23))
    assert all(practice(name.upper(), 0).name == name for name in all_drills())


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'information gain'"):
        practice("informaton gain")


def test_the_seed_that_a_fresh_problem_shows_sets_it_again():
    problem = practice("variance")
    assert f"seed {problem.seed}" in repr(problem)
    assert repr(practice("variance", problem.seed)) == repr(problem)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (..., Verdict.NOT_ATTEMPTED),
        ("1/0", Verdict.WRONG_FORM),
        ([1], Verdict.WRONG_FORM),
        (-5, Verdict.WRONG),
    ],
)
def test_answers_that_are_no_slip(answer, verdict):
    assert practice("variance", 0).judge(answer).verdict == verdict


def test_an_exam_spreads_its_questions_over_the_lessons_asked_for():
    exam = mock_exam(6, lessons=[11, 13, 17], seed=3)
    lessons = [all_drills()[problem.name].lesson for problem in exam.problems]
    assert lessons == [11, 11, 13, 13, 17, 17]
    assert len({problem.name for problem in exam.problems}) == 6
    assert repr(exam) == repr(mock_exam(6, lessons=[11, 13, 17], seed=3))


def test_the_printed_paper_has_no_answers_and_its_key_has_them_all(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["exam", "--seed", "5", "--questions", "22"]) == 0
    paper, key = (
        p.read_text(encoding="utf-8")
        for p in (tmp_path / "exam-5.html", tmp_path / "exam-5-key.html")
    )
    assert paper.count("<section>") == key.count("Answer:") == 22
    assert "Answer:" not in paper
