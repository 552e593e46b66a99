"""The course's tables: `load` one, or read `about` it."""

import tomllib
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from fda_helpers.prose import Prose

HERE = Path(__file__).parent
READ_AS = {"bool": "str", "datetime": "str"}
FLAGS = dict.fromkeys(["True", "t", "y", "1"], True) | dict.fromkeys(
    ["False", "f", "n", "0"], False
)
Entry = dict[str, Any]


def load(name: str) -> pd.DataFrame:
    """A fresh copy of one of the course's tables.

    >>> load("penguins").shape
    (344, 8)
    """
    return _read(name).copy()


def about(name: str | None = None) -> Prose:
    """What a table holds and whose it is; with no name, a list of the tables."""
    if name is None:
        rows = [f"| `{key}` | {entry['description']} |" for key, entry in catalogue().items()]
        return Prose("\n".join(["| Table | Holds |", "|:--|:--|", *rows]))
    entry = _entry(name)
    lines = [
        f"**{name}**: {entry['description']}",
        "",
        "| Column | Meaning |",
        "|:--|:--|",
        *(f"| `{key}` | {column['meaning']} |" for key, column in entry["columns"].items()),
        "",
        f"Credit: {entry['credit']}. Licence: {entry['licence']}. {entry['changes']}",
    ]
    return Prose("\n".join(lines))


@cache
def catalogue() -> dict[str, Entry]:
    return tomllib.loads((HERE / "catalogue.toml").read_text(encoding="utf-8"))


def _entry(name: str) -> Entry:
    if name not in catalogue():
        near = get_close_matches(str(name).lower(), catalogue(), n=1, cutoff=0.5)
        guess = f" Did you mean {near[0]!r}?" if near else ""
        raise ValueError(f"There is no table called {name!r}.{guess} about() lists them all.")
    return catalogue()[name]


@cache
def _read(name: str) -> pd.DataFrame:
    columns = _entry(name)["columns"]
    table = pd.read_csv(
        HERE / "tables" / f"{name}.csv.gz",
        dtype={key: READ_AS.get(c["type"], c["type"]) for key, c in columns.items()},
        keep_default_na=False,  # only a blank is missing: NA is Namibia
        na_values=[""],
    )
    for key, column in columns.items():
        if column["type"] == "bool":
            table[key] = table[key].map(FLAGS)
        if column["type"] == "datetime":
            table[key] = pd.to_datetime(table[key])
        if "order" in column:
            table[key] = table[key].cat.reorder_categories(column["order"], ordered=True)
        if "names" in column:
            codes = table[key].cat.categories
            table[key] = table[key].cat.rename_categories([column["names"][str(c)] for c in codes])
    return table
