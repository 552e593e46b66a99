"""Naive Bayes: one rule, with a model each for categories, numbers and words."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import softmax
from scipy.stats import norm

from fda_helpers.methods.classes import as_classes
from fda_helpers.methods.inputs import (
    Floats,
    Integers,
    Table,
    as_codes,
    as_frame,
    as_matrix,
    as_series,
    require_fitted,
    require_number,
    require_same_length,
    require_same_order,
)
from fda_helpers.methods.text import count_words, words

VARIANCE_FLOOR = 1e-9  # as a share of the attribute's variance, within and between classes


def smoothed_shares(counts: Integers, smoothing: float) -> Floats:
    """Each column's counts as shares, after adding `smoothing` to every count.

    >>> smoothed_shares(np.array([3, 0]), smoothing=1)
    array([0.8, 0.2])
    """
    padded = counts + smoothing
    return padded / padded.sum(axis=0)


class NaiveBayes(ABC):
    """What the three models share. A tie goes to the first class in sorted order."""

    def fit(self, X: Table, y: Any) -> Self:
        require_same_order(X=X, y=y)
        codes, classes = as_classes(y)
        self._learn(X, codes, pd.Index(classes))
        self.classes_ = classes
        self.priors_ = pd.Series(np.bincount(codes) / len(codes), classes, name="prior")
        return self

    def log_scores(self, X: Table) -> Floats:
        """log(prior × likelihood), with a row for each record and a column for each class."""
        require_fitted(self, "priors_")
        scores = np.log(self.priors_.to_numpy()) + self._log_likelihoods(X)
        if np.isneginf(scores).all(axis=1).any():
            raise ValueError(
                "A record has probability 0 in every class, so none can be chosen: "
                "use a smoothing above 0."
            )
        return scores

    def probabilities(self, X: Table) -> pd.DataFrame:
        """The posteriors: each record's scores, scaled to add up to 1."""
        posteriors = softmax(self.log_scores(X), axis=1)
        index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
        return pd.DataFrame(posteriors, index, self.classes_)

    def predict(self, X: Table) -> NDArray[Any]:
        scores = self.log_scores(X)
        is_best = scores >= scores.max(axis=1, keepdims=True) - 1e-10  # rounding is no win
        return self.classes_[is_best.argmax(axis=1)]

    def working(self, record: Table) -> pd.DataFrame:
        """One record's calculation: the prior, each factor, their product, the posterior."""
        records = [record] if isinstance(record, str) else record
        posterior = self.probabilities(records)
        if len(posterior) != 1:
            raise ValueError("working explains one record: give it one, such as X.iloc[[0]].")
        rows = {"prior": self.priors_.to_numpy(), **self._factors(records)}
        rows["product"] = np.prod(list(rows.values()), axis=0)
        rows["posterior"] = posterior.to_numpy()[0]
        return pd.DataFrame.from_dict(rows, orient="index", columns=self.classes_)

    def __repr__(self) -> str:
        if not hasattr(self, "priors_"):
            return f"{type(self).__name__}, not fitted yet"
        priors = ", ".join(f"{label} {prior:.3g}" for label, prior in self.priors_.items())
        return f"{type(self).__name__} with priors {priors}"

    @abstractmethod
    def _learn(self, X: Table, codes: Integers, classes: pd.Index) -> None: ...

    @abstractmethod
    def _log_likelihoods(self, X: Table) -> Floats: ...

    @abstractmethod
    def _factors(self, record: Table) -> dict[str, Floats]: ...


class CategoricBayes(NaiveBayes):
    """P(value | class) is a smoothed share. A value that training never met is skipped.

    >>> X = {"sky": ["sun", "sun", "rain", "rain"]}
    >>> model = CategoricBayes(smoothing=1).fit(X, ["dry", "dry", "dry", "wet"])
    >>> model.working({"sky": ["rain"]}).round(3)
                  dry    wet
    prior       0.750  0.250
    sky = rain  0.400  0.667
    product     0.300  0.167
    posterior   0.643  0.357
    """

    def __init__(self, smoothing: float = 1.0) -> None:
        self.smoothing = _checked(smoothing)

    def _learn(self, X: Table, codes: Integers, classes: pd.Index) -> None:
        frame = as_frame(X, "X")
        require_same_length(X=frame, y=codes)
        tables = {}
        for name, column in frame.items():
            value_codes, values = as_codes(column, f"Column {name!r} of X")
            if values.dtype.kind == "f" and (values % 1).any():
                raise ValueError(
                    f"Column {name!r} of X holds measurements, not categories: cut it into "
                    "bands with pd.cut, or use GaussianBayes."
                )
            cells = len(values) * len(classes)
            counts = np.bincount(value_codes * len(classes) + codes, minlength=cells)
            shares = smoothed_shares(counts.reshape(len(values), -1), self.smoothing)
            tables[name] = pd.DataFrame(shares, values, classes)
        self.likelihoods_ = tables

    def _log_likelihoods(self, X: Table) -> Floats:
        frame = as_frame(X, "X", list(self.likelihoods_))
        total = np.zeros((len(frame), len(self.classes_)))
        for name, table in self.likelihoods_.items():
            rows = table.index.get_indexer(as_series(frame[name], f"Column {name!r} of X"))
            # An unknown value gets row -1, so end the table with a row that adds nothing.
            logs = np.vstack([_log(table.to_numpy()), np.zeros(len(self.classes_))])
            total += logs.take(rows, axis=0)
        return total

    def _factors(self, record: Table) -> dict[str, Floats]:
        frame = as_frame(record, "record", list(self.likelihoods_))
        return {
            f"{name} = {value}": table.to_numpy()[row]
            for name, table in self.likelihoods_.items()
            for value, row in zip(frame[name], table.index.get_indexer(frame[name]), strict=True)
            if row >= 0
        }


