# %% ex1 misconception
# Your standard deviation divides by n. The sample deviation divides by n − 1.
deviations_out, upper_fence = 100 / 2600**0.5, 140

# %% ex1 misconception
# You left the suspect out of the mean and the deviation. The rule uses every value, which
# is why an outlier can mask itself.
deviations_out, upper_fence = 125 / np.std([80, 90, 100, 110], ddof=1), 140

# %% ex1 misconception
# The upper fence is measured from the upper quartile, not from the median.
deviations_out, upper_fence = 1.754, 100 + 30

# %% ex1 right
deviations_out, upper_fence = 1.75, fence_limits([80, 90, 100, 110, 220]).high

# %% ex2 misconception
# Those distances are unscaled, so the attribute with the larger numbers decides
# everything.
distances, borrowed_t3 = np.hypot([60, 10, 40], [0.2, 0.8, 0.2]), 2.9

# %% ex2 misconception
# Those are squared distances. Take their square roots.
distances, borrowed_t3 = [0.4, 0.65, 0.2], 2.4

# %% ex2 misconception
# Those are Manhattan distances. Square the gaps, add them and take the root.
distances, borrowed_t3 = [0.8, 0.9, 0.6], 2.4

# %% ex2 right
distances, borrowed_t3 = (0.63, 0.81, 0.45), 2.4

# %% ex3 misconception
# That is the first attribute's share. A component's variance is its eigenvalue.
first_share, first_score = 9 / 15, 4.472

# %% ex3 misconception
# A component is a unit vector. Divide the direction by its length first.
first_share, first_score = 2 / 3, 10

# %% ex3 misconception
# Scores are measured from the mean. Subtract it before you take the dot product.
first_share, first_score = 2 / 3, 34 / 5**0.5

# %% ex3 misconception
# The total variance is the sum of the diagonal. The covariances are no part of it.
first_share, first_score = 10 / 19, 4.472

# %% ex3 misconception
# That is the eigenvalue. Its share is the eigenvalue over the total variance.
first_share, first_score = 10, 4.472

# %% ex3 right
first_share, first_score = 0.67, np.dot([3, 4], [2, 1]) / np.hypot(2, 1)

# %% ex4 misconception
# Inference needs related attributes. Where there are some, it beats one typical value for
# everybody.
treatments = {
    "assay": "drop",
    "birthday": "by hand",
    "smoker": "unknown",
    "index": "plausible",
    "room temperature": "infer",
}

# %% ex4 misconception
# A refusal to answer is information. Filling it with the commonest answer would erase
# that.
treatments = {
    "assay": "drop",
    "birthday": "by hand",
    "smoker": "plausible",
    "index": "infer",
    "room temperature": "unknown",
}

# %% ex4 misconception
# An attribute that is nearly all gaps, for a reason that says nothing about the patient,
# has little to offer.
treatments = {
    "assay": "unknown",
    "birthday": "by hand",
    "smoker": "drop",
    "index": "infer",
    "room temperature": "plausible",
}

# %% ex4 right
treatments = pd.Series(
    ["Infer", "Plausible", "Unknown", "By hand", "Drop"],
    ["index", "room temperature", "smoker", "birthday", "assay"],
)


# %% ex5 misconception
# That is one round. With the wildest value gone the deviation shrinks, and may expose
# another.
def peel(values, k):
    return values[abs(values - values.mean()) <= k * values.std(ddof=1)]


# %% ex5 misconception
# NumPy's deviation divides by n unless you pass ddof=1.
def peel(values, k):
    for _ in range(len(values)):
        values = values[abs(values - values.mean()) <= k * values.std()]
    return values


# %% ex5 misconception
# Only high values are removed. An outlier can lie below the mean too.
def peel(values, k):
    for _ in range(len(values)):
        values = values[values - values.mean() <= k * values.std(ddof=1)]
    return values


# %% ex5 misconception
# Each round removes only the farthest value. Remove all that are beyond the limits before
# you work out new ones.
def peel(values, k):
    while (gap := abs(values - values.mean())).max() > k * values.std(ddof=1):
        values = np.delete(values, gap.argmax())
    return values


# %% ex5 hard-coded
def peel(values, k):
    return values[values < 10]


# %% ex5 right
def peel(values, k):
    column = pd.Series(values)
    reach = k * column.std()
    kept = column[column.between(column.mean() - reach, column.mean() + reach)]
    return list(kept) if len(kept) == len(column) else peel(kept, k)


