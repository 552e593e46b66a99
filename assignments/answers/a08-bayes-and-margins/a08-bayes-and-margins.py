# %% ex1 misconception
# Those are the chances of each result given illness. Bayes' rule turns them round, using
# the prior.
ill_if_high, ill_if_not_high = 0.9, 0.1

# %% ex1 misconception
# The two answers concern different patients, so they need not add up to 1. Apply the rule
# afresh.
ill_if_high, ill_if_not_high = 3 / 11, 8 / 11

# %% ex1 misconception
# Those are priors times likelihoods. Divide each by the total over the ill and the well.
ill_if_high, ill_if_not_high = 0.036, 0.004

# %% ex1 right
# Of 1,000 patients, 36 ill and 96 well have a high TSH.
ill_if_high, ill_if_not_high = round(36 / 132, 4), round(4 / 868, 4)

# %% ex2 misconception
# Without smoothing, one zero count wipes out the whole product. Add 1 to every count.
ill_with_goitre = 0

# %% ex2 misconception
# Each denominator grows by the number of values of its own attribute, and TSH has three.
ill_with_goitre = 1 / (1 + (0.75 * 3 / 17 * 4 / 17) / (0.25 * 5 / 7 * 1 / 7))

# %% ex2 misconception
# The priors are missing. The well patients outnumber the ill.
ill_with_goitre = 1 / (1 + (3 / 18 * 4 / 17) / (5 / 8 * 1 / 7))

# %% ex2 right
odds_of_illness = (1 / 3) * (5 / 8) / (3 / 18) * (1 / 7) / (4 / 17)
ill_with_goitre = round(odds_of_illness / (1 + odds_of_illness), 3)

# %% ex3 misconception
# A word that occurs twice in the note is multiplied in twice.
note_log_odds = np.log(2 / 3 * 1.8 * 0.3)

# %% ex3 misconception
# A word that is in neither bag is skipped. It is not smoothed like a known word.
note_log_odds = np.log(2 / 3 * 1.8**2 * 0.3 * 1.2)

# %% ex3 misconception
# The priors are missing. They come from the number of notes in each class.
note_log_odds = np.log(1.8**2 * 0.3)

# %% ex3 misconception
# That logarithm is to base 2. Log odds use the natural one, `np.log`.
note_log_odds = np.log2(2 / 3 * 1.8**2 * 0.3)

# %% ex3 misconception
# Those are the odds. Take their natural logarithm.
note_log_odds = 2 / 3 * 1.8**2 * 0.3

# %% ex3 misconception
# Those are the log odds of being well. Put the ill product on top.
note_log_odds = -np.log(2 / 3 * 1.8**2 * 0.3)

# %% ex3 right
from fda_helpers.methods.bayes import WordBayes

notes = ["tired cold tired", "cold slow", "routine check", "tired check", "routine routine check"]
logs = WordBayes().fit(notes, ["ill"] * 2 + ["well"] * 3).log_scores(["tired tired check today"])
note_log_odds = logs[0, 0] - logs[0, 1]

# %% ex4 misconception
# The signs are reversed. The ill patients must have positive scores, and they have the low
# values.
fti_weight, fti_intercept = 0.125, -7.5

# %% ex4 misconception
# That boundary is right, but the size is not. The support vectors must score exactly +1 and
# −1.
fti_weight, fti_intercept = -1, 60

# %% ex4 misconception
# Across the whole street the score changes by 2, not by 1.
fti_weight, fti_intercept = -1 / 16, 60 / 16

# %% ex4 right
fti_weight, fti_intercept = np.linalg.solve([[52, 1], [68, 1]], [1, -1])


# %% ex5 misconception
# The denominator grows by alpha for each value of the attribute, not for each class.
def likelihoods_of(value, values, labels, alpha):
    table = pd.crosstab(pd.Series(values), pd.Series(labels))
    return (table.loc[value] + alpha) / (table.sum() + alpha * table.shape[1])


# %% ex5 misconception
# Count the attribute's values over all the records. A class may never show some of them.
def likelihoods_of(value, values, labels, alpha):
    table = pd.crosstab(pd.Series(values), pd.Series(labels))
    return (table.loc[value] + alpha) / (table.sum() + alpha * (table > 0).sum())


# %% ex5 misconception
# That is the probability of each class given the value. A likelihood divides by the size of
# the class.
def likelihoods_of(value, values, labels, alpha):
    row = pd.crosstab(pd.Series(values), pd.Series(labels)).loc[value] + alpha
    return row / row.sum()


# %% ex5 misconception
# Those are the plain shares. Add alpha to the count of every value first.
def likelihoods_of(value, values, labels, alpha):
    return pd.crosstab(pd.Series(values), pd.Series(labels), normalize="columns").loc[value]


# %% ex5 hard-coded
def likelihoods_of(value, values, labels, alpha):
    return {"ill": 3 / 5, "well": 1 / 6} if alpha else {"ill": 0, "well": 2 / 3}


