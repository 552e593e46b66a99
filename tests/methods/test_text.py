import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from fda_helpers.data import load
from fda_helpers.methods.text import count_words, similarity_to, words


def test_words_keep_accents_digits_and_inner_apostrophes():
    assert words("'Café' won't_open at 9.30") == ["café", "won't", "open", "at", "9", "30"]


def test_counts_agree_with_scikit_learn():
    texts = load("sms_spam")["text"]
    peer = CountVectorizer(analyzer=words)
    expected, ours = peer.fit_transform(texts), count_words(texts)
    assert ours.vocabulary == list(peer.get_feature_names_out())
    assert (ours.counts != expected).nnz == 0


def test_a_given_vocabulary_keeps_its_order_and_ignores_other_words():
    assert count_words(["b a b z", ":-)"], ["b", "a", "c"]).counts.toarray().tolist() == [
        [2, 1, 0],
        [0, 0, 0],
    ]


def test_similarity_agrees_with_scikit_learn_when_the_query_has_new_words():
    texts, query = load("sms_spam")["text"].iloc[3000:3500], "call me me later, xylophone"
    counts = CountVectorizer(analyzer=words).fit_transform([query, *texts])
    ours = similarity_to(query, texts)
    np.testing.assert_allclose(ours, cosine_similarity(counts[0], counts[1:])[0])
    assert ours.index.equals(texts.index)


def test_texts_without_any_word():
    assert count_words(["", "?"]).to_frame().shape == (2, 0)
    assert similarity_to("hello", ["", "?"]).tolist() == [0, 0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: count_words("one text"), "one list"),
        (lambda: count_words(["a", None]), "missing"),
        (lambda: count_words(["a", 3]), "must be a string"),
        (lambda: similarity_to("!", ["a"]), "no words"),
        (lambda: count_words([str(i) for i in range(10_001)]).to_frame(), "too many"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
