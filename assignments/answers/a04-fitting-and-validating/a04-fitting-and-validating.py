# %% ex1 misconception
# That line predicts stations from magnitude. Divide the covariance by the variance of the
# predictor.
small_slope, small_intercept = 44, 30 - 44 * 4.6

# %% ex1 misconception
# That line joins the first point to the last. Least squares uses all the points.
small_slope, small_intercept = 0.02, 4

# %% ex1 misconception
# You divided a sample covariance by a population variance. Use the same divisor for both.
small_slope, small_intercept = 0.022 * 4 / 3, 4.6 - 0.88

# %% ex1 right
small_slope, small_intercept = np.polyfit([10, 20, 40, 50], [4.2, 4.3, 4.9, 5], 1)

# %% ex2 misconception
# That is the mean squared residual. The RSS is a sum, so it is n times as large.
constant_rmse, line_rss, line_r2 = 0.4, 0.0444, 0.7225

# %% ex2 misconception
# The variance is the best constant's mean squared error. The RMSE is its square root.
constant_rmse, line_rss, line_r2 = 0.16, 2.22, 0.7225

# %% ex2 misconception
# That is the correlation. The coefficient of determination is its square.
constant_rmse, line_rss, line_r2 = 0.4, 2.22, 0.85

# %% ex2 right
constant_rmse, line_rss, line_r2 = 0.4, 8 * (1 - 0.85**2), 0.72

# %% ex3 misconception
# Your ME has the sign of a residual. A prediction error is predicted minus actual.
measures = dict(ME=0.2, MAE=0.3, MAPE=5.75, SSE=0.56, RMSE=0.374)

# %% ex3 misconception
# Your MAPE is a fraction. Multiply it by 100.
measures = dict(ME=-0.2, MAE=0.3, MAPE=0.0575, SSE=0.56, RMSE=0.374)

# %% ex3 misconception
# Your MAPE divides each error by the prediction. Divide by the actual value.
measures = dict(
    ME=-0.2, MAE=0.3, MAPE=25 * (0.2 / 4.2 + 0.4 / 4.6 + 0.6 / 5.4), SSE=0.56, RMSE=0.374
)

# %% ex3 misconception
# For the RMSE, divide the SSE by the number of records before you take the root.
measures = dict(ME=-0.2, MAE=0.3, MAPE=5.75, SSE=0.56, RMSE=0.56**0.5)

# %% ex3 right
measures = pd.Series([0.37, 0.56, 5.75, 0.3, -0.2], ["RMSE", "SSE", "MAPE", "MAE", "ME"])

# %% ex4 misconception
# Honest cross-validation exposes overfitting. When it is fooled as well, something has
# leaked.
diagnoses = dict(A="overfitting", B="sound", C="leakage", D="underfitting")

# %% ex4 misconception
# An overfitted model does very well on its training records. An underfitted one does
# badly even there.
diagnoses = dict(A="leakage", B="sound", C="underfitting", D="overfitting")

# %% ex4 misconception
# Errors that agree with each other are not enough. Compare them with the baseline as
# well.
diagnoses = dict(A="leakage", B="underfitting", C="overfitting", D="sound")

# %% ex4 right
diagnoses = pd.Series(["Underfitting", "Overfitting", "Sound", "Leakage"], list("DCBA"))


# %% ex5 misconception
# That slope suits a line forced through the origin. Subtract the product of the means,
# above and below.
def line_from_totals(n, sum_x, sum_y, sum_xx, sum_xy):
    b = sum_xy / sum_xx
    return (sum_y - b * sum_x) / n, b


# %% ex5 misconception
# The pair is the wrong way round. The intercept comes first.
def line_from_totals(n, sum_x, sum_y, sum_xx, sum_xy):
    b = (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x**2)
    return b, (sum_y - b * sum_x) / n


# %% ex5 misconception
# The line passes through the point of means, so the intercept needs means and not totals.
def line_from_totals(n, sum_x, sum_y, sum_xx, sum_xy):
    b = (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x**2)
    return sum_y - b * sum_x, b


# %% ex5 hard-coded
def line_from_totals(n, sum_x, sum_y, sum_xx, sum_xy):
    return (1, 2) if n == 3 else (4, -3)


