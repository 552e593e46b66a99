"""A student's first hour, in real JupyterLab."""

import os
import re
import shlex
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

PATIENCE = 90_000
LAST_OPENED = ".jp-NotebookPanel >> nth=-1 >>"
MENU_ITEMS = ".lm-MenuBar-item, .lm-Menu-item"
# Stands in for the student's browser, and notes the address that it was sent to.
NOTE_ADDRESS = "import pathlib, sys; pathlib.Path('../address').write_text(sys.argv[1])"


@pytest.fixture
def lab(page, tmp_path):
    """JupyterLab as `fda start` opens it, for a student with a new home folder."""
    (tmp_path / "home").mkdir()
    environment = os.environ | {
        "HOME": str(tmp_path / "home"),
        "JUPYTER_PORT": "0",
        "BROWSER": shlex.join([sys.executable, "-c", NOTE_ADDRESS, "%s"]),
    }
    command = [sys.executable, "-m", "fda_helpers", "start", "my course"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, start_new_session=True) as fda:
        try:
            address, deadline = tmp_path / "address", time.monotonic() + PATIENCE / 1000
            while not (address.exists() and address.read_text()):
                assert fda.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            expect.set_options(timeout=PATIENCE)
            page.goto(address.read_text())
            yield page
        finally:
            os.killpg(fda.pid, 15)


def menu(page, *items):
    for item in items:
        page.locator(MENU_ITEMS).get_by_text(item, exact=True).click()


def cell_with(page, text):
    """Scroll down to a cell, since JupyterLab draws only those that are near the screen."""
    found = page.locator(f"{LAST_OPENED} .jp-Cell").filter(has_text=text).filter(visible=True).first
    scroller = page.locator(f"{LAST_OPENED} .jp-WindowedPanel-outer")
    scroller.evaluate("panel => panel.scrollTo(0, 0)")
    for _ in range(100):
        page.wait_for_timeout(100)
        if found.count():
            found.scroll_into_view_if_needed()
            return found
        scroller.evaluate("panel => panel.scrollBy(0, 700)")
    raise AssertionError(f"No cell has {text!r}")


def answer(page, code):
    cell_with(page, "chick_quantile =").locator(".cm-content").fill(code)
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    return cell_with(page, 'trying("1.4"').locator(".jp-OutputArea")


def test_a_student_runs_a_lesson_explores_and_answers(lab, tmp_path):
    expect(
        lab.get_by_role("heading", name="Foundations of Data Analytics: start here")
    ).to_be_visible()
    lab.get_by_role("link", name="01 Records and attributes").click()
    expect(lab.get_by_role("heading", name="01 · Records and attributes")).to_be_visible()
    expect(lab.locator(".jp-StatusBar-TextItem", has_text="| Idle")).to_be_visible()

    menu(lab, "Run", "Run All Cells")
    explorer = cell_with(lab, "def draw_plank")
    picture = explorer.locator("img.widget-image")
    first = picture.get_attribute("src", timeout=PATIENCE)
    expect(lab.locator(".jp-StatusBar-TextItem", has_text="| Idle")).to_be_visible()
    explorer = cell_with(lab, "def draw_plank")
    explorer.get_by_role("slider").press("ArrowRight")
    expect(explorer.locator(".widget-readout")).to_have_text("6")
    expect(picture).not_to_have_attribute("src", first)

    expect(answer(lab, "chick_quantile = 1200")).to_contain_text("the position is not halfway")
    hints = cell_with(lab, "Sort them, and number them")
    hint = hints.get_by_text("Sort them, and number them").filter(visible=True)
    expect(hint).to_have_count(0)
    hints.get_by_text("Hint 1", exact=True).click()
    expect(hint).to_be_visible()
    expect(answer(lab, "chick_quantile = 1260")).to_contain_text("✓ Try it 1.4: right.")

    expect(lab.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(lab.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
    expect(lab.locator(MENU_ITEMS, has_text="nbgrader")).to_have_count(0)
    expect(lab.get_by_title(re.compile("nbgrader", re.I))).to_have_count(0)
    assert not list((tmp_path / "home/.jupyter").rglob("*.json*"))
