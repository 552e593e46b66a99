from fnmatch import fnmatch

import pytest

from fda_helpers import about, load
from fda_helpers.data import HERE, catalogue

PUBLISHED_ROWS = {
    "adult": 32_561,
    "auto_mpg": 392,
    "digits": 1_797,
    "insteval": 73_421,
    "movielens_ratings": 100_004,
    "penguins": 344,
    "sms_spam": 5_574,
    "votes": 435,
}


def test_every_file_is_in_the_catalogue():
    assert {p.name for p in (HERE / "tables").iterdir()} == {f"{n}.csv.gz" for n in catalogue()}


@pytest.mark.parametrize("name", catalogue())
def test_every_column_is_described_and_has_its_stated_type(name):
    entry = catalogue()[name]
    for column, dtype in load(name).dtypes.items():
        (stated,) = [c["type"] for key, c in entry["columns"].items() if fnmatch(column, key)]
        assert str(dtype).startswith(stated)
    assert entry["credit"] in repr(about(name)) and entry["licence"] in repr(about(name))


@pytest.mark.parametrize(("name", "rows"), PUBLISHED_ROWS.items())
def test_published_sizes(name, rows):
    assert len(load(name)) == rows


def test_adult_has_its_published_complete_records_and_ordered_education():
    adult = load("adult")
    assert len(adult.dropna()) == 30_162
    assert adult["education"].cat.ordered
    assert (adult["education"].cat.codes + 1 == adult["education-num"]).all()


def test_values_that_look_like_something_else_are_kept():
    assert "NA" in set(load("cities")["countrycode"])
    assert set(load("votes")["crime"].dropna()) == {"y", "n"}
    assert load("auto_mpg")["origin"].value_counts()["America"] == 245


def test_changing_a_table_does_not_change_the_next_load():
    spoilt = load("penguins")
    spoilt.loc[0, "year"] = 0
    assert load("penguins").loc[0, "year"] == 2007


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'penguins'"):
        load("Pengiuns")