# %% ex5 right
def line_from_totals(n, sum_x, sum_y, sum_xx, sum_xy):
    return np.linalg.solve([[n, sum_x], [sum_x, sum_xx]], [sum_y, sum_xy])


# %% ex6 misconception
# Each class starts again at fold 0, which overfills the early folds. Carry on from where
# the last class stopped.
def deal(labels, k):
    return [labels[:i].count(label) % k for i, label in enumerate(labels)]


# %% ex6 misconception
# The records are dealt in table order, whatever their class, so the folds are not
# stratified.
def deal(labels, k):
    return np.arange(len(labels)) % k


# %% ex6 misconception
# The classes are dealt in the order in which they first appear. Take them alphabetically.
def deal(labels, k):
    first_seen = pd.Series([labels.index(label) for label in labels])
    return (first_seen.rank(method="first") - 1) % k


# %% ex6 hard-coded
def deal(labels, k):
    return [1, 0, 2, 0] if k == 3 else [0, 1, 1, 0]


# %% ex6 right
def deal(labels, k):
    return [
        (sum(other < label for other in labels) + labels[:i].count(label)) % k
        for i, label in enumerate(labels)
    ]


# %% ex7 misconception
# One line was fitted to all the records, so none of them was held out.
def held_out_predictions(x, y, fold):
    return Line().fit(x, y).predict(x)


# %% ex7 misconception
# The predictions come out fold by fold. Put each one back in its own record's place.
def held_out_predictions(x, y, fold):
    return [
        p
        for f in np.unique(fold)
        for p in Line().fit(x[fold != f], y[fold != f]).predict(x[fold == f])
    ]


# %% ex7 misconception
# Your predictions were cut down to whole numbers, because the array that holds them has
# the type of y. Start from an array of floats.
def held_out_predictions(x, y, fold):
    out = np.zeros_like(y)
    for f in np.unique(fold):
        out[fold == f] = Line().fit(x[fold != f], y[fold != f]).predict(x[fold == f])
    return out


# %% ex7 misconception
# Each line is fitted to the very fold that it predicts. Fit it to all the other records.
def held_out_predictions(x, y, fold):
    return [Line().fit(x[fold == f], y[fold == f]).predict([at])[0] for at, f in zip(x, fold)]


# %% ex7 hard-coded
def held_out_predictions(x, y, fold):
    return [-1, 2, 3, 4]


# %% ex7 right
def held_out_predictions(x, y, fold):
    return [np.polyval(np.polyfit(x[fold != f], y[fold != f], 1), at) for at, f in zip(x, fold)]


# %% ex8 misconception
# Those are prediction errors. A residual is actual minus predicted.
fitted = Line().fit(train[["stations"]], train["mag"]).predict(train)
residual_ax = train.assign(residual=fitted - train["mag"]).plot.scatter("stations", "residual")

# %% ex8 misconception
# The x axis shows the predictions. This plot should have the number of stations there.
fitted = Line().fit(train[["stations"]], train["mag"]).predict(train)
residual_ax = train.assign(residual=train["mag"] - fitted, stations=fitted).plot.scatter(
    "stations", "residual"
)

# %% ex8 misconception
# That uses every earthquake. The test records must stay unseen while you examine the
# model.
fitted = Line().fit(quakes[["stations"]], quakes["mag"]).predict(quakes)
residual_ax = quakes.assign(residual=quakes["mag"] - fitted).plot.scatter("stations", "residual")

# %% ex8 right
fitted = np.polyval(np.polyfit(train["stations"], train["mag"], 1), train["stations"])
residual_ax = train.assign(residual=train["mag"] - fitted).plot.scatter("stations", "residual")

# %% ex9 misconception
# Those scores come from five folds, the default. The prompt asks for ten.
entries = zip(
    ["mean", "line", "root", "degree 2", "degree 12"],
    [MeanModel(), Line(), Line(), Polynomial(2), Polynomial(12)],
    [1, 1, 0.5, 1, 1],
)
contest = {
    n: cross_validate(m, train["stations"] ** p, train["mag"], rmse)["validation"].mean()
    for n, m, p in entries
}

