"""nbgrader's own formgrader, on what `fda grade` wrote."""

from nbformat.v4 import new_markdown_cell, new_raw_cell

from tests.grading.toy import WRONG_DOUBLE, Toy, insert, needs_namespaces

SCRIPT = "<script>window.ran = true</script><img src=none onerror='window.ran = true'>"
OUTPUTS = {
    "text/html": SCRIPT,
    "text/markdown": SCRIPT,
    "text/latex": SCRIPT,
    "application/javascript": "window.ran = true",
    "image/svg+xml": f"<svg xmlns='http://www.w3.org/2000/svg'>{SCRIPT}</svg>",
    "image/png": f'">{SCRIPT}',
}


@needs_namespaces
def test_a_manual_mark_is_saved_and_survives_a_regrade(page, jupyter, tmp_path):
    toy = Toy(tmp_path)
    work = toy.answered(double=WRONG_DOUBLE, why=f"It is **twice** a number. {SCRIPT}")
    insert(work, "total", *(f"display({ {k: v}!r}, raw=True)" for k, v in OUTPUTS.items()))
    insert(work, "total", f"print({SCRIPT!r}); raise ValueError({SCRIPT!r})")
    work.cells += [
        new_markdown_cell("[a link](javascript:window.ran=true)"),
        new_raw_cell(SCRIPT, metadata={"raw_mimetype": "text/html"}),
    ]
    toy.submit("one", work)
    toy.grade()
    with toy.course.gradebook() as book:
        submission = book.find_submission_notebook("sums", "ps1", "one").id

    server = jupyter(tmp_path)
    page.goto(server.url("formgrader/gradebook"))
    page.goto(f"{server.address}/formgrader/submissions/{submission}/")
    page.wait_for_selector("input#total-tests[placeholder='3']")
    assert page.get_attribute("input#double-tests", "placeholder") == "0"
    shown = page.inner_text("#notebook")
    assert "Mentions addition." in shown and "AssertionError" in shown
    assert page.inner_text("#notebook strong") == "twice"
    assert page.evaluate("window.ran") is None
    assert page.locator("#notebook a[href^='javascript']").count() == 0

    for field, text, path in (("#why", "3.5", "grade"), ("#why-comment", "Good.", "comment")):
        page.fill(field, text)
        with page.expect_response(f"**/api/{path}/*") as saving:
            page.locator(field).blur()
        assert saving.value.ok

    # The formgrader stays open meanwhile.
    toy.submit("one", toy.answered(why=f"It is **twice** a number. {SCRIPT}"))
    assert toy.grade().attempted == ["one"]
    page.reload()
    page.wait_for_selector("input#double-tests[placeholder='2']")
    page.wait_for_function("document.querySelector('#why-comment').value == 'Good.'")
    assert page.input_value("#why") == "3.5"
    assert toy.grades("one", "score") == {"double-tests": 2, "total-tests": 3, "why": 3.5}