# %% ex6 misconception
# You counted the labels as they were typed. Tidy them first, so that different spellings
# count together.
def tidy_labels(labels, least):
    def tidy(raw):
        if raw is None or not raw.strip():
            return "unknown"
        return raw.strip().lower() if labels.count(raw) >= least else "other"

    return list(map(tidy, labels))


# %% ex6 misconception
# A rare gap has become "other". Not knowing a label is different from knowing a rare one.
def tidy_labels(labels, least):
    names = pd.Series(labels).fillna("").str.strip().str.lower().replace("", "unknown")
    return names.where(names.map(names.value_counts()) >= least, "other")


# %% ex6 misconception
# A string of nothing but spaces is a gap too, just like None.
def tidy_labels(labels, least):
    names = pd.Series(labels).fillna("unknown").str.strip().str.lower()
    common = names.map(names.value_counts()) >= least
    return names.where(common | (names == "unknown"), "other")


# %% ex6 hard-coded
def tidy_labels(labels, least):
    return ["north"] * 3 + ["other"] if len(labels) == 4 else ["east", "unknown", "east"]


# %% ex6 right
def tidy_labels(labels, least):
    names = pd.Series(labels).fillna("").str.strip().str.lower().replace("", "unknown")
    rare = names.map(names.value_counts()) < least
    return names.mask(rare & (names != "unknown"), "other")


# %% ex7 misconception
# People with no result have vanished. That is what an inner merge, the default, does.
def with_latest(people, results):
    newest = results.loc[results.groupby("id")["day"].idxmax()]
    return people.merge(newest).drop(columns="day")


# %% ex7 misconception
# A person with several results has several rows. Keep one result for each person before
# you merge.
def with_latest(people, results):
    return people.merge(results, how="left").drop(columns="day")


# %% ex7 misconception
# The last row is not always the latest day. Sort the results first.
def with_latest(people, results):
    return people.merge(results.drop_duplicates("id", keep="last"), how="left").drop(columns="day")


# %% ex7 misconception
# That is each person's highest result, which need not be their latest.
def with_latest(people, results):
    return people.assign(TSH=people["id"].map(results.groupby("id")["TSH"].max()))


# %% ex7 hard-coded
def with_latest(people, results):
    return pd.DataFrame({"id": [1, 2], "age": [30, 60], "TSH": [4.5, np.nan]})


# %% ex7 right
def with_latest(people, results):
    newest = results.loc[results.groupby("id")["day"].idxmax()].set_index("id")
    return people.assign(TSH=people["id"].map(newest["TSH"]))


# %% ex8 misconception
# That is the lesson's approximation, which puts each record back. Here the table shrinks
# with every draw.
def safe_size(total, rare, risk):
    return next((n for n in range(1, 9999) if (1 - rare / total) ** n <= risk), total)


# %% ex8 misconception
# That is the largest sample that is still too risky. You need one record more.
def safe_size(total, rare, risk):
    drawn = np.arange(total)
    return (np.cumprod((total - rare - drawn) / (total - drawn)) > risk).sum()


# %% ex8 misconception
# A chance exactly equal to the risk is acceptable.
def safe_size(total, rare, risk):
    drawn = np.arange(total)
    return (np.cumprod((total - rare - drawn) / (total - drawn)) >= risk).sum() + 1


# %% ex8 hard-coded
def safe_size(total, rare, risk):
    return 5 if total == 10 else 45


# %% ex8 right
from math import comb


def safe_size(total, rare, risk):
    sizes = range(1, total + 1)
    return next(n for n in sizes if comb(total - rare, n) / comb(total, n) <= risk)


# %% ex9 misconception
# Those are counts. The groups differ greatly in size, so divide each by its own group's
# size.
gaps = patients.set_index("ill")[TESTS].isna().groupby("ill").sum()

# %% ex9 misconception
# Those are the fractions who had each test. The question asks who lacks it.
gaps = patients.set_index("ill")[TESTS].notna().groupby("ill").mean()

# %% ex9 misconception
# You divided by the number of all patients. Each row should be a fraction of its own
# group.
gaps = patients.set_index("ill")[TESTS].isna().groupby("ill").sum() / len(patients)

# %% ex9 right
by_group = patients.groupby("ill")
gaps = 1 - by_group[TESTS].count().div(by_group.size(), axis=0)

# %% ex10 misconception
# Those are the shares of the deleted patients who are well and ill. Turn it round: what
# share of each group is deleted?
beyond = tested[tested["TSH"] > fence_limits(tested["TSH"]).high]
well_lost, ill_lost = 1 - beyond["ill"].mean(), beyond["ill"].mean()