# %% ex9 misconception
# The test records took part in that comparison. Choose between models on the training
# records alone.
entries = zip(
    ["mean", "line", "root", "degree 2", "degree 12"],
    [MeanModel(), Line(), Line(), Polynomial(2), Polynomial(12)],
    [1, 1, 0.5, 1, 1],
)
contest = {
    n: cross_validate(m, quakes["stations"] ** p, quakes["mag"], rmse, k=10)["validation"].mean()
    for n, m, p in entries
}

# %% ex9 misconception
# Those are training errors, which always favour the most flexible model. Score each on
# held-out folds.
entries = zip(
    ["mean", "line", "root", "degree 2", "degree 12"],
    [MeanModel(), Line(), Line(), Polynomial(2), Polynomial(12)],
    [1, 1, 0.5, 1, 1],
)
contest = {
    n: rmse(
        train["mag"], m.fit(train["stations"] ** p, train["mag"]).predict(train["stations"] ** p)
    )
    for n, m, p in entries
}

# %% ex9 right
entries = zip(
    ["mean", "line", "root", "degree 2", "degree 12"],
    [MeanModel(), Line(), Line(), Polynomial(2), Polynomial(12)],
    [1, 1, 0.5, 1, 1],
)
contest = {
    n: np.mean(cross_validate(m, train[["stations"]] ** p, train["mag"], rmse, k=10).to_numpy())
    for n, m, p in entries
}

# %% ex10 misconception
# Your signs are those of residuals. An error is predicted minus actual, so
# over-prediction is positive.
misses = test["mag"] - Line().fit(train["stations"] ** 0.5, train["mag"]).predict(
    test["stations"] ** 0.5
)
lean = dict(shallow=misses[test["depth"] < 300].mean(), deep=misses[test["depth"] >= 300].mean())

# %% ex10 misconception
# The model was fitted to square roots, so it must be given square roots when it predicts.
misses = Line().fit(train["stations"] ** 0.5, train["mag"]).predict(test["stations"]) - test["mag"]
lean = dict(shallow=misses[test["depth"] < 300].mean(), deep=misses[test["depth"] >= 300].mean())

# %% ex10 misconception
# That line was fitted to the test records. Fit it to the training records, and only
# predict the others.
misses = (
    Line().fit(test["stations"] ** 0.5, test["mag"]).predict(test["stations"] ** 0.5) - test["mag"]
)
lean = dict(shallow=misses[test["depth"] < 300].mean(), deep=misses[test["depth"] >= 300].mean())

# %% ex10 misconception
# Those are mean absolute errors. The ME keeps the signs, which is how it shows a lean.
misses = abs(
    Line().fit(train["stations"] ** 0.5, train["mag"]).predict(test["stations"] ** 0.5)
    - test["mag"]
)
lean = dict(shallow=misses[test["depth"] < 300].mean(), deep=misses[test["depth"] >= 300].mean())

# %% ex10 right
misses = (
    np.polyval(np.polyfit(train["stations"] ** 0.5, train["mag"], 1), test["stations"] ** 0.5)
    - test["mag"]
)
lean = dict(shallow=misses[test["depth"] < 300].mean(), deep=misses[test["depth"] >= 300].mean())

# %% ex11 misconception
# The cut-off was chosen on the test records, which makes its test accuracy too good.
# Choose it on the training records.
hits = [((test["stations"] >= c) == (test["mag"] >= 5)).sum() for c in range(10, 131)]
cut_off = 10 + np.argmax(hits)
alarm_accuracy = ((test["stations"] >= cut_off) == (test["mag"] >= 5)).mean()
baseline_accuracy = 1 - (test["mag"] >= 5).mean()

# %% ex11 misconception
# Those accuracies are on the training records, which chose the cut-off. Report them on
# the test records.
hits = [((train["stations"] >= c) == (train["mag"] >= 5)).sum() for c in range(10, 131)]
cut_off = 10 + np.argmax(hits)
alarm_accuracy = ((train["stations"] >= cut_off) == (train["mag"] >= 5)).mean()
baseline_accuracy = 1 - (train["mag"] >= 5).mean()

# %% ex11 misconception
# An earthquake exactly on the boundary magnitude counts as strong.
hits = [((train["stations"] >= c) == (train["mag"] > 5)).sum() for c in range(10, 131)]
cut_off = 10 + np.argmax(hits)
alarm_accuracy = ((test["stations"] >= cut_off) == (test["mag"] > 5)).mean()
baseline_accuracy = 1 - (test["mag"] > 5).mean()

