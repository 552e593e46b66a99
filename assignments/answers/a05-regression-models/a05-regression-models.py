# %% ex1 misconception
# Those are the slopes of two separate lines. The predictors are correlated, so the normal
# equations must be solved together.
chick_equation = [20 - 6 * 3 - 3.75 * 10, 24 / 4, 30 / 8]

# %% ex1 misconception
# The slopes are right, but the intercept is not the mean of y. The fit passes through the
# means of all three attributes.
chick_equation = [20, 4.5, 1.5]

# %% ex1 misconception
# To find the intercept, subtract each slope times its predictor's mean from the mean of y.
chick_equation = [20 + 4.5 * 3 + 1.5 * 10, 4.5, 1.5]

# %% ex1 right
chick_equation = np.linalg.lstsq(
    [[1, 2, 8], [1, 2, 10], [1, 3, 10], [1, 4, 10], [1, 4, 12]], [12, 15, 22, 24, 27]
)[0]

# %% ex2 misconception
# The Gentoo coefficient is a difference from the baseline, and a Chinstrap is not the baseline.
chinstrap_mass, gentoo_lead = 3600, 800 + 300

# %% ex2 misconception
# That lead is for two birds with the same flipper. These two differ in flipper length too.
chinstrap_mass, gentoo_lead = 3600, 500

# %% ex2 misconception
# A Chinstrap has a 1 in its own dummy column, so that coefficient belongs in its prediction.
chinstrap_mass, gentoo_lead = 3800, 1100

# %% ex2 right
chinstrap_mass = np.dot([-4000, 40, -200, 300], [1, 195, 1, 0])
gentoo_lead = np.dot([-4000, 40, -200, 300], [1, 215, 0, 1]) - chinstrap_mass

# %% ex3 misconception
# The second number is the deep-billed birds' log odds, which is b0 + b1. The coefficient is
# the step up from the other group.
bill_logit = np.log([10 / 40, 45 / 15])

# %% ex3 misconception
# Those are the odds and the odds ratio. The coefficients are their natural logarithms.
bill_logit = [0.25, 12]

# %% ex3 misconception
# Those come from probabilities. Odds divide the males by the females, not by all the birds.
bill_logit = np.log([0.2, 0.75 / 0.2])

# %% ex3 misconception
# Log odds use the natural logarithm, not base 10.
bill_logit = np.log10([0.25, 12])

# %% ex3 right
bill_logit = (-1.39, round(1.10 + 1.39, 2))

# %% ex4 misconception
# Those are the three models' own probabilities. Rescale them so that they add up to 1.
species_chances = dict(Adelie=0.75, Chinstrap=0.5, Gentoo=0.25)

# %% ex4 misconception
# That rescales the odds. Turn each model's odds into a probability first.
species_chances = dict(Adelie=9 / 13, Chinstrap=3 / 13, Gentoo=1 / 13)

# %% ex4 misconception
# Higher log odds mean a higher probability. Check the sign in the logistic function.
species_chances = dict(Adelie=1 / 6, Chinstrap=1 / 3, Gentoo=1 / 2)

# %% ex4 right
species_chances = pd.Series({"Gentoo": 0.167, "Chinstrap": 0.333, "Adelie": 0.5})


# %% ex5 misconception
# That gives the baseline a column too, which would make the columns dependent.
def dummies(labels, levels, baseline):
    return [[int(a == b) for b in levels] for a in labels]


# %% ex5 misconception
# That always drops the first level. Drop the one that is named as the baseline.
def dummies(labels, levels, baseline):
    return [[int(a == b) for b in levels[1:]] for a in labels]


# %% ex5 misconception
# The columns must follow `levels`, in its order, even for a level that no record has.
def dummies(labels, levels, baseline):
    return pd.get_dummies(labels, dtype=int).drop(columns=baseline, errors="ignore").values


# %% ex5 wrong
def dummies(labels, levels, baseline):
    levels.remove(baseline)
    return [[int(a == b) for b in levels] for a in labels]


# %% ex5 hard-coded
def dummies(labels, levels, baseline):
    return [[0, 0], [1, 0], [0, 1]] if len(labels) == 3 else [[1], [0]]


