from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from fda_helpers.data import load
from fda_helpers.methods.impurity import branch_table, entropy, gain, gini, ssd
from fda_helpers.methods.trees import DecisionTree

CRITERIA = ["entropy", "gain_ratio", "gini", "ssd"]
# The fourteen days of Quinlan (1986), Induction of Decision Trees.
WEATHER = pd.DataFrame(
    {
        "outlook": list("ssorrrossrsoor"),
        "temperature": list("hhhmcccmcmmmhm"),
        "humidity": list("hhhhnnnhnnnhnh"),
        "windy": [c == "t" for c in "ftfffttfffttft"],
    }
)
PLAY = list("NNPPPNPNPPPPPN")
small = st.integers(0, 3)
tables = st.lists(
    st.tuples(small, st.sampled_from("abc"), small, st.integers(0, 2)), min_size=2, max_size=14
).map(lambda rows: pd.DataFrame(rows, columns=["u", "kind", "v", "y"]))


def mixedness(y, criterion):
    if criterion == "ssd":
        return np.var(y)
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return 1 - shares @ shares if criterion == "gini" else stats.entropy(shares, base=2)


def slow_tree(table, criterion):
    """The definition, one candidate at a time: nested (attribute, threshold, subtrees)."""
    y, options = table["y"].to_numpy(), []

    def gain_of(branches):
        parts = [y[branches == b] for b in np.unique(branches)]
        after = sum(len(part) * mixedness(part, criterion) for part in parts) / len(y)
        return round(mixedness(y, criterion) - after, 9)

    for name in ["u", "kind", "v"]:
        column = table[name].to_numpy()
        if len(set(column)) == 1 or len(set(y)) == 1:
            continue
        if name == "kind":
            threshold, branches = None, column
        else:
            middles = [(a + b) / 2 for a, b in pairwise(sorted(set(column)))]
            threshold = max(middles, key=lambda t, column=column: gain_of(column > t))
            branches = column > threshold
        divisor = mixedness(branches, "entropy") if criterion == "gain_ratio" else 1
        options.append((round(gain_of(branches) / divisor, 7), name, threshold, branches))
    if not options:
        return len(y)
    _, name, threshold, branches = max(options, key=lambda option: option[0])
    subtrees = [slow_tree(table[branches == b], criterion) for b in np.unique(branches)]
    return name, threshold, subtrees


def nested(tree, number=0):
    node = tree.nodes_[number]
    if node.split is None:
        return node.size
    subtrees = [nested(tree, child) for child in node.children.values()]
    return tree.columns_[node.split.attribute], node.split.threshold, subtrees


def fit(table, criterion="entropy"):
    return DecisionTree(criterion).fit(table.drop(columns="y"), table["y"])


def test_quinlans_published_figures():
    tree = DecisionTree("gain_ratio").fit(WEATHER, PLAY)
    table = tree.candidates()
    assert entropy([9, 5]) == pytest.approx(0.940, abs=1e-3)
    assert list(table.index) == ["outlook", "humidity", "windy", "temperature"]
    assert list(table["gain"]) == pytest.approx([0.246, 0.151, 0.048, 0.029], abs=1e-3)
    assert table.loc["outlook", "split entropy"] == pytest.approx(1.578, abs=1e-3)
    assert gain(pd.crosstab(WEATHER["outlook"], pd.Series(PLAY))) == pytest.approx(0.246, abs=1e-3)
    assert nested(tree) == (
        "outlook",
        None,
        [4, ("windy", None, [3, 2]), ("humidity", None, [3, 2])],
    )


@given(st.lists(st.integers(0, 50), min_size=1, max_size=6).filter(any))
def test_impurities_match_their_definitions(counts):
    labels = np.repeat(range(len(counts)), counts)
    assert entropy(counts) == pytest.approx(stats.entropy(counts, base=2))
    assert gini(counts) == pytest.approx(np.not_equal.outer(labels, labels).mean())
    assert ssd(np.add(counts, 1e9)) == pytest.approx(len(counts) * np.var(counts), abs=1e-4)


def test_an_empty_branch_weighs_nothing():
    assert gain([[3, 0], [0, 0], [0, 3]], "gini") == 0.5


@pytest.mark.parametrize("criterion", CRITERIA)
@given(table=tables)
def test_whole_trees_match_the_definition_ties_included(criterion, table):
    assert nested(fit(table, criterion)) == slow_tree(table, criterion)


@given(tables)
def test_large_offsets_change_nothing(table):
    moved = table.assign(u=table["u"] + 1e12, y=table["y"] + 1e9)
    expected = fit(table, "ssd").predict(table)
    assert fit(moved, "ssd").predict(moved) - 1e9 == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
def test_classes_agree_with_scikit_learn_on_adult(criterion):
    adult = load("adult")
    X, y = adult.select_dtypes("number"), adult["income"]
    rules = {"criterion": criterion, "max_depth": 4}
    ours = DecisionTree(**rules, min_split=500).fit(X, y)
    peer = DecisionTreeClassifier(**rules, min_samples_split=500, random_state=0).fit(X, y)
    assert list(ours.predict(X)) == list(peer.predict(X))
    assert ours.importances()[X.columns].to_numpy() == pytest.approx(peer.feature_importances_)