# %% ex11 misconception
# Your alarm waits for more stations than the cut-off. It should sound at the cut-off too.
hits = [((train["stations"] > c) == (train["mag"] >= 5)).sum() for c in range(10, 131)]
cut_off = 10 + np.argmax(hits)
alarm_accuracy = ((test["stations"] > cut_off) == (test["mag"] >= 5)).mean()
baseline_accuracy = 1 - (test["mag"] >= 5).mean()

# %% ex11 right
hits = [((train["stations"] >= c) == (train["mag"] > 4.95)).sum() for c in range(10, 131)]
cut_off = 10 + np.argmax(hits)
alarm_accuracy = ((test["stations"] >= cut_off) == (test["mag"] > 4.95)).mean()
baseline_accuracy = 1 - (test["mag"] > 4.95).mean()


# %% ex12 misconception
# The degree is still chosen on the test records. That is the validation records' job.
def choose_and_test(training, validation, testing, degrees):
    def miss(d, known, unknown):
        fit = Polynomial(d).fit(known[["stations"]], known["mag"])
        return np.sqrt(np.mean((fit.predict(unknown) - unknown["mag"]) ** 2))

    d = degrees[np.argmin([miss(d, training, testing) for d in degrees])]
    return d, miss(d, pd.concat([validation, training]), testing)


# %% ex12 misconception
# The degree is chosen on the records that it was fitted to, so the highest always wins.
def choose_and_test(training, validation, testing, degrees):
    def miss(d, known, unknown):
        fit = Polynomial(d).fit(known[["stations"]], known["mag"])
        return np.sqrt(np.mean((fit.predict(unknown) - unknown["mag"]) ** 2))

    d = degrees[np.argmin([miss(d, training, training) for d in degrees])]
    return d, miss(d, pd.concat([validation, training]), testing)


# %% ex12 misconception
# The final model has seen only the training records. Once the degree is chosen, refit it
# to the validation records as well.
def choose_and_test(training, validation, testing, degrees):
    def miss(d, known, unknown):
        fit = Polynomial(d).fit(known[["stations"]], known["mag"])
        return np.sqrt(np.mean((fit.predict(unknown) - unknown["mag"]) ** 2))

    d = degrees[np.argmin([miss(d, training, validation) for d in degrees])]
    return d, miss(d, training, testing)


# %% ex12 misconception
# That is the winner's validation score, which is a little too good because it won. Report
# the error on the test records.
def choose_and_test(training, validation, testing, degrees):
    def miss(d, known, unknown):
        fit = Polynomial(d).fit(known[["stations"]], known["mag"])
        return np.sqrt(np.mean((fit.predict(unknown) - unknown["mag"]) ** 2))

    d = degrees[np.argmin([miss(d, training, validation) for d in degrees])]
    return d, miss(d, training, validation)


# %% ex12 hard-coded
def choose_and_test(training, validation, testing, degrees):
    return (1, 0.17474)


# %% ex12 right
def choose_and_test(training, validation, testing, degrees):
    def miss(d, known, unknown):
        fit = Polynomial(d).fit(known[["stations"]], known["mag"])
        return np.sqrt(np.mean((fit.predict(unknown) - unknown["mag"]) ** 2))

    d = degrees[np.argmin([miss(d, training, validation) for d in degrees])]
    return d, miss(d, pd.concat([validation, training]), testing)


# %% ex13 misconception
# A fixed formula applied to each record on its own learns nothing from the other records,
# so it cannot leak.
leaks = list("abce")

# %% ex13 misconception
# A record with a copy in the training folds is not really held out.
leaks = list("be")

# %% ex13 misconception
# Choosing predictors is learning from the outcomes, so it belongs inside each fold.
leaks = list("bc")

# %% ex13 misconception
# A predictor that is worked out from the outcome cannot be known before the outcome is.
leaks = list("ce")

# %% ex13 misconception
# Scaling held-out records with the training records' mean and deviation is the honest way.
leaks = list("bcef")

# %% ex13 right
leaks = {"E", "C", "B"}
