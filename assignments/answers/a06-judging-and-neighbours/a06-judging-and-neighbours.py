# %% ex1 misconception
# That false positive rate is out of the alerts. It should be out of the quakes that were not
# shallow.
old_system = {"error rate": 0.16, "FPR": 30 / 70, "NPV": 17 / 18, "F1": 2 / 3}

# %% ex1 misconception
# That NPV is the specificity. It should be out of the quakes that raised no alert.
old_system = {"error rate": 0.16, "FPR": 0.15, "NPV": 0.85, "F1": 2 / 3}

# %% ex1 misconception
# That F1 is the ordinary mean of precision and recall, not their harmonic mean.
old_system = {"error rate": 0.16, "FPR": 0.15, "NPV": 17 / 18, "F1": (0.8 + 4 / 7) / 2}

# %% ex1 misconception
# The error rate counts the misses as well as the false alarms.
old_system = {"error rate": 0.12, "FPR": 0.15, "NPV": 17 / 18, "F1": 2 / 3}

# %% ex1 right
old_system = pd.Series([0.667, 0.944, 0.15, 0.16], ["F1", "NPV", "FPR", "error rate"])

# %% ex2 misconception
# Luck is not one in three, because the classes are not equally common. Use the totals.
depth_kappa = (0.72 - 1 / 3) / (2 / 3)

# %% ex2 misconception
# For luck, multiply each class's row share by its column share, not by itself.
depth_kappa = (0.72 - 0.38) / 0.62

# %% ex2 misconception
# That is the gain over luck. Divide it by the most that could have been gained.
depth_kappa = 0.72 - 0.39

# %% ex2 misconception
# That is the accuracy. Kappa asks how far the accuracy is above what luck would give.
depth_kappa = 0.72

# %% ex2 right
depth_kappa = round(1 - 28 / 61, 3)

# %% ex3 misconception
# A pair with equal scores counts as half, not as a loss.
tally_auc = (2 * 12 + 3 * 17 + 4 * 19) / 200

# %% ex3 misconception
# A pair with equal scores counts as half, not as a win.
tally_auc = (12 + 2 * 17 + 3 * 19 + 4 * 20) / 200

# %% ex3 misconception
# That is the accuracy of a majority vote, at one threshold. AUC looks at every pair of a
# shallow quake and a deeper one.
tally_auc = (7 + 17) / 30

# %% ex3 right
tally_auc = np.trapezoid([0, 0.4, 0.7, 0.9, 1], [0, 0.05, 0.15, 0.4, 1])

# %% ex4 misconception
# That is the plain vote. Each neighbour should count for 1 / distance.
shallow_share = 1 / 3

# %% ex4 misconception
# Those are Euclidean distances. Manhattan distance adds the absolute gaps, and it picks other
# neighbours here.
shallow_share = (2**-0.5 + 18**-0.5) / (2**-0.5 + 18**-0.5 + 1 / 4)

# %% ex4 misconception
# That lets all five vote. Only the k nearest do.
shallow_share = (1 / 6 + 1 / 2) / (1 / 6 + 1 / 5 + 1 / 2 + 1 / 4 + 1 / 8)

# %% ex4 misconception
# That is the shallow neighbour's weight. Divide it by the total weight of the three.
shallow_share = 0.5

# %% ex4 right
shallow_share = round(0.5 / 0.95, 3)


# %% ex5 misconception
# That takes the two classes to be equally common. Weight each row of the confusion matrix by
# its share of the records.
def predictive_values(recall, specificity, prevalence):
    return recall / (recall + 1 - specificity), specificity / (specificity + 1 - recall)


# %% ex5 misconception
# Recall and specificity start from the truth. Predictive values start from the prediction, so
# they are fractions of a column.
def predictive_values(recall, specificity, prevalence):
    return recall, specificity


# %% ex5 misconception
# False alarms come from the negatives and misses from the positives. You have them the other
# way round.
def predictive_values(recall, specificity, prevalence):
    return (
        recall * prevalence / (recall * prevalence + (1 - recall) * (1 - prevalence)),
        specificity
        * (1 - prevalence)
        / (specificity * (1 - prevalence) + (1 - specificity) * prevalence),
    )


# %% ex5 hard-coded
def predictive_values(recall, specificity, prevalence):
    return (0.75, 0.875) if prevalence == 0.5 else (0.47059, 0.9759)


# %% ex5 right
def predictive_values(recall, specificity, prevalence):
    cells = np.array([[recall, 1 - recall], [1 - specificity, specificity]])
    cells *= [[prevalence], [1 - prevalence]]
    return cells.diagonal() / cells.sum(axis=0)


# %% ex6 misconception
# That weights each class by its size. A macro average gives every class the same say.
def macro_f1(matrix):
    each = 2 * matrix.diagonal() / (matrix + matrix.T).sum(0)
    return np.average(each, weights=matrix.sum(1))


# %% ex6 misconception
# That is the F1 of the mean precision and the mean recall. Find each class's F1 first.
def macro_f1(matrix):
    p, r = (np.mean(matrix.diagonal() / matrix.sum(axis)) for axis in (0, 1))
    return 2 * p * r / (p + r)


