import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from fda_helpers.data import load
from fda_helpers.methods.bayes import CategoricBayes, GaussianBayes, WordBayes
from fda_helpers.methods.text import words

PENGUINS = load("penguins").dropna()
SIZES, SPECIES = PENGUINS.iloc[:, 2:6], PENGUINS["species"]


def assert_agree(ours, peer, X, y, new):
    ours, peer = ours.fit(X, y), peer.fit(X, y)
    np.testing.assert_allclose(ours.probabilities(new), peer.predict_proba(new), atol=1e-9)


def test_categories_agree_with_scikit_learn_on_votes():
    votes = load("votes").astype(object).fillna("neither")
    X = votes.drop(columns="party")
    peer = make_pipeline(OrdinalEncoder(), CategoricalNB())
    assert_agree(CategoricBayes(), peer, X, votes["party"], X)


def test_numbers_agree_with_scikit_learn_on_penguins():
    assert_agree(GaussianBayes(), GaussianNB(var_smoothing=0), SIZES, SPECIES, SIZES)


def test_words_agree_with_scikit_learn_on_unseen_texts():
    sms = load("sms_spam")
    peer = make_pipeline(CountVectorizer(analyzer=words), MultinomialNB(alpha=0.5))
    assert_agree(WordBayes(0.5), peer, sms["text"][:1500], sms["label"][:1500], sms["text"][-500:])


def test_the_published_worked_example():
    # Manning, Raghavan and Schütze, Introduction to Information Retrieval, example 13.1.
    texts = [
        "Chinese Beijing Chinese",
        "Chinese Chinese Shanghai",
        "Chinese Macao",
        "Tokyo Japan Chinese",
    ]
    model = WordBayes().fit(texts, ["yes", "yes", "yes", "no"])
    products = model.working("Chinese Chinese Chinese Tokyo Japan").loc["product"]
    assert list(products) == pytest.approx([1 / 4 * (2 / 9) ** 5, 3 / 4 * (3 / 7) ** 3 / 14**2])


@given(
    st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=1, max_size=12),
    st.sampled_from([0.1, 1, 3]),
)
def test_tiny_tables_agree_with_scikit_learn(rows, smoothing):
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    peer = make_pipeline(OrdinalEncoder(), CategoricalNB(alpha=smoothing))
    assert_agree(CategoricBayes(smoothing), peer, X, y, X)


@pytest.mark.parametrize("model", [CategoricBayes, GaussianBayes])
def test_the_working_multiplies_out_to_the_posterior(model):
    X = PENGUINS[["year", "flipper_length_mm"]]
    working = model().fit(X, SPECIES).working(X.iloc[[5]])
    products = working.loc["product"]
    assert list(products / products.sum()) == pytest.approx(list(working.loc["posterior"]))


def test_offsets_units_and_constant_columns_change_nothing():
    moved = (SIZES * [1, 1e-6, 1, 1e6] + [1e8, 0, 0, 0]).assign(constant=0.1)
    before = GaussianBayes().fit(SIZES, SPECIES).probabilities(SIZES)
    after = GaussianBayes().fit(moved, SPECIES).probabilities(moved.assign(constant=7))
    np.testing.assert_allclose(before, after, atol=1e-6)


def test_a_class_with_one_record_still_has_a_bell():
    model = GaussianBayes().fit([1, 5, 6], ["a", "b", "b"])
    assert list(model.predict([1, 2])) == ["a", "b"]


def test_unknown_values_leave_the_prior_and_ties_go_to_the_first_class():
    model = CategoricBayes().fit(["x", "y"], ["b", "a"])
    assert model.probabilities(["z"]).to_numpy().tolist() == [[0.5, 0.5]]
    assert list(model.predict(["z"])) == ["a"]
    assert list(model.working(["z"]).index) == ["prior", "product", "posterior"]


def test_a_long_text_does_not_underflow():
    model = WordBayes().fit(["win cash", "see you"], ["spam", "ham"])
    texts = pd.Series(["win see " * 2000 + "win"], index=["long"])
    assert model.probabilities(texts).loc["long", "spam"] == pytest.approx(2 / 3)


def test_without_smoothing_one_unseen_word_rules_a_class_out():
    model = WordBayes(0).fit(["win cash", "see cash"], ["spam", "ham"])
    assert model.probabilities(["win cash"]).to_numpy().tolist() == [[0, 1]]
    with pytest.raises(ValueError, match="smoothing above 0"):
        model.predict(["win see"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: GaussianBayes().fit([1, 2], [0.5, 1.5]), "regression model"),
        (lambda: WordBayes(-1), "smoothing"),
        (lambda: GaussianBayes().predict([1]), "call .fit"),
        (lambda: GaussianBayes().fit(["a", "b"], [0, 1]), "must be numeric"),
        (lambda: GaussianBayes().fit(SIZES, SPECIES).working(SIZES), "one record"),
        (lambda: CategoricBayes().fit(SIZES, SPECIES), "GaussianBayes"),
        (lambda: CategoricBayes().fit({"a": ["x", None]}, [0, 1]), "'a' of X has 1 missing"),
        (lambda: WordBayes().fit(["hi"], [0, 1]), "lengths differ"),
        (lambda: WordBayes().fit(["!", "?"], [0, 1]), "no words"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
