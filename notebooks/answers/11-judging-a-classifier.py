# %% try1 misconception
# Recall and precision are swapped. Recall is out of the real spam, and precision is out of
# the flagged messages.
spam_measures = {"recall": 0.6, "precision": 0.75, "specificity": 0.875, "F1": 2 / 3}

# %% try1 misconception
# That specificity is out of the messages that were let through, which is the negative
# predictive value. It should be out of those that really are not spam.
spam_measures = {"recall": 0.75, "precision": 0.6, "specificity": 140 / 150, "F1": 2 / 3}

# %% try1 misconception
# That F1 is the ordinary mean of precision and recall. It should be their harmonic mean.
spam_measures = {"recall": 0.75, "precision": 0.6, "specificity": 0.875, "F1": 0.675}

# %% try2 misconception
# Luck is not one half here. Work it out from the row and column totals.
my_kappa = (0.74 - 0.5) / 0.5

# %% try2 misconception
# That is the accuracy. Kappa compares it with the accuracy that luck would give.
my_kappa = 0.74

# %% try2 misconception
# Luck here means shuffling this classifier's own predictions, not always naming the
# commonest class. Use the column totals as well as the row totals.
my_kappa = (0.74 - 0.9) / 0.1

# %% try3 misconception
# A positive and a negative with the same score count as half a pair, not as a loss.
my_auc = 9 / 12

# %% try3 misconception
# A positive and a negative with the same score count as half a pair, not as a win.
my_auc = 10 / 12


# %% try4 misconception
# A score that equals the threshold is predicted positive.
def total_cost(is_positive, scores, threshold, miss, false_alarm):
    wrong = is_positive != (scores > threshold)
    return np.where(is_positive, miss, false_alarm)[wrong].sum()


# %% try4 misconception
# The two costs are swapped. A miss is a positive record that was not flagged.
def total_cost(is_positive, scores, threshold, miss, false_alarm):
    wrong = is_positive != (scores >= threshold)
    return np.where(is_positive, false_alarm, miss)[wrong].sum()


# %% try5 misconception
# They are swapped. Precision is out of the column of predictions, and recall is out of the
# row of real foxes.
fox_precision, fox_recall = 6 / 10, 6 / 15