# %% ex5 right
def likelihoods_of(value, values, labels, alpha):
    padded = pd.crosstab(pd.Series(values), pd.Series(labels)) + alpha
    return (padded / padded.sum()).loc[value]


# %% ex6 misconception
# The bell's height underflowed to 0 before you took its logarithm. Take the logarithm of
# the formula on paper, or use `norm.logpdf`.
def log_score(results, means, deviations, prior):
    return np.log(prior) + np.nansum(np.log(norm.pdf(results, means, deviations)))


# %% ex6 misconception
# The prior's logarithm must be added too.
def log_score(results, means, deviations, prior):
    return np.nansum(norm.logpdf(results, means, deviations))


# %% ex6 misconception
# Filling in the mean treats a missing test as a perfectly typical result. Leave its factor
# out.
def log_score(results, means, deviations, prior):
    return (
        np.log(prior)
        + norm.logpdf(np.where(np.isnan(results), means, results), means, deviations).sum()
    )


# %% ex6 hard-coded
def log_score(results, means, deviations, prior):
    return {0.5: -5.3336, 0.1: -3.2215}.get(prior, -5000.9189)


# %% ex6 right
def log_score(results, means, deviations, prior):
    z = (results - means) / deviations
    return np.log(prior) - np.nansum(z**2 / 2 + np.log(deviations * np.sqrt(2 * np.pi)))


# %% ex6 right
def log_score(results, means, deviations, prior):
    return np.nansum([np.log(prior), *norm.logpdf(results, means, deviations)])


# %% ex7 misconception
# The old priors are still inside the posteriors. Divide them out before you bring in the
# new ones.
def move_clinic(posteriors, old_priors, new_priors):
    return posteriors * new_priors / (posteriors @ new_priors)


# %% ex7 misconception
# Those are the new products. Scale them so that they add up to 1.
def move_clinic(posteriors, old_priors, new_priors):
    return new_priors * posteriors / old_priors


# %% ex7 wrong
def move_clinic(posteriors, old_priors, new_priors):
    posteriors *= new_priors / old_priors
    return posteriors / posteriors.sum()


# %% ex7 hard-coded
def move_clinic(posteriors, old_priors, new_priors):
    return [0.5, 0.5] if posteriors[0] == 0.8 else [1 / 12, 11 / 12]


# %% ex7 right
def move_clinic(posteriors, old_priors, new_priors):
    scores = [p * new / old for p, old, new in zip(posteriors, old_priors, new_priors)]
    return [score / sum(scores) for score in scores]


# %% ex8 misconception
# The rates are the wrong way round. The ill patients are those with y = +1.
def unequal_objective(w, b, X, y, C_ill, C_well):
    return (w**2).sum() / 2 + np.where(y > 0, C_well, C_ill) @ (1 - y * (X @ w + b)).clip(0)


# %% ex8 misconception
# Only the weights set the street's width. The intercept is not penalised.
def unequal_objective(w, b, X, y, C_ill, C_well):
    return ((w**2).sum() + b**2) / 2 + np.where(y > 0, C_ill, C_well) @ (1 - y * (X @ w + b)).clip(
        0
    )


# %% ex8 misconception
# A record that is clear of the street earns no refund. Its hinge loss stops at 0.
def unequal_objective(w, b, X, y, C_ill, C_well):
    return (w**2).sum() / 2 + np.where(y > 0, C_ill, C_well) @ (1 - y * (X @ w + b))


# %% ex8 misconception
# The hinge takes a margin, not a score. Multiply each score by its class first.
def unequal_objective(w, b, X, y, C_ill, C_well):
    return (w**2).sum() / 2 + np.where(y > 0, C_ill, C_well) @ (1 - (X @ w + b)).clip(0)


# %% ex8 hard-coded
def unequal_objective(w, b, X, y, C_ill, C_well):
    return 13.5 if b else 10


# %% ex8 right
def unequal_objective(w, b, X, y, C_ill, C_well):
    total = np.linalg.norm(w) ** 2 / 2
    for row, sign in zip(X, y):
        total += {1: C_ill, -1: C_well}[sign] * max(0, 1 - sign * (np.dot(w, row) + b))
    return total


# %% ex9 misconception
# The kernel uses the squared distance, so there is no square root to take.
def kernel_scores(X, supports, coefficients, b, gamma):
    return np.exp(-gamma * np.linalg.norm(X[:, None] - supports, axis=2)) @ coefficients + b


# %% ex9 misconception
# The intercept is added once to each score, not once for each support vector.
def kernel_scores(X, supports, coefficients, b, gamma):
    return (np.exp(-gamma * ((X[:, None] - supports) ** 2).sum(axis=2)) * coefficients + b).sum(
        axis=1
    )


# %% ex9 misconception
# The squared distance is multiplied by gamma, not divided by it.
def kernel_scores(X, supports, coefficients, b, gamma):
    return np.exp(-((X[:, None] - supports) ** 2).sum(axis=2) / gamma) @ coefficients + b