# %% ex5 right
def dummies(labels, levels, baseline):
    return pd.get_dummies(pd.Categorical(labels, levels)).drop(columns=baseline).to_numpy()


# %% ex6 misconception
# Those slopes are for one standard deviation. Divide by it to get back to the units of x.
def shrunk_slopes(x, y, penalty):
    top, n = (x - x.mean()) @ y / x.std(ddof=1), len(x)
    return top / (n - 1 + penalty), (top - np.clip(top, -penalty / 2, penalty / 2)) / (n - 1)


# %% ex6 misconception
# Those z-scores use the population standard deviation. NumPy needs `ddof=1` for the sample one.
def shrunk_slopes(x, y, penalty):
    top, n, s = (x - x.mean()) @ y / x.std(), len(x), x.std()
    return top / (n + penalty) / s, (top - np.clip(top, -penalty / 2, penalty / 2)) / n / s


# %% ex6 misconception
# The lasso moves the sum towards zero from whichever side it is on, and stops at zero.
def shrunk_slopes(x, y, penalty):
    n, s = len(x), x.std(ddof=1)
    top = (x - x.mean()) @ y / s
    return top / (n - 1 + penalty) / s, (top - penalty / 2) / (n - 1) / s


# %% ex6 wrong
def shrunk_slopes(x, y, penalty):
    return [kind(penalty).fit(x, y).coefficients_.iloc[0] for kind in (Ridge, Lasso)]


# %% ex6 hard-coded
def shrunk_slopes(x, y, penalty):
    return {4: (1, 2.5), 2: (-1, -1.5)}.get(penalty, (2, 2))


# %% ex6 right
def shrunk_slopes(x, y, penalty):
    slope, dof = np.polyfit(x, y, 1)[0], len(x) - 1
    limit = penalty / 2 / dof / np.std(x, ddof=1)
    return [slope * dof / (dof + penalty), slope - np.clip(slope, -limit, limit)]


# %% ex7 misconception
# That ranks the attributes once, by how they do alone. Each round must try every remaining
# attribute together with those already chosen.
def fussy_forward(attributes, error, min_gain):
    picked = []
    for a in sorted(attributes, key=lambda a: error([a])):
        if error(picked) - error(picked + [a]) < min_gain:
            break
        picked += [a]
    return picked


# %% ex7 misconception
# A gain of exactly `min_gain` is enough.
def fussy_forward(attributes, error, min_gain):
    picked = []
    for _ in attributes:
        a = min((a for a in attributes if a not in picked), key=lambda a: error(picked + [a]))
        if error(picked) - error(picked + [a]) > min_gain:
            picked += [a]
    return picked


# %% ex7 misconception
# Measure each gain from the current error, not from the error with no attributes.
def fussy_forward(attributes, error, min_gain):
    picked = []
    for _ in attributes:
        a = min((a for a in attributes if a not in picked), key=lambda a: error(picked + [a]))
        if error([]) - error(picked + [a]) >= min_gain:
            picked += [a]
    return picked


# %% ex7 hard-coded
def fussy_forward(attributes, error, min_gain):
    return ["b", "c"] if min_gain == 5 else ["b"]


# %% ex7 right
def fussy_forward(attributes, error, min_gain):
    picked, rest = [], list(attributes)
    while rest:
        gains = [error(picked) - error(picked + [a]) for a in rest]
        if np.max(gains) < min_gain:
            return picked
        picked += [rest.pop(np.argmax(gains))]
    return picked


# %% ex8 misconception
# That averages over the records. The slope of the log-likelihood is their sum.
def climb(x, y, start, rate, steps):
    b = np.array(start, dtype=float)
    for _ in range(steps):
        r = y - 1 / (1 + np.exp(-b[0] - b[1] * x))
        b += rate * np.array([r.mean(), (r * x).mean()])
    return b


# %% ex8 misconception
# That moves the intercept and then works out new probabilities for the other slope. Both
# slopes must come from the same coefficients.
def climb(x, y, start, rate, steps):
    a, b = start
    for _ in range(steps):
        a += rate * np.sum(y - 1 / (1 + np.exp(-a - b * x)))
        b += rate * x @ (y - 1 / (1 + np.exp(-a - b * x)))
    return a, b


