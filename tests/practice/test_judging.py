import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from statsmodels.stats.inter_rater import cohens_kappa

from fda_helpers.practice import practice


def questions(name):
    return [practice(name, seed).question for seed in range(100)]


def test_confusion_measures_agree_with_scikit_learn():
    for question in questions("confusion measures"):
        counts, name = question.given.values()
        pair = np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(*pair)
        expected = {
            "accuracy": np.mean(np.equal(*pair)),
            "error rate": np.mean(np.not_equal(*pair)),
            "recall": recall[1],
            "specificity": recall[0],
            "false positive rate": 1 - recall[0],
            "precision": precision[1],
            "negative predictive value": precision[0],
            "F1": f1[1],
        }
        assert question.answer == pytest.approx(expected[name])


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # from the peer's standard errors
def test_kappa_agrees_with_statsmodels():
    for question in questions("kappa"):
        peer = cohens_kappa(question.given["counts"], return_results=False)
        assert question.answer == pytest.approx(peer)


def test_auc_agrees_with_the_mann_whitney_statistic():
    for question in questions("AUC"):
        positives, negatives = question.given.values()
        wins = stats.mannwhitneyu(positives, negatives, method="asymptotic").statistic
        assert question.answer == pytest.approx(wins / len(positives) / len(negatives))