# %% ex9 hard-coded
def kernel_scores(X, supports, coefficients, b, gamma):
    return [1.13212, 0.5]


# %% ex9 right
from scipy.spatial.distance import cdist


def kernel_scores(X, supports, coefficients, b, gamma):
    return b + np.exp(-gamma * cdist(X, supports, "sqeuclidean")) @ coefficients


# %% ex10 misconception
# Replace TSH by its logarithm. With both in the table, the model hears the same clue twice.
both = train[BLOOD].assign(log_TSH=np.log1p(train["TSH"]))
bayes_costs = {
    "raw": 12.3803,
    "logged": cross_validate(GaussianBayes(), both, train["ill"], cost, stratify=True)
    .mean()
    .item(),
}

# %% ex10 misconception
# Only TSH is to be logged. Leave the other three tests as they are.
bayes_costs = {
    "raw": 12.3803,
    "logged": cross_validate(
        GaussianBayes(), np.log1p(train[BLOOD]), train["ill"], cost, stratify=True
    )
    .mean()
    .item(),
}

# %% ex10 misconception
# The illness is rare, so the folds must be stratified.
tables = {"raw": train[BLOOD], "logged": train[BLOOD].assign(TSH=np.log1p(train["TSH"]))}
bayes_costs = {
    n: cross_validate(GaussianBayes(), t, train["ill"], cost).mean().item()
    for n, t in tables.items()
}

# %% ex10 right
from sklearn.naive_bayes import GaussianNB

tables = {"logged": train[BLOOD].assign(TSH=np.log1p(train["TSH"])), "raw": train[BLOOD]}
bayes_costs = pd.Series(
    {
        n: cross_validate(GaussianNB(), t, train["ill"], cost, stratify=True).mean().item()
        for n, t in tables.items()
    }
).round(2)

# %% ex11 misconception
# The tests are in different units, and a street's width is a distance. Standardise them
# first.
svm_costs = {
    C: cross_validate(LinearSVM(C), logged_train, train["ill"], cost, stratify=True).mean().item()
    for C in [0.001, 0.01, 0.1, 1]
}
cost_of_silence = 53.052

# %% ex11 misconception
# That is the percentage of patients who are missed. Each of them costs 10.
svm_costs, cost_of_silence = {0.001: 53.05, 0.01: 16.43, 0.1: 11.926, 1: 10.727}, 5.305

# %% ex11 misconception
# Those costs come from the raw TSH. Use the logged table.
svm_costs, cost_of_silence = ({0.001: 49.7403, 0.01: 27.8377, 0.1: 15.9175, 1: 13.8077}, 53.052)

# %% ex11 right
svm_costs = pd.Series(
    {
        C: cross_validate(
            Pipeline(ZScore(), SVC(kernel="linear", C=C)),
            logged_train,
            train["ill"],
            cost,
            stratify=True,
        )
        .mean()
        .item()
        for C in [1.0, 0.1, 0.01, 0.001]
    }
)
cost_of_silence = 1000 * train["ill"].mean()

# %% ex12 misconception
# Those are costs on the training patients, whom a kernel machine can memorise. Use the test
# patients.
rivals = {
    "as sold": SVC(gamma=1),
    "prepared": Pipeline(ZScore(), SVC(gamma=1)),
    "bayes": GaussianBayes(),
}
fair_costs = {
    n: cost(train["ill"], m.fit(logged_train, train["ill"]).predict(logged_train))
    for n, m in rivals.items()
}

# %% ex12 misconception
# Naive Bayes is still on the raw TSH. Every entrant should get the same table.
fair_costs = {"as sold": 50.285, "prepared": 15.165, "bayes": 19.156}

# %% ex12 misconception
# The prepared machine is the same machine, so it keeps his gamma.
fair_costs = {"as sold": 50.285, "prepared": 16.306, "bayes": 8.21}

# %% ex12 wrong
fair_costs = {"as sold": 50.285, "prepared": 50.285, "bayes": 8.21}

# %% ex12 right
scale = ZScore().fit(logged_train)
calls = {
    "bayes": GaussianBayes().fit(logged_train, train["ill"]).predict(logged_test),
    "as sold": SVC(gamma=1).fit(logged_train, train["ill"]).predict(logged_test),
    "prepared": SVC(gamma=1)
    .fit(scale.transform(logged_train), train["ill"])
    .predict(scale.transform(logged_test)),
}
fair_costs = {n: round(cost(test["ill"], flagged), 2) for n, flagged in calls.items()}

# %% ex13 misconception
# The model cannot tell that a column is a copy. It multiplies in every column's likelihood.
true_of_copies = ["a", "e"]

# %% ex13 misconception
# A clue that is counted twice can outweigh others that used to win, so verdicts can change
# too.
true_of_copies = ["b", "e"]

# %% ex13 misconception
# Each attribute's bells are fitted on their own, whatever other columns there are.
true_of_copies = ["b", "d", "e", "f"]

# %% ex13 right
true_of_copies = ("E", "D", "B")
