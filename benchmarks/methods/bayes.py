"""Naive Bayes, fitted and then applied, against scikit-learn."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.datasets import make_classification
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline

from benchmarks.harness import Row, race
from fda_helpers.data import load
from fda_helpers.methods.bayes import CategoricBayes, GaussianBayes, WordBayes
from fda_helpers.methods.text import words


def bench_naive_bayes() -> Iterator[Row]:
    sms = load("sms_spam")
    for size, target in [(5_000, None), (50_000, 1)]:
        X, y = make_classification(size, 20, n_informative=6, random_state=0)
        shape = f"{size:,} × 20"
        yield _race("Gaussian", shape, GaussianBayes(), GaussianNB(), X, y, target)
        bands = np.digitize(X, [-1, 0, 1])
        yield _race("categoric", shape, CategoricBayes(), CategoricalNB(), bands, y, target)
        texts = sms.sample(size, replace=True, random_state=0)
        peer = make_pipeline(CountVectorizer(analyzer=words), MultinomialNB())
        records = texts["text"], texts["label"]
        yield _race("words", f"{size:,} texts", WordBayes(), peer, *records, target)


def _race(kind: str, size: str, ours: Any, peer: Any, X: Any, y: Any, target: float | None) -> Row:
    return race(
        f"Naive Bayes, {kind}",
        size,
        ours=lambda: ours.fit(X, y).probabilities(X),
        peer=lambda: peer.fit(X, y).predict_proba(X),
        peer_name="scikit-learn",
        agree=lambda a, b: np.allclose(a, b, atol=1e-6),
        target=target,
    )
