"""Whole kinds of damage, without kernels."""

import json
from copy import deepcopy

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from fda_helpers.instructor.grading.master import masters
from fda_helpers.worksheet.reading import Unreadable, read_notebook
from fda_helpers.worksheet.recognition import resembles
from fda_helpers.worksheet.repair import repair
from tests.grading.toy import RIGHT, WRONG_DOUBLE, Toy, at, get, insert, products

GIVEN = ["data", "double-prompt", "double-tests", "total-prompt", "total-tests", "why-prompt"]


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    toy = Toy(tmp_path_factory.mktemp("course"))
    toy.master = masters(toy.course, "ps1")["sums"]
    return toy


def read(toy, content):
    toy.write("saved.ipynb", content)
    return read_notebook(toy.root / "saved.ipynb")


def mend(toy, content):
    return repair(read(toy, content), toy.master.full, toy.master.released)


def sources(repaired):
    return [cell.source for cell in repaired.notebook.cells]


def assert_sound(toy, repaired):
    """The instructor's cells are all there, in order, and hold the student's answers."""
    nbformat.validate(repaired.notebook)
    kept = [cell for cell in repaired.notebook.cells if not cell.id.startswith("added")]
    assert [(c.id, c.cell_type, c.metadata, c.source) for c in kept] == [
        (c.id, c.cell_type, c.metadata, RIGHT.get(c.id, c.source)) for c in toy.master.full.cells
    ]


def strip(work, labels=True, ids=True):
    for number, cell in enumerate(work.cells):
        cell.metadata = {} if labels else cell.metadata
        cell.id = f"fresh-{number}" if ids else cell.id
    return work


places = st.integers(0, 30)
harms = st.one_of(
    st.tuples(st.sampled_from(["delete", "edit", "retype"]), st.sampled_from(GIVEN), places),
    st.tuples(st.sampled_from(["move", "copy", "tag"]), st.sampled_from([*GIVEN, *RIGHT]), places),
    st.tuples(st.just("add"), st.just("title"), places),
)


@settings(max_examples=300)
@given(st.lists(harms, max_size=6), st.sampled_from(["nothing", "ids"]))
def test_any_mixture_of_damage_is_mended(toy, damage, lost):
    work, added = toy.answered(), []
    for harm, name, place in damage:
        if name not in [cell.id for cell in work.cells]:
            continue
        if harm == "add":
            added.append(f"mine_{len(added)} = 1")
            work.cells.insert(place, new_code_cell(added[-1]))
        elif harm == "copy":
            work.cells.insert(place, deepcopy(get(work, name)))
        elif harm == "move":
            work.cells.insert(place, work.cells.pop(at(work, name)))
        elif harm == "delete":
            del work.cells[at(work, name)]
        elif harm == "tag":
            get(work, name).metadata.tags = ["skip-execution"]
        else:
            get(work, name).update({"source": "pass"} if harm == "edit" else {"cell_type": "raw"})
    repaired = mend(toy, strip(work, labels=False, ids=lost == "ids"))
    assert_sound(toy, repaired)
    assert set(added) <= set(sources(repaired))


@given(st.permutations(range(11)))
def test_cell_ids_alone_undo_any_shuffle(toy, order):
    work = strip(toy.answered(), ids=False)
    work.cells = [work.cells[place] for place in order]
    assert_sound(toy, mend(toy, work))


@given(st.sets(st.sampled_from(GIVEN), max_size=4))
def test_text_and_position_alone_find_the_answers(toy, deleted):
    work = toy.answered()
    work.cells = [cell for cell in work.cells if cell.id not in deleted]
    assert_sound(toy, mend(toy, strip(work)))


def test_an_unlabelled_answer_moves_with_its_exercise(toy):
    work = strip(toy.answered())
    work.cells += [work.cells.pop(3) for _ in range(3)]
    assert_sound(toy, mend(toy, work))


def test_ids_that_were_dealt_out_afresh_are_not_believed(toy):
    work = insert(toy.answered(), "imports", "mine = 1")
    for cell, other in zip(work.cells, toy.master.full.cells, strict=False):
        cell.update(id=other.id, metadata={})
    work.cells[-1].update(id="last", metadata={})
    assert_sound(toy, mend(toy, work))


def test_an_answer_deleted_and_typed_afresh_is_found(toy):
    work = toy.answered()
    work.cells[at(work, "total")] = new_code_cell(RIGHT["total"])
    repaired = mend(toy, work)
    assert_sound(toy, repaired)
    assert repaired.repairs == ["found answer total without its metadata"]


def test_one_answer_cell_pasted_over_another_stands_for_it(toy):
    work = toy.answered()
    get(work, "total").update(metadata=get(work, "double").metadata, id="pasted")
    assert_sound(toy, mend(toy, work))