@pytest.mark.parametrize("leaf_cost", [40, 200, 2000, 1e6])
def test_pruned_regression_trees_agree_with_scikit_learn(leaf_cost):
    cars = load("auto_mpg")
    X, y = cars[["weight", "horsepower", "year"]], cars["mpg"]
    ours = DecisionTree("ssd").fit(X, y).pruned(leaf_cost)
    peer = DecisionTreeRegressor(ccp_alpha=leaf_cost / len(X), random_state=0).fit(X, y)
    assert ours.predict(X) == pytest.approx(peer.predict(X))
    assert (ours.leaves_, ours.depth_) == (peer.get_n_leaves(), peer.get_depth())


@given(tables, st.sampled_from([0, 0.5, 1, 2]))
def test_pruning_finds_the_smallest_of_the_cheapest_subtrees(table, leaf_cost):
    tree = fit(table)

    def subtrees(node):
        yield node.error + leaf_cost, 1
        if node.children:
            for parts in product(*(subtrees(tree.nodes_[c]) for c in node.children.values())):
                yield tuple(map(sum, zip(*parts, strict=True)))

    before, pruned = nested(tree), tree.pruned(leaf_cost)
    cost = (pruned.predict(table) != table["y"]).sum() + leaf_cost * pruned.leaves_
    assert (cost, pruned.leaves_) == min(subtrees(tree.nodes_[0]))
    assert nested(tree) == before


@given(tables, st.sampled_from(CRITERIA))
def test_the_tables_explain_the_tree(table, criterion):
    tree = fit(table, criterion)
    for number, node in enumerate(tree.nodes_):
        if node.split:
            candidates = tree.candidates(number)
            assert candidates.index[0] == tree.columns_[node.split.attribute]
            assert candidates["gain"].iloc[0] == pytest.approx(node.split.gain, abs=1e-9)
            if "u" in candidates.index:
                best = tree.thresholds("u", number)["gain"].max()
                assert best == pytest.approx(candidates.loc["u", "gain"])
    assert tree.path(table.iloc[[0]])["prediction"].iloc[-1] == tree.predict(table)[0]


def test_a_value_with_no_branch_stops_at_its_node():
    tree = DecisionTree().fit(WEATHER, PLAY)
    days = WEATHER.iloc[[0, 0]].assign(outlook=["fog", "s"], humidity="damp")
    assert list(tree.predict(days)) == ["P", "N"]
    assert list(tree.path(days.iloc[[1]])["condition"]) == ["all records", "outlook = s"]


def test_stopping_on_gain_misses_exclusive_or():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], list("baab")
    assert list(DecisionTree().fit(X, y).predict(X)) == y
    assert list(DecisionTree(min_gain=0.01).fit(X, y).predict(X)) == list("aaaa")


@pytest.mark.parametrize(
    ("low", "high", "new"), [(0.1, 0.7, 0.4), (1, np.nextafter(1, 2), 1), (1e308, 1.5e308, 1.2e308)]
)
def test_a_record_on_the_threshold_goes_below(low, high, new):
    tree = DecisionTree().fit([low, high], ["below", "above"])
    assert list(tree.predict([low, new, high])) == ["below", "below", "above"]


def test_a_very_deep_tree_needs_no_recursion():
    x = np.arange(1500)
    tree = DecisionTree("gini").fit(x, x % 2)
    assert tree.depth_ == 1499
    assert list(tree.pruned(0).predict(x)) == list(x % 2)
    assert repr(tree).endswith("more nodes")


def test_all_of_adult_with_its_categories():
    adult = load("adult").dropna()
    X, y = adult.drop(columns="income"), adult["income"]
    best_possible = adult.groupby(list(X), observed=True)["income"].nunique().gt(1).sum()
    assert (DecisionTree().fit(X, y).predict(X) != y).sum() == best_possible


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: DecisionTree("mse"), "criterion must be one of"),
        (lambda: DecisionTree(max_depth=2.5), "max_depth"),
        (lambda: DecisionTree(min_gain=np.nan), "min_gain"),
        (lambda: DecisionTree().predict([1]), "call .fit"),
        (lambda: DecisionTree().fit([1, 2], [0]), "lengths differ"),
        (lambda: DecisionTree().fit({"a": ["x", None]}, [0, 1]), "'a' of X has 1 missing"),
        (lambda: DecisionTree().fit({"a": [1, None]}, [0, 1]), "'a' of X has 1 missing"),
        (lambda: DecisionTree().fit([1, 2], [0.5, 1.5]), "ssd"),
        (lambda: DecisionTree("ssd").fit([1, 2], ["a", "b"]), "y must be numeric"),
        (lambda: DecisionTree().fit([1, 2], [0, 1]).predict(["a"]), "must be numeric"),
        (lambda: DecisionTree().fit([1, 2], [0, 1]).candidates(9), "from 0 to 2"),
        (lambda: DecisionTree().fit([1, 2], [0, 1]).candidates(1), "one record"),
        (lambda: DecisionTree().fit(WEATHER, PLAY).thresholds("outlook"), "attribute"),
        (lambda: DecisionTree().fit(WEATHER, PLAY).path(WEATHER), "one row"),
        (lambda: entropy([0, 0]), "not all zero"),
        (lambda: branch_table([4, 2]), "a row for each branch"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
