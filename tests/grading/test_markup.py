"""Students' markup, as nbconvert renders it, holds nothing active."""

from copy import deepcopy

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert.filters import markdown2html
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from fda_helpers.instructor.grading.markup import harmless

PIECES = [
    *("<script>x()</script>", "<img src=x onerror=x()>", "<iframe src=a.html>", "<", ">", "\n\n"),
    *("[a](javascript:x())", "[a]: javascript:x()\n", "[a]", "[a](evil.html)", "`", "```", "\n"),
    *("![](//far.example/a.png)", "<svg onload=x()>", "<style>*{}</style>", "&lt;", "$", "# "),
    *('<div class="cleaned">', "</div>", "<!--", "-->", '"', "\\href{javascript:x()}{a}", "\r"),
    *("&#92;href{a}{b}", "<p style='background:url(//far.example)'>", "<form>", "\u2028", "<pre>"),
]


def cleaned(cell):
    notebook = new_notebook(cells=[cell])
    harmless(notebook)
    again = deepcopy(notebook)
    harmless(again)
    assert again == notebook
    return notebook.cells[0]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_no_markdown_stays_active(source):
    notebook = new_notebook(cells=[new_markdown_cell(source)])
    harmless(notebook)
    page = BeautifulSoup(markdown2html(notebook.cells[0].source), "html.parser")
    assert not page.find_all(["script", "iframe", "svg", "style", "form"])
    assert "\\href" not in page.get_text()
    for tag in page.find_all():
        assert not any(name.startswith("on") for name in tag.attrs)
        assert tag.get("href", "#").startswith("#")
        assert "far.example" not in tag.get("src", "") + tag.get("style", "")


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("Plain *text*, and $\\alpha^2$.", "Plain *text*, and $\\alpha^2$."),
        ("If $a<b$ then **yes**", "$a&lt;b$ then <strong>yes</strong>"),
        ("[docs](https://example.org/a)", 'href="https://example.org/a"'),
        ("![plot](attachment:p.png)", 'src="data:image/png;base64,AAAA"'),
        ("![plot](attachment:gone.png)", "attachment:gone.png"),
        ("```python\nif a < b:\n\n    pass\n```", "&#10;&#10;    "),
    ],
)
def test_honest_markdown_survives(source, kept):
    cell = new_markdown_cell(source, attachments={"p.png": {"image/png": "AAAA"}})
    assert kept in cleaned(cell).source


def test_outputs_keep_tables_pictures_and_verdicts():
    data = {
        "text/html": '<table class="dataframe" onclick="x()"><tr><td>1</td></tr></table>',
        "image/png": "AAAA\n",
        "application/javascript": "x()",
    }
    metadata = {"fda": {"verdict": "right"}, "image/png": {"width": '1 onload="x()"', "height": 9}}
    output = new_output("display_data", data, metadata=metadata)
    (output,) = cleaned(new_code_cell(outputs=[output])).outputs
    assert output.data == {
        "text/html": '<table class="dataframe"><tbody><tr><td>1</td></tr></tbody></table>',
        "image/png": "AAAA\n",
    }
    assert output.metadata == {"fda": {"verdict": "right"}, "image/png": {"height": 9}}