@pytest.mark.parametrize("keeps", ["total", "total-tests"])
def test_an_answer_merged_with_its_test_still_runs_before_it(toy, keeps):
    work = toy.answered()
    get(work, keeps).source = f"{RIGHT['total']}\n\nassert total == 6"
    del work.cells[at(work, "total" if keeps == "total-tests" else "total-tests")]
    notebook = mend(toy, work).notebook
    assert get(notebook, "total").source.startswith(RIGHT["total"])
    assert get(notebook, "total-tests").source == "assert total == 6"


@pytest.mark.parametrize("new_cell", [new_markdown_cell, new_code_cell])
def test_a_written_answer_below_its_blank_cell_reaches_the_marker(toy, new_cell):
    work = toy.answered(why="YOUR ANSWER HERE")
    work.cells.append(new_cell(RIGHT["why"]))
    assert_sound(toy, mend(toy, work))


def test_an_answer_turned_into_text_runs_again(toy):
    work = toy.answered()
    get(work, "double").cell_type = "markdown"
    assert_sound(toy, mend(toy, work))


def test_a_helper_follows_its_answer_back_up(toy):
    work = toy.answered()
    work.cells += [new_code_cell("helper = 1"), work.cells.pop(at(work, "double"))]
    order = sources(mend(toy, work))
    assert order.index("helper = 1") + 1 == order.index(RIGHT["double"])


def test_a_restored_cell_comes_before_the_cells_that_use_it(toy):
    work = insert(toy.answered(), "double-prompt", "first = NUMBERS[0]")
    del work.cells[at(work, "data")]
    repaired = mend(toy, work)
    assert sources(repaired).index("first = NUMBERS[0]") == at(repaired.notebook, "data") + 1


def test_a_copy_reused_further_down_stays_there(toy):
    work = toy.answered()
    work.cells.insert(at(work, "total"), {**get(work, "double"), "source": WRONG_DOUBLE})
    repaired = mend(toy, work)
    assert_sound(toy, repaired)
    assert sources(repaired).index(WRONG_DOUBLE) > at(repaired.notebook, "double-tests")


@pytest.mark.parametrize("worked_first", [True, False])
def test_a_notebook_pasted_beside_a_blank_one_counts(toy, worked_first):
    work, blank = toy.answered(), toy.released["sums"].cells
    work.cells = work.cells + blank if worked_first else blank + work.cells
    assert_sound(toy, mend(toy, work))


def colab(work):
    for cell in work.cells:
        cell.metadata = {"id": cell.pop("id"), "colab": {}}
    return {**work, "nbformat_minor": 0}


def version_three(work):
    return nbformat.convert(work, 3)


def windows(work):
    for cell in work.cells:
        cell.source = cell.source.replace("\n", "\r\n").splitlines(keepends=True)
    return b"\xef\xbb\xbf" + json.dumps(work).encode()


def bad_schema(work):
    for cell in work.cells:
        cell.update(outputs="none", execution_count="x", id=7, extra=None)
        cell.metadata.tags = "tag"
    return {"cells": work.cells, "metadata": None, "nbformat": "four"}


def formatted(work):
    get(work, "data").source = get(work, "data").source.replace("'", '"').replace("(P", "(\n  P")
    return strip(work)


@pytest.mark.parametrize("editor", [colab, version_three, windows, bad_schema, formatted])
def test_other_editors_files_give_the_same_notebook(toy, editor):
    saved = editor(toy.answered())
    assert resembles(read(toy, saved), toy.master.released)
    assert get(mend(toy, saved).notebook, "double").source == RIGHT["double"]
    if editor is not version_three:  # Which splits a heading from its text.
        assert_sound(toy, mend(toy, saved))


def test_only_content_makes_a_notebook_ours(toy):
    answers_only = toy.answered()
    answers_only.cells = [cell for cell in answers_only.cells if cell.id in RIGHT]
    assert resembles(read(toy, answers_only), toy.master.released)
    assert not resembles(read(toy, products()), toy.master.released)
    assert not resembles(read(toy, {"cells": []}), toy.master.released)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<html>", "is not a notebook"),
        ("[1, 2]", "is not a notebook"),
        ('{"cells": [5]}', "is not a notebook"),
        ('{"cells": [{"source": "é"}]}'.encode("latin-1"), "not UTF-8"),
        ('{"cells": [\n<<<<<<< HEAD\n', "Git merge"),
        pytest.param('{"a":' * 200_000, "garbled", id="deep"),
        pytest.param({"cells": [{}] * 2001}, "more than 2000 cells", id="long"),
    ],
)
def test_an_unreadable_file_is_explained(toy, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(toy, content)


@given(st.floats(0, 1, exclude_max=True))
def test_no_part_of_a_file_passes_for_the_whole(toy, share):
    content = json.dumps(toy.answered(why="É"), ensure_ascii=False).encode()
    with pytest.raises(Unreadable, match="empty|cut short"):
        read(toy, content[: int(share * len(content))])
