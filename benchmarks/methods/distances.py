"""Distance matrices, word counts and edit distance."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.spatial.distance import cdist
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.harness import Row, race
from fda_helpers.data import load
from fda_helpers.methods.distances import METRICS, distance_matrix
from fda_helpers.methods.edit_distance import edit_distance
from fda_helpers.methods.text import count_words, words


def bench_distance_matrix() -> Iterator[Row]:
    for n in (200, 2_000):
        numbers = np.random.default_rng(0).normal(size=(n, 15))
        for metric, table in (("euclidean", numbers), ("jaccard", numbers > 0)):
            yield race(
                f"Distance matrix, {metric}",
                f"{n:,} × 15",
                ours=partial(distance_matrix, table, metric),
                peer=partial(cdist, table, table, METRICS[metric]),
                peer_name="SciPy",
                agree=np.allclose,
                target=None,
            )


def bench_word_counts() -> Iterator[Row]:
    for copies in (1, 10):
        texts = load("sms_spam")["text"].tolist() * copies
        yield race(
            "Word counts",
            f"{len(texts):,} texts",
            ours=partial(count_words, texts),
            peer=partial(CountVectorizer(analyzer=words).fit_transform, texts),
            peer_name="scikit-learn",
            agree=lambda a, b: (a.counts != b).nnz == 0,
            target=None,
        )


def bench_edit_distance() -> Iterator[Row]:
    """Ours is the textbook's loop, which students read. The peer is bit-parallel C++."""
    text = " ".join(load("sms_spam")["text"].head(50))
    for n in (30, 300):
        pair = text[:n], text[n : 2 * n]
        yield race(
            "Edit distance",
            f"{n} letters",
            ours=partial(edit_distance, *pair),
            peer=partial(Levenshtein.distance, *pair),
            peer_name="RapidFuzz",
            agree=lambda a, b: a == b,
            target=None,
        )