class GaussianBayes(NaiveBayes):
    """Each attribute is normal within each class, with a variance that divides by n.

    >>> model = GaussianBayes().fit([[1], [3], [7], [9]], ["low", "low", "high", "high"])
    >>> model.probabilities([[5], [3]]).round(3)
       high  low
    0   0.5  0.5
    1   0.0  1.0
    """

    def _learn(self, X: Table, codes: Integers, classes: pd.Index) -> None:
        points, columns = as_matrix(X, "X")
        require_same_length(X=points, y=codes)
        is_member = codes == np.arange(len(classes))[:, None]
        averaging = is_member / is_member.sum(axis=1, keepdims=True)  # a row for each class
        means = averaging @ points
        variances = averaging @ np.square(points - means[codes])
        # A bell needs some width, even in a class whose values are all the same.
        spread = variances.mean(axis=0) + means.var(axis=0)
        variances = np.maximum(variances, VARIANCE_FLOOR * spread)
        is_constant = (points == points[0]).all(axis=0)  # and so no evidence either way
        means[:, is_constant], variances[:, is_constant] = points[0, is_constant], 1
        self.means_ = pd.DataFrame(means, classes, columns)
        self.deviations_ = pd.DataFrame(np.sqrt(variances), classes, columns)

    def _log_likelihoods(self, X: Table) -> Floats:
        points, _ = as_matrix(X, "X", list(self.means_))
        bells = zip(self.means_.to_numpy(), self.deviations_.to_numpy(), strict=True)
        return np.array([_log_density(points, *bell) for bell in bells]).T

    def _factors(self, record: Table) -> dict[str, Floats]:
        (point,), columns = as_matrix(record, "record", list(self.means_))
        heights = norm.pdf(point, self.means_, self.deviations_)
        labels = [f"{name} = {value:g}" for name, value in zip(columns, point, strict=True)]
        return dict(zip(labels, heights.T, strict=True))


class WordBayes(NaiveBayes):
    """Each word of a text is drawn from its class's bag of words. X is a column of texts.

    A word that training never met is skipped.

    >>> model = WordBayes().fit(["win win cash", "see you"], ["spam", "ham"])
    >>> model.working("win, win a car").round(3)
                 ham   spam
    prior      0.500  0.500
    win (×2)   0.028  0.184
    product    0.014  0.092
    posterior  0.131  0.869
    """

    def __init__(self, smoothing: float = 1.0) -> None:
        self.smoothing = _checked(smoothing)

    def _learn(self, X: Table, codes: Integers, classes: pd.Index) -> None:
        texts = count_words(X)
        require_same_length(X=texts.index, y=codes)
        counts = texts.counts.T @ (codes[:, None] == np.arange(len(classes)))
        if not counts.any() or (self.smoothing == 0 and not counts.any(axis=0).all()):
            raise ValueError("A class has no words to learn from: give X some texts for each.")
        shares = smoothed_shares(counts, self.smoothing)
        self.likelihoods_ = pd.DataFrame(shares, texts.vocabulary, classes)

    def _log_likelihoods(self, X: Table) -> Floats:
        texts = count_words(X, self.likelihoods_.index.tolist())
        return texts.counts @ _log(self.likelihoods_.to_numpy())

    def _factors(self, record: Table) -> dict[str, Floats]:
        (text,) = record
        return {
            f"{word} (×{count})".removesuffix(" (×1)"): self.likelihoods_.loc[word].to_numpy()
            ** count
            for word, count in Counter(words(text)).items()
            if word in self.likelihoods_.index
        }


def _checked(smoothing: float) -> float:
    require_number(smoothing, "smoothing")
    return smoothing


def _log_density(points: Floats, means: Floats, deviations: Floats) -> Floats:
    """For each record, the sum over attributes of the log of the bell's height."""
    squared_z = np.square(points - means) @ deviations**-2
    return -squared_z / 2 - np.log(deviations * np.sqrt(2 * np.pi)).sum()


def _log(probabilities: Floats) -> Floats:
    with np.errstate(divide="ignore"):  # log 0 is -inf, which is just what is wanted
        return np.log(probabilities)