# %% ex6 misconception
# A class with no true positives leads that formula to 0 / 0. Give it an F1 of 0, or work from
# the counts, where the problem does not arise.
def macro_f1(matrix):
    p, r = (matrix.diagonal() / matrix.sum(axis) for axis in (0, 1))
    return np.mean(2 * p * r / (p + r))


# %% ex6 hard-coded
def macro_f1(matrix):
    return 0.6 if len(matrix) == 2 else 0.63529


# %% ex6 right
def macro_f1(matrix):
    total = 0
    for i, row in enumerate(matrix):
        if row[i]:
            total += 2 / (row.sum() / row[i] + matrix[:, i].sum() / row[i])
    return total / len(matrix)


# %% ex7 misconception
# A score that equals the threshold is flagged.
def cheapest_threshold(is_positive, scores, miss, false_alarm):
    price = np.where(is_positive, miss, false_alarm)
    return min([np.inf, *scores], key=lambda t: (price @ ((scores > t) != is_positive), -t))


# %% ex7 misconception
# When thresholds tie for the lowest cost, return the highest of them.
def cheapest_threshold(is_positive, scores, miss, false_alarm):
    price = np.where(is_positive, miss, false_alarm)
    return min([np.inf, *scores], key=lambda t: (price @ ((scores >= t) != is_positive), t))


# %% ex7 misconception
# Flagging nothing can be the cheapest choice, so try an infinite threshold too.
def cheapest_threshold(is_positive, scores, miss, false_alarm):
    price = np.where(is_positive, miss, false_alarm)
    return min(scores, key=lambda t: (price @ ((scores >= t) != is_positive), -t))


# %% ex7 misconception
# That formula is for scores that are true probabilities. Here, try each threshold on the data.
def cheapest_threshold(is_positive, scores, miss, false_alarm):
    return false_alarm / (false_alarm + miss)


# %% ex7 hard-coded
def cheapest_threshold(is_positive, scores, miss, false_alarm):
    return 0.3 if miss == 5 else 0.8


# %% ex7 right
def cheapest_threshold(is_positive, scores, miss, false_alarm):
    table = roc_curve(is_positive, scores, True).set_index("threshold")
    return (miss * table.fn + false_alarm * table.fp).idxmin()


# %% ex8 misconception
# Without scaling, the column with the largest numbers picks the neighbours.
def classify(points, labels, query, k):
    order = np.abs(points - query).max(1).argsort(kind="stable")
    near = list(np.array(labels)[order[:k]])
    return max(near, key=near.count)


# %% ex8 misconception
# That distance combines the gaps in all the columns. The max-coordinate distance is only the
# largest of them.
def classify(points, labels, query, k):
    order = np.linalg.norm((points - query) / np.ptp(points, 0), axis=1).argsort(kind="stable")
    near = list(np.array(labels)[order[:k]])
    return max(near, key=near.count)


# %% ex8 misconception
# That gives a tied vote to the class that sorts first. It belongs to the tied class with the
# nearest neighbour.
def classify(points, labels, query, k):
    order = np.abs((points - query) / np.ptp(points, 0)).max(1).argsort(kind="stable")
    return pd.Series(labels)[order[:k]].mode()[0]


# %% ex8 misconception
# The query must not help to set the scale. Take each column's range from the training points.
def classify(points, labels, query, k):
    spans = np.ptp(np.vstack([points, query]), 0)
    order = np.abs((points - query) / spans).max(1).argsort(kind="stable")
    near = list(np.array(labels)[order[:k]])
    return max(near, key=near.count)


# %% ex8 hard-coded
def classify(points, labels, query, k):
    return {1: "a", 2: "b"}.get(k, "c")


# %% ex8 right
def classify(points, labels, query, k):
    low, high = points.min(0), points.max(0)
    target = (query - low) / (high - low)
    far = [np.abs((point - low) / (high - low) - target).max() for point in points]
    tally = {}
    for i in sorted(range(len(far)), key=lambda i: far[i])[:k]:
        tally[labels[i]] = tally.get(labels[i], 0) + 1
    return max(tally, key=tally.get)


# %% ex9 misconception
# Those folds are not stratified. Pass `stratify=True`.
kappa_by_k = {
    k: cross_validate(NeighbourClassifier(k), train[PLACE], train.kind, kappa).validation.mean()
    for k in (1, 3, 9, 27, 81)
}

# %% ex9 misconception
# Those are scores on the training quakes, where each one is its own nearest neighbour.
kappa_by_k = {
    k: kappa(train.kind, NeighbourClassifier(k).fit(train[PLACE], train.kind).predict(train))
    for k in (1, 3, 9, 27, 81)
}

# %% ex9 misconception
# That chooses k on the test set, which must be kept for the final score.
kappa_by_k = {
    k: kappa(test.kind, NeighbourClassifier(k).fit(train[PLACE], train.kind).predict(test))
    for k in (1, 3, 9, 27, 81)
}

# %% ex9 right
folds_by_k = {
    k: cross_validate(
        NeighbourClassifier(k=k), train[PLACE], train.kind, kappa, k=5, stratify=True
    ).validation
    for k in 3 ** np.arange(5)
}
kappa_by_k = pd.DataFrame(folds_by_k).mean().round(3)