# %% ex8 misconception
# The probabilities change whenever the coefficients do, so work them out afresh in every step.
def climb(x, y, start, rate, steps):
    r = y - 1 / (1 + np.exp(-start[0] - start[1] * x))
    return start[0] + steps * rate * r.sum(), start[1] + steps * rate * (r @ x)


# %% ex8 hard-coded
def climb(x, y, start, rate, steps):
    return (0.1, 0.5) if steps == 1 else (0.62269, 1.09043)


# %% ex8 right
def climb(x, y, start, rate, steps):
    design, b = np.vstack([np.ones(len(x)), x]), np.array(start)
    for _ in range(steps):
        b = b + rate * design @ (y - (1 + np.tanh(b @ design / 2)) / 2)
    return b


# %% ex9 misconception
# Those are standardised coefficients, for one standard deviation. Use `coefficients_`.
depth_alone, depth_within_species = [
    LinearRegression().fit(train[c], train.body_mass_g).standardised_.iloc[0]
    for c in (["bill_depth_mm"], ["bill_depth_mm", "species"])
]

# %% ex9 misconception
# Numbering the species forces them into equal steps. Give the column as it is, so that it is
# dummy-coded.
numbered = train.assign(species=train.species.cat.codes)
depth_alone, depth_within_species = [
    LinearRegression().fit(numbered[c], train.body_mass_g).coefficients_.iloc[0]
    for c in (["bill_depth_mm"], ["bill_depth_mm", "species"])
]

# %% ex9 misconception
# Those models have seen the test birds. Fit to `train` alone.
everyone = pd.concat([train, test])
depth_alone, depth_within_species = [
    LinearRegression().fit(everyone[c], everyone.body_mass_g).coefficients_.iloc[0]
    for c in (["bill_depth_mm"], ["bill_depth_mm", "species"])
]

# %% ex9 right
pair = train[["bill_depth_mm", "body_mass_g"]]
depth_alone = np.polyfit(*pair.to_numpy().T, 1)[0]
within = pair - pair.groupby(train.species).transform("mean")
depth_within_species = round(np.polyfit(*within.to_numpy().T, 1)[0], 1)

# %% ex10 misconception
# That is the error on the training birds. Score the model on `test`.
kept = [7, 6, 5, 1]
fitted = LinearRegression().fit(train[RULER + ["species"]], train.body_mass_g)
mass_rmse = rmse(train.body_mass_g, fitted.predict(train))

# %% ex10 misconception
# That model still has all five attributes. Leave out the one that the lasso drops first.
kept = [7, 6, 5, 1]
fitted = LinearRegression().fit(train[RULER + ["species", "island"]], train.body_mass_g)
mass_rmse = rmse(test.body_mass_g, fitted.predict(test))

# %% ex10 misconception
# That counts only the positive coefficients. A negative one is in the model too.
kept = [
    Lasso(p).fit(train[RULER + ["species", "island"]], train.body_mass_g).coefficients_.gt(0).sum()
    for p in [0, 2000, 20000, 200000]
]
mass_rmse = 299.3

# %% ex10 right
from fda_helpers.methods.linear import coefficient_path

path = coefficient_path(
    Lasso, train[["island", "species"] + RULER], train.body_mass_g, [0, 2000, 20000, 200000]
)
kept = np.count_nonzero(path, axis=1)
fitted = LinearRegression().fit(train[["species"] + RULER], train.body_mass_g)
mass_rmse = round(np.mean((fitted.predict(test) - test.body_mass_g) ** 2) ** 0.5, 1)

# %% ex11 misconception
# Odds ratios multiply, so half a unit does not give half the ratio. Halve the coefficient,
# and then take the exponential.
fitted = LogisticRegression().fit(train[RULER + ["species"]], train.sex)
half_mm_ratio = np.exp(fitted.coefficients_.iloc[1]) / 2
confident_share, confident_accuracy = 68 / 111, 66 / 68

