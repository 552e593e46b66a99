import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import hinge_loss
from sklearn.naive_bayes import CategoricalNB, MultinomialNB
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from fda_helpers.practice import practice


def information_gain(counts):
    # The mutual information between branch and class.
    table = counts.to_numpy()
    margins = entropy(table.sum(axis=0), base=2) + entropy(table.sum(axis=1), base=2)
    return margins - entropy(table.ravel(), base=2)


def gain_ratio(counts):
    return information_gain(counts) / entropy(counts.to_numpy().sum(axis=1), base=2)


def gini_gain(counts):
    table = counts.to_numpy()
    sizes, n = table.sum(axis=1), table.sum()
    return (table**2).sum(axis=1) @ (1 / sizes) / n - ((table.sum(axis=0) / n) ** 2).sum()


def best_split(x, labels):
    tree = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(x[:, None], labels).tree_
    after = tree.impurity[1:] @ tree.n_node_samples[1:] / len(x)
    return [tree.threshold[0], tree.impurity[0] - after]


def regression_split(x, y):
    tree = DecisionTreeRegressor(max_depth=1).fit(x[:, None], y).tree_
    return [tree.threshold[0], tree.impurity[1:] @ tree.n_node_samples[1:]]


def neighbours(x, y, new):
    models = [KNeighborsRegressor(3, weights=kind) for kind in ("uniform", "distance")]
    return [model.fit(x[:, None], y).predict([[new]])[0] for model in models]


def categoric_posterior(days, sailed, today):
    codes = np.column_stack([pd.factorize(np.append(days[a], today[a]))[0] for a in days])
    return CategoricalNB().fit(codes[:-1], sailed).predict_proba(codes[-1:])[0, 1]


def word_posterior(texts, labels, message):
    counts = CountVectorizer().fit_transform([*texts, message])
    return MultinomialNB().fit(counts[:-1], labels).predict_proba(counts[-1:])[0, 1]


def widest_street(x, y):
    svm = SVC(kernel="linear", C=1e4, tol=1e-9).fit(x[:, None], y)
    return [svm.coef_[0, 0], svm.intercept_[0]]


def soft_margin(w, b, X, y, C):
    return np.linalg.norm(w) ** 2 / 2 + C * len(y) * hinge_loss(y, X @ w + b)


PEERS = {
    "information gain": information_gain,
    "gain ratio": gain_ratio,
    "Gini gain": gini_gain,
    "best split": best_split,
    "regression split": regression_split,
    "k-NN regression": neighbours,
    "naive Bayes posterior": categoric_posterior,
    "word-count Bayes": word_posterior,
    "widest street": widest_street,
    "soft-margin objective": soft_margin,
}


@pytest.mark.parametrize("name", PEERS)
def test_answers_agree_with_an_independent_calculation(name):
    for seed in range(200):
        question = practice(name, seed).question
        assert question.answer == pytest.approx(PEERS[name](**question.given), abs=1e-4)