# %% ex10 misconception
# The curve is mirrored. Either the axes are swapped (the false positive rate goes across), or
# deeper has been taken as the positive class.
roc_ax = plt.figure().gca()
roc_ax.plot("tpr", "fpr", data=roc_curve(test.kind, votes, "shallow"))
roc_ax.set(xlabel="false positive rate", ylabel="true positive rate")

# %% ex10 misconception
# The curve is mirrored. Either the axes are swapped (the false positive rate goes across), or
# deeper has been taken as the positive class.
roc_ax = plt.figure().gca()
roc_ax.plot("fpr", "tpr", data=roc_curve(test.kind, votes, "deeper"))
roc_ax.set(xlabel="false positive rate", ylabel="true positive rate")

# %% ex10 misconception
# That uses the predicted classes, which show only one threshold. Use the shares of the vote.
roc_ax = plt.figure().gca()
roc_ax.plot("fpr", "tpr", data=roc_curve(test.kind, votes > 0.5, "shallow"))
roc_ax.set(xlabel="false positive rate", ylabel="true positive rate")

# %% ex10 right
from fda_helpers.plots.classifiers import plot_roc

roc_ax = plot_roc({"k = 9": roc_curve(test.kind, votes, "shallow")})

# %% ex11 misconception
# Those alerts use the default threshold of one half, which treats both mistakes alike.
alert_threshold = 0.5
hits = (votes >= 0.5)[test.kind == "shallow"]
alert_recall, alert_precision, auc_lead = (hits.mean(), hits.sum() / (votes >= 0.5).sum(), 0.2586)

# %% ex11 misconception
# That threshold is upside down. When misses cost more, the threshold falls below one half.
alert_threshold = 0.75
hits = (votes >= 0.75)[test.kind == "shallow"]
alert_recall, alert_precision, auc_lead = (hits.mean(), hits.sum() / (votes >= 0.75).sum(), 0.2586)

# %% ex11 misconception
# The logistic model's AUC needs its probabilities. Its predicted classes throw the ranking away.
guesses = LogisticRegression().fit(train[PLACE], train.kind).predict(test) == "shallow"
alert_threshold, alert_recall, alert_precision = 0.25, 48 / 57, 48 / 91
auc_lead = auc(test.kind, votes, "shallow") - auc(test.kind, guesses, "shallow")

# %% ex11 misconception
# That is the ratio of the two costs, which gives the odds at the threshold. For the
# probability, divide the cost of a false alarm by the sum of both costs.
alert_threshold, alert_recall, alert_precision, auc_lead = 1 / 3, 48 / 57, 48 / 91, 0.2586

# %% ex11 right
alert_threshold = 0.25
hits = (votes >= 0.25)[test.kind == "shallow"]
alert_recall, alert_precision = hits.mean(), hits.sum() / (votes >= 0.25).sum()
straight = LogisticRegression().fit(train[PLACE], train.kind).log_odds(test)
auc_lead = round(auc(test.kind, votes, "shallow") - auc(test.kind, straight, "shallow"), 3)

# %% ex12 misconception
# A lazy learner's training records are its model. It needs them for every prediction.
sound = list("abd")

# %% ex12 misconception
# k-NN gives every column a say in the distance, and has no way of learning to ignore one.
sound = list("acd")

# %% ex12 misconception
# With one neighbour, each training record finds itself, so a perfect score shows nothing.
sound = list("ade")

# %% ex12 misconception
# Each unrelated column adds about as much to one distance as to another, so in many
# dimensions all distances grow alike.
sound = ["a"]

# %% ex12 right
sound = ("D", "A")

# %% ex13 misconception
# That fits a second scale to the test quakes. Apply the scale that was learnt from the
# training quakes.
four = PLACE + ["mag", "stations"]
fitted = NeighbourClassifier(9).fit(ZScore().fit_transform(train[four]), train.kind)
wider_auc = auc(
    test.kind, fitted.probabilities(ZScore().fit_transform(test[four])).shallow, "shallow"
)

# %% ex13 misconception
# That scale has seen the test quakes. Fit it to the training quakes alone.
four = PLACE + ["mag", "stations"]
scaler = ZScore().fit(quakes[four])
fitted = NeighbourClassifier(9).fit(scaler.transform(train[four]), train.kind)
wider_auc = auc(test.kind, fitted.probabilities(scaler.transform(test[four])).shallow, "shallow")

# %% ex13 misconception
# With no scaling at all, the number of stations swamps the other columns. Scale both parts.
fitted = NeighbourClassifier(9).fit(train[PLACE + ["mag", "stations"]], train.kind)
wider_auc = auc(test.kind, fitted.probabilities(test).shallow, "shallow")

# %% ex13 right
four = PLACE + ["mag", "stations"]
scaler = ZScore().fit(train[four])
fitted = NeighbourClassifier(9).fit(scaler.transform(train[four]), train.kind)
wider_auc = round(
    auc(test.kind, fitted.probabilities(scaler.transform(test)).shallow, "shallow"), 4
)