# %% ex10 misconception
# You gave each group fences of its own. The colleague uses one pair for everybody.
well_lost, ill_lost = (outside(v, fence_limits(v)).mean() for _, v in tested.groupby("ill")["TSH"])

# %% ex10 misconception
# Those are the fractions that are kept. The question asks who is deleted.
within = tested["TSH"].between(*fence_limits(tested["TSH"]))
well_lost, ill_lost = within.groupby(tested["ill"]).mean()

# %% ex10 misconception
# Those are numbers of patients. Divide each by the size of its own group.
within = tested["TSH"].between(*fence_limits(tested["TSH"]))
well_lost, ill_lost = (~within).groupby(tested["ill"]).sum()

# %% ex10 right
q1, q3 = np.percentile(tested["TSH"], [25, 75])
well_lost, ill_lost = (tested["TSH"] > q3 + 1.5 * (q3 - q1)).groupby(tested["ill"]).mean()

# %% ex11 misconception
# Those are the raw values, or a rescaling of them, which has the same shape. Take
# logarithms.
tsh_ax = tested["TSH"].plot.hist(bins=20, xlabel="TSH", ax=plt.subplots()[1])

# %% ex11 misconception
# The patients whose TSH is zero have been left out. Adding 1 before the logarithm keeps
# them.
tsh_ax = np.log10(tested["TSH"][tested["TSH"] > 0]).plot.hist(
    bins=20, xlabel="TSH", ax=plt.subplots()[1]
)

# %% ex11 misconception
# That shows every patient who has a TSH. Use only those who had all five tests.
tsh_ax = np.log10(1 + patients["TSH"]).plot.hist(bins=20, xlabel="TSH", ax=plt.subplots()[1])

# %% ex11 right
tsh_ax = np.log10(tested["TSH"] + 1).plot.hist(bins=20, xlabel="log TSH", ax=plt.subplots()[1])

# %% ex12 misconception
# The tests were not scaled, so the component follows those with the largest numbers.
blood = tested[TESTS].assign(TSH=np.log1p(tested["TSH"]) / np.log(10))
pc1_share = PCA().fit(blood).shares_.iloc[0]
ill_in_lowest = (
    tested["ill"].iloc[np.argsort(PCA().fit_transform(blood)["PC1"].to_numpy())[:150]].sum()
)

# %% ex12 misconception
# TSH still has its long tail. Take its logarithm before you scale.
blood = ZScore().fit_transform(tested[TESTS])
pc1_share = PCA().fit(blood).shares_.iloc[0]
ill_in_lowest = (
    tested["ill"].iloc[np.argsort(PCA().fit_transform(blood)["PC1"].to_numpy())[:150]].sum()
)

# %% ex12 misconception
# You counted at the wrong end. Check the sign of the loading, and take the lowest scores.
blood = ZScore().fit_transform(tested[TESTS].assign(TSH=np.log1p(tested["TSH"])))
pc1_share = PCA().fit(blood).shares_.iloc[0]
ill_in_lowest = (
    tested["ill"].iloc[np.argsort(PCA().fit_transform(blood)["PC1"].to_numpy())[-150:]].sum()
)

# %% ex12 right
blood = tested[TESTS].assign(TSH=np.log1p(tested["TSH"]))
stretches, directions = np.linalg.eigh(blood.corr())
along = ((blood - blood.mean()) / blood.std()) @ (directions[:, -1] * np.sign(directions[2, -1]))
pc1_share, ill_in_lowest = stretches[-1] / 5, tested["ill"][along.rank() <= 150].sum()


# %% ex13 misconception
# The gaps are still filled from the new patients. The medians must come from the old ones
# too.
def prepare(old, new):
    past = old.fillna(old.median())
    return (new.fillna(new.median()) - past.mean()) / past.std()


# %% ex13 misconception
# The scale is still learnt from the new patients. Take the mean and the deviation from
# the old ones.
def prepare(old, new):
    week = new.fillna(old.median())
    return (week - week.mean()) / week.std()


# %% ex13 misconception
# The scale was learnt before the old patients' own gaps were filled. Fill them first.
def prepare(old, new):
    return (new.fillna(old.median()) - old.mean()) / old.std()


# %% ex13 hard-coded
def prepare(old, new):
    return pd.DataFrame({"T3": [2, 0, 4]})


# %% ex13 right
def prepare(old, new):
    past = old.fillna(old.median())
    return (new.fillna(old.median()) - past.mean()) / past.std()
