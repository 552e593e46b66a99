"""Feedback, the report and the formgrader's lists, on a student whose every word is markup."""

import pytest

from fda_helpers.instructor.course import Course
from tests.classwork.classroom import (
    answered,
    grade,
    mark_by_hand,
    released,
    run,
    source_cells,
    write_course,
    zipped,
)

MARKUP = "<script>window.ran=1</script><img src=x onerror=window.ran=1>"
ESSAY = (
    f"It is **twice**. {MARKUP}\n\n[a link](javascript:window.ran=1) "
    "![remote](http://127.0.0.1:9/a.png)\n\n</details></section><style>body{display:none}</style>"
)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    # With no hidden test, feedback repeats an error's own words too.
    write_course(root, [cell for cell in source_cells() if cell.id != "unseen"])
    code = f"def double(x):\n    raise type({MARKUP!r}, (Exception,), {{}})({MARKUP!r})"
    work = answered(released(root), double=code, why=ESSAY)
    files = {}
    for username, content in {"ann": work, "bo": work, "cy": work[:50]}.items():
        attempt = f"P_{username}_attempt_2027-03-05-10-00-00"
        files[f"{attempt}.txt"] = f"Name: \"'>{MARKUP} ({username})"
        files[f"{attempt}_<img src=x onerror=window.ran=1>.ipynb"] = content
    (root / "in.zip").write_bytes(zipped(files))
    run(root, "collect", "ps1", root / "in.zip")
    grade(root)
    mark_by_hand(root, "ann", MARKUP, why=1, tidy=1)
    # A class list can put any name in the gradebook.
    with Course.find(root).gradebook() as book:
        book.update_or_create_student("cy", last_name=MARKUP)
    run(root, "feedback", "ps1")
    run(root, "report", "ps1")
    return root


@pytest.mark.parametrize(
    "name", ["feedback/ann/ps1/ps1.html", "feedback/cy/ps1/ps1.html", "autograded/ps1-report.html"]
)
def test_a_page_needs_no_other_file_and_runs_nothing(browser, root, name):
    # Without its policy, as where an LMS shows the page inside one of its own.
    with browser.new_context(bypass_csp=True, offline=True) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((root / name).as_uri())
        assert page.evaluate("window.ran") is None
        assert requests == [(root / name).as_uri()]
        assert page.locator("script, [onerror], [href^=javascript], body style").count() == 0
        assert MARKUP in page.inner_text("body") and page.is_visible("h1")
        page.set_viewport_size({"width": 380, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_a_written_answer_keeps_its_harmless_formatting(page, root):
    page.goto((root / "feedback/ann/ps1/ps1.html").as_uri())
    assert page.inner_text("section .written strong") == "twice"


@pytest.mark.slow
def test_a_collected_name_does_not_run_in_the_formgrader(page, jupyter, root):
    with Course.find(root).gradebook() as book:
        submission = book.find_submission_notebook("ps1", "ps1", "ann").id
    server = jupyter(root)
    for path in ("manage_students", "manage_submissions/ps1", f"submissions/{submission}/"):
        page.goto(server.url(f"formgrader/{path}"))
        page.wait_for_function("document.body.textContent.includes('onerror')")
        assert page.evaluate("window.ran") is None
        assert page.locator("[onerror]").count() == 0
