import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from fda_helpers.methods.edit_distance import edit_distance, edit_route, edit_table

strings = st.text("abcé", max_size=7)


@pytest.mark.parametrize(
    ("source", "target", "distance"),
    [("Saturday", "Sunday", 3), ("intention", "execution", 5), ("", "", 0), ("ab", "ba", 2)],
)
def test_well_known_distances(source, target, distance):
    assert edit_distance(source, target) == distance


@given(strings, strings)
def test_every_cell_is_the_distance_between_two_prefixes(source, target):
    assert edit_table(source, target).to_numpy().tolist() == [
        [Levenshtein.distance(source[:i], target[:j]) for j in range(len(target) + 1)]
        for i in range(len(source) + 1)
    ]


@given(strings, strings)
def test_the_route_turns_source_into_target_at_the_least_cost(source, target):
    route = edit_route(source, target)
    assert "".join(edit.old for edit in route) == source
    assert "".join(edit.new for edit in route) == target
    assert sum(edit.action != "keep" for edit in route) == Levenshtein.distance(source, target)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="target must be one string"):
        edit_distance("a", float("nan"))
    with pytest.raises(ValueError, match="shorter pieces"):
        edit_distance("a" * 6000, "b" * 6000)