# %% ex11 misconception
# That counts only the birds that are confidently male. A very low probability of male is
# confidence too.
fitted = LogisticRegression().fit(train[RULER + ["species"]], train.sex)
half_mm_ratio = np.exp(fitted.coefficients_.iloc[1] / 2)
males = fitted.probabilities(test)["male"] >= 0.9
confident_share, confident_accuracy = males.mean(), test.sex[males].eq("male").mean()

# %% ex11 misconception
# That accuracy is over all the test birds. Keep only those about which the model is confident.
fitted = LogisticRegression().fit(train[RULER + ["species"]], train.sex)
half_mm_ratio = np.exp(fitted.coefficients_.iloc[1] / 2)
confident_share, confident_accuracy = 68 / 111, accuracy(test.sex, fitted.predict(test))

# %% ex11 right
fitted = LogisticRegression().fit(train[RULER + ["species"]], train.sex == "male")
half_mm_ratio = round(np.exp(fitted.coefficients_.iloc[1]) ** 0.5, 3)
t = fitted.log_odds(test)
confident_share = np.mean(np.abs(t) >= np.log(9))
confident_accuracy = ((t > 0) == (test.sex == "male"))[np.abs(t) >= np.log(9)].mean()

# %% ex12 misconception
# A square is worked out from its column, but not as a constant plus a multiple of it, so the
# two are not linearly dependent.
dependent = list("abce")

# %% ex12 misconception
# Dummies for every level always add up to 1, which repeats the intercept.
dependent = list("ae")

# %% ex12 misconception
# Dependence can involve more than two columns: one may be a sum or difference of others.
dependent = list("ac")

# %% ex12 misconception
# Correlated columns are not dependent unless one can be worked out exactly from the others.
dependent = list("acde")

# %% ex12 right
dependent = {"E", "C", "A"}


# %% ex13 misconception
# That still finds only the levels with no 1s. A level with no 0s has infinite log odds too.
def separated_levels(levels, outcomes):
    return set(levels) - {a for a, b in zip(levels, outcomes) if b}


# %% ex13 misconception
# That now finds only the levels with no 0s. A level with no 1s has infinite log odds too.
def separated_levels(levels, outcomes):
    return set(levels) - {a for a, b in zip(levels, outcomes) if not b}


# %% ex13 hard-coded
def separated_levels(levels, outcomes):
    return ["Torgersen"] if outcomes[1] else []


# %% ex13 right
def separated_levels(levels, outcomes):
    pairs = set(zip(levels, outcomes))
    return [a for a, b in pairs if (a, 1 - b) not in pairs]


# %% ex14 misconception
# Those are still training errors. Each model must be scored on birds that it was not fitted to.
penalty_errors = {
    p: rmse(few.body_mass_g, Ridge(p).fit(few[RULER], few.body_mass_g).predict(few))
    for p in (0.01, 0.1, 1, 10, 100)
}

# %% ex14 misconception
# That tunes the penalty on the test set, which must be kept for the final score.
penalty_errors = {
    p: rmse(test.body_mass_g, Ridge(p).fit(few[RULER], few.body_mass_g).predict(test))
    for p in (0.01, 0.1, 1, 10, 100)
}

# %% ex14 misconception
# That cross-validates on all the training birds. The best penalty depends on how many records
# there are, so use only `few`.
penalty_errors = {
    p: cross_validate(Ridge(p), train[RULER], train.body_mass_g, rmse).validation.mean()
    for p in (0.01, 0.1, 1, 10, 100)
}

# %% ex14 misconception
# That is the "training" column, which scores each fold's model on the birds it was fitted to.
# Take the mean of "validation".
penalty_errors = {
    p: cross_validate(Ridge(p), few[RULER], few.body_mass_g, rmse, training=True).training.mean()
    for p in (0.01, 0.1, 1, 10, 100)
}

# %% ex14 right
grid = [100.0, 10.0, 1.0, 0.1, 0.01]
tables = [cross_validate(Ridge(p), few[RULER], few.body_mass_g, rmse, k=5) for p in grid]
penalty_errors = pd.Series([t.to_numpy().mean() for t in tables], grid).round(1)
