# %% ex1 misconception
# That averages the neighbours' ratings. Average their deviations from their own means,
# and add Ann's mean.
ann_and_bo, ann_on_d = 0.5, (3 + 0.5 * 4) / 1.5

# %% ex1 misconception
# Divide the weighted deviations by the sum of the similarities, not by the number of
# neighbours.
ann_and_bo, ann_on_d = 0.5, 3 + (-1 + 0.5) / 2

# %% ex1 misconception
# The neighbours are the most similar students among those who have rated this lecturer.
# Someone who has not rated them does not use up a place.
ann_and_bo, ann_on_d = 0.5, 3 + (3 - 4)

# %% ex1 misconception
# A correlation is centred on the means of the shared ratings alone, not of all a
# student's ratings.
ann_and_bo = 1 / (2 * 5) ** 0.5
ann_on_d = 3 + (ann_and_bo - 1) / (1 + ann_and_bo)

# %% ex1 misconception
# A neighbour's deviation is from the mean of all their ratings, not just of those that
# they share with Ann.
ann_and_bo, ann_on_d = 0.5, 3 + ((3 - 4) + 0.5 * (4 - 2)) / 1.5

# %% ex1 right
ann_and_bo = np.corrcoef([2, 3, 4], [1, 3, 2])[0, 1]
ann_on_d = 2.67

# %% ex2 misconception
# A gap is not a zero. A lecturer whom the student has not rated belongs in neither sum.
student_factors = [6 / 7, -3 / 7, -2 / 7]
factor_of_b = (15 / 7) / (49 / 49 + 1)

# %% ex2 misconception
# A deviation of zero is still a rating, so that lecturer's squared factor goes on the
# bottom.
student_factors, factor_of_b = [1, -0.5, -1], 2.5 / 2.25

# %% ex2 misconception
# The penalty is added to the sum of squares, in both turns.
student_factors = [6 / 5, -3 / 5, -1]
factor_of_b = 3 / 1.8

# %% ex2 misconception
# In the lecturers' turn, only the students who rated that lecturer count.
student_factors, factor_of_b = [1, -0.5, -2 / 3], 2.5 / (2.25 + 4 / 9)

# %% ex2 right
student_factors, factor_of_b = np.array([1, -0.5, -0.67]), 1.11


# %% ex3 misconception
# A gap is not a rating of zero. Use only the lecturers that both have rated.
def similarity(a, b, shrinkage):
    both = pd.DataFrame({"a": a, "b": b}).fillna(0)
    n = len(both)
    if both.nunique().min() < 2:
        return 0.0
    return both["a"].corr(both["b"]) * n / (n + shrinkage)


# %% ex3 misconception
# In the shrinkage, n is the number of lecturers that both have rated, not the length of
# the arrays.
def similarity(a, b, shrinkage):
    both = pd.DataFrame({"a": a, "b": b}).dropna()
    n = len(a)
    if both.nunique().min() < 2:
        return 0.0
    return both["a"].corr(both["b"]) * n / (n + shrinkage)


# %% ex3 misconception
# A correlation is also undefined when either student's shared ratings never vary.
def similarity(a, b, shrinkage):
    both = pd.DataFrame({"a": a, "b": b}).dropna()
    n = len(both)
    if n < 2:
        return 0.0
    return both["a"].corr(both["b"]) * n / (n + shrinkage)


# %% ex3 misconception
# That is the plain correlation. It still has to be shrunk.
def similarity(a, b, shrinkage):
    both = pd.DataFrame({"a": a, "b": b}).dropna()
    if both.nunique().min() < 2:
        return 0.0
    return both["a"].corr(both["b"])


# %% ex3 hard-coded
def similarity(a, b, shrinkage):
    return -0.2 if shrinkage else 0.5


# %% ex3 right
def similarity(a, b, shrinkage):
    both = pd.DataFrame({"a": a, "b": b}).dropna()
    n = len(both)
    if both.nunique().min() < 2:
        return 0.0
    return both["a"].corr(both["b"]) * n / (n + shrinkage)


# %% ex4 misconception
# Set aside the lecturers whom the student has not rated before you pick the k most
# similar.
def from_similar(centre, similarities, deviations, k):
    others = pd.DataFrame({"s": similarities, "d": deviations})
    near = others[others["s"] > 0].nlargest(k, "s", keep="first").dropna()
    move = (near["s"] * near["d"]).sum() / near["s"].sum() if len(near) else 0
    return np.clip(centre + move, 1, 5)


# %% ex4 misconception
# Lecturers with a negative similarity are never neighbours, even when places are left.
def from_similar(centre, similarities, deviations, k):
    others = pd.DataFrame({"s": similarities, "d": deviations}).dropna()
    near = others[others["s"] != 0].nlargest(k, "s", keep="first")
    move = (near["s"] * near["d"]).sum() / near["s"].sum() if len(near) else 0
    return np.clip(centre + move, 1, 5)


# %% ex4 misconception
# A prediction that leaves the rating scale has to be clipped back to it.
def from_similar(centre, similarities, deviations, k):
    others = pd.DataFrame({"s": similarities, "d": deviations}).dropna()
    near = others[others["s"] > 0].nlargest(k, "s", keep="first")
    move = (near["s"] * near["d"]).sum() / near["s"].sum() if len(near) else 0
    return centre + move


# %% ex4 misconception
# Of equally similar lecturers, the earlier one is the neighbour. Reversing a sort also
# reverses its ties.
def from_similar(centre, similarities, deviations, k):
    others = pd.DataFrame({"s": similarities, "d": deviations}).dropna()
    near = others[others["s"] > 0].nlargest(k, "s", keep="last")
    move = (near["s"] * near["d"]).sum() / near["s"].sum() if len(near) else 0
    return np.clip(centre + move, 1, 5)


# %% ex4 misconception
# Divide by the sum of the similarities, not by the number of neighbours.
def from_similar(centre, similarities, deviations, k):
    others = pd.DataFrame({"s": similarities, "d": deviations}).dropna()
    near = others[others["s"] > 0].nlargest(k, "s", keep="first")
    move = (near["s"] * near["d"]).sum() / len(near) if len(near) else 0
    return np.clip(centre + move, 1, 5)


# %% ex4 misconception
# A lecturer whom the student has not rated cannot be a neighbour, and their gap has
# spoilt the sum.
def from_similar(centre, similarities, deviations, k):
    others = pd.DataFrame({"s": similarities, "d": deviations})
    near = others[others["s"] > 0].nlargest(k, "s", keep="first")
    move = near["s"] @ near["d"] / near["s"].sum() if len(near) else 0
    return np.clip(centre + move, 1, 5)


# %% ex4 hard-coded
def from_similar(centre, similarities, deviations, k):
    return 2.5 if np.isnan(deviations).any() else 3.5


# %% ex4 right
def from_similar(centre, similarities, deviations, k):
    others = pd.DataFrame({"s": similarities, "d": deviations}).dropna()
    near = others[others["s"] > 0].nlargest(k, "s", keep="first")
    move = (near["s"] * near["d"]).sum() / near["s"].sum() if len(near) else 0
    return np.clip(centre + move, 1, 5)


# %% ex5 misconception
# You have treated the gaps as zeros. A gap adds nothing to the loss, whatever is
# predicted there.
def factor_loss(deviations, P, Q, penalty):
    squares = np.nansum((np.nan_to_num(deviations) - np.dot(P, Q.T)) ** 2)
    return squares + penalty * (np.square(P).sum() + np.square(Q).sum())


# %% ex5 misconception
# The penalty applies to the lecturers' factors as well as the students'.
def factor_loss(deviations, P, Q, penalty):
    squares = np.nansum((deviations - np.dot(P, Q.T)) ** 2)
    return squares + penalty * (np.square(P).sum())


# %% ex5 misconception
# The loss adds up the squared errors. It does not average them.
def factor_loss(deviations, P, Q, penalty):
    squares = np.nanmean((deviations - np.dot(P, Q.T)) ** 2)
    return squares + penalty * (np.square(P).sum() + np.square(Q).sum())


# %% ex5 misconception
# One gap makes a whole sum NaN. Pick out the known cells before you add up.
def factor_loss(deviations, P, Q, penalty):
    squares = np.sum((deviations - np.dot(P, Q.T)) ** 2)
    return squares + penalty * (np.square(P).sum() + np.square(Q).sum())


# %% ex5 hard-coded
def factor_loss(deviations, P, Q, penalty):
    return 19 if penalty else 5


# %% ex5 right
def factor_loss(deviations, P, Q, penalty):
    squares = np.nansum((deviations - np.dot(P, Q.T)) ** 2)
    return squares + penalty * (np.square(P).sum() + np.square(Q).sum())


# %% ex6 misconception
# Remove the rated lecturers before you cut the list to length, or it comes up short.
def top_n(scores, rated, n):
    return [j for j in scores.sort_index().nlargest(n).index if j not in rated]


# %% ex6 misconception
# Equal scores go in order of lecturer number, whatever order they arrived in.
def top_n(scores, rated, n):
    left = scores.drop(list(rated), errors="ignore")
    return left.sort_values(ascending=False, kind="stable").index[:n]


# %% ex6 misconception
# There is no point in recommending a lecturer whom the student has already rated.
def top_n(scores, rated, n):
    left = scores.sort_index()
    return left.sort_values(ascending=False, kind="stable").index[:n]


# %% ex6 misconception
# Those are the lowest scores. A sort puts the smallest first unless you tell it not to.
def top_n(scores, rated, n):
    left = scores.drop(list(rated), errors="ignore").sort_index()
    return left.sort_values(kind="stable").index[:n]


# %% ex6 hard-coded
def top_n(scores, rated, n):
    return [13, 11]


# %% ex6 right
def top_n(scores, rated, n):
    left = scores.drop(list(rated), errors="ignore").sort_index()
    return left.sort_values(ascending=False, kind="stable").index[:n]


# %% ex7 misconception
# That is precision. Recall divides by the number of lecturers that the student liked.
def mean_recall(lists, liked, n):
    found = []
    for student in lists:
        wanted = liked.get(student, set())
        if wanted:
            found.append(sum(j in wanted for j in lists[student][:n]) / n)
    return sum(found) / len(found)


# %% ex7 misconception
# Only the first n lecturers on a list count.
def mean_recall(lists, liked, n):
    found = []
    for student in lists:
        wanted = liked.get(student, set())
        if wanted:
            found.append(sum(j in wanted for j in lists[student]) / len(wanted))
    return sum(found) / len(found)


# %% ex7 misconception
# A student who liked nobody has no recall. Leave them out, and do not count them as zero.
def mean_recall(lists, liked, n):
    found = []
    for student in lists:
        wanted = liked.get(student, set())
        if wanted:
            found.append(sum(j in wanted for j in lists[student][:n]) / len(wanted))
    return sum(found) / len(lists)


# %% ex7 misconception
# You have pooled everybody's hits, so students who liked more count for more. Average
# their own recalls.
def mean_recall(lists, liked, n):
    hits = sum(len(liked[s] & set(lists[s][:n])) for s in liked)
    return hits / sum(map(len, liked.values()))


# %% ex7 hard-coded
def mean_recall(lists, liked, n):
    return 0.625


# %% ex7 right
def mean_recall(lists, liked, n):
    found = []
    for student in lists:
        wanted = liked.get(student, set())
        if wanted:
            found.append(sum(j in wanted for j in lists[student][:n]) / len(wanted))
    return sum(found) / len(found)


# %% ex8 misconception
# The lecturers' numbers skip some values, so the largest is not how many there are. Count
# the distinct ones.
filled = len(ratings) / (ratings["student"].max() * ratings["lecturer"].max())
typical_lecturer = 31

# %% ex8 misconception
# That is the mean count, which a few much-rated lecturers pull up. The median was asked
# for.
wide = ratings.pivot(index="student", columns="lecturer", values="rating")
filled, typical_lecturer = wide.count().sum() / wide.size, wide.count().mean()

# %% ex8 misconception
# Give a fraction, not a percentage.
wide = ratings.pivot(index="student", columns="lecturer", values="rating")
filled, typical_lecturer = 100 * wide.count().sum() / wide.size, wide.count().median()

# %% ex8 right
wide = ratings.pivot(index="student", columns="lecturer", values="rating")
filled, typical_lecturer = wide.count().sum() / wide.size, wide.count().median()

# %% ex9 misconception
# That shrinks towards the overall mean. Each lecturer's extra ratings equal their own
# department's mean.
tally = train.groupby(["dept", "lecturer"])["rating"].agg(["sum", "count"]).reset_index("dept")
centre = train["rating"].mean()
league = (
    (centre + (tally["sum"] - tally["count"] * centre) / (tally["count"] + 10))
    .sort_values()
    .tail(5)
)

# %% ex9 misconception
# Those are plain means, so lecturers with a few lucky ratings come top. Add the extra
# ratings.
tally = train.groupby(["dept", "lecturer"])["rating"].agg(["sum", "count"]).reset_index("dept")
centre = tally["dept"].map(train.groupby("dept")["rating"].mean())
league = (
    (centre + (tally["sum"] - tally["count"] * centre) / (tally["count"] + 0)).sort_values().tail(5)
)

# %% ex9 misconception
# You have used held-out ratings. The table should come from the training ratings alone.
tally = ratings.groupby(["dept", "lecturer"])["rating"].agg(["sum", "count"]).reset_index("dept")
centre = tally["dept"].map(ratings.groupby("dept")["rating"].mean())
league = (
    (centre + (tally["sum"] - tally["count"] * centre) / (tally["count"] + 10))
    .sort_values()
    .tail(5)
)

# %% ex9 misconception
# The extra ratings are not zeros: add them to the sum as well as to the count.
tally = train.groupby(["dept", "lecturer"])["rating"].agg(["sum", "count"]).reset_index("dept")
centre = tally["dept"].map(train.groupby("dept")["rating"].mean())
league = (tally["sum"] / (tally["count"] + 10)).sort_values().tail(5)

# %% ex9 right
tally = train.groupby(["dept", "lecturer"])["rating"].agg(["sum", "count"]).reset_index("dept")
centre = tally["dept"].map(train.groupby("dept")["rating"].mean())
league = (
    (centre + (tally["sum"] - tally["count"] * centre) / (tally["count"] + 10))
    .sort_values()
    .tail(5)
)

# %% ex10 misconception
# Students with no training ratings are the newest of all, but they are missing from a
# count of the training rows.
model = Baseline(10).fit(train[PAIR], train["rating"])
history = train.groupby("student").size()
fresh = validation["student"].isin(history[history <= 5].index)
errors = (model.predict(validation[PAIR]) - validation["rating"]) ** 2
new_rmse, old_rmse = errors[fresh].mean() ** 0.5, errors[~fresh].mean() ** 0.5

# %% ex10 misconception
# Count each student's ratings in the training set, which is all that the model knew of
# them.
model = Baseline(10).fit(train[PAIR], train["rating"])
history = ratings.groupby("student").size()
fresh = ~validation["student"].isin(history[history > 5].index)
errors = (model.predict(validation[PAIR]) - validation["rating"]) ** 2
new_rmse, old_rmse = errors[fresh].mean() ** 0.5, errors[~fresh].mean() ** 0.5

# %% ex10 misconception
# A student who is exactly on the limit counts as new.
model = Baseline(10).fit(train[PAIR], train["rating"])
history = train.groupby("student").size()
fresh = ~validation["student"].isin(history[history >= 5].index)
errors = (model.predict(validation[PAIR]) - validation["rating"]) ** 2
new_rmse, old_rmse = errors[fresh].mean() ** 0.5, errors[~fresh].mean() ** 0.5

# %% ex10 misconception
# Those are mean squared errors. Take the square root.
model = Baseline(10).fit(train[PAIR], train["rating"])
history = train.groupby("student").size()
fresh = ~validation["student"].isin(history[history > 5].index)
errors = (model.predict(validation[PAIR]) - validation["rating"]) ** 2
new_rmse, old_rmse = errors[fresh].mean(), errors[~fresh].mean()

# %% ex10 right
model = Baseline(10).fit(train[PAIR], train["rating"])
history = train.groupby("student").size()
fresh = ~validation["student"].isin(history[history > 5].index)
errors = (model.predict(validation[PAIR]) - validation["rating"]) ** 2
new_rmse, old_rmse = errors[fresh].mean() ** 0.5, errors[~fresh].mean() ** 0.5

# %% ex11 misconception
# That is the training error, which always favours the smallest penalty. Score the
# validation ratings.
tried = pd.Series(dtype=float)
for weight in (2, 5, 10, 20, 40):
    model = LatentFactors(factors=5, penalty=weight).fit(train[PAIR], train["rating"])
    tried.loc[weight] = rmse(train["rating"], model.predict(train[PAIR]))
penalty_ax = plt.subplots()[1]
tried.plot(ax=penalty_ax, logx=True, xlabel="penalty", ylabel="RMSE")

# %% ex11 misconception
# You have scored the test ratings. Settings are chosen on the validation ratings.
tried = pd.Series(dtype=float)
for weight in (2, 5, 10, 20, 40):
    model = LatentFactors(factors=5, penalty=weight).fit(train[PAIR], train["rating"])
    tried.loc[weight] = rmse(test["rating"], model.predict(test[PAIR]))
penalty_ax = plt.subplots()[1]
tried.plot(ax=penalty_ax, logx=True, xlabel="penalty", ylabel="RMSE")

# %% ex11 wrong
tried = pd.Series(dtype=float)
for weight in (2, 5, 10, 20, 40):
    model = LatentFactors(factors=5, penalty=weight).fit(train[PAIR], train["rating"])
    tried.loc[weight] = rmse(validation["rating"], model.predict(validation[PAIR]))
penalty_ax = plt.subplots()[1]
tried.plot(ax=penalty_ax, logx=True, xlabel="penalty")

# %% ex11 right
tried = pd.Series(dtype=float)
for weight in (2, 5, 10, 20, 40):
    model = LatentFactors(factors=5, penalty=weight).fit(train[PAIR], train["rating"])
    tried.loc[weight] = rmse(validation["rating"], model.predict(validation[PAIR]))
penalty_ax = plt.subplots()[1]
tried.plot(ax=penalty_ax, logx=True, xlabel="penalty", ylabel="RMSE")

# %% ex12 misconception
# The models are still being fitted to the test ratings, so they have seen the answers.
seen = ratings
honest = pd.Series(dtype=float)
for name, model in [
    ("factors", LatentFactors(factors=5, penalty=20)),
    ("neighbours", Neighbourhood()),
    ("baseline", Baseline()),
]:
    model.fit(seen[PAIR], seen["rating"])
    honest[name] = rmse(test["rating"], model.predict(test[PAIR]))

# %% ex12 misconception
# That is fair, but wasteful. Once the settings are fixed, the validation ratings can be
# trained on too.
seen = train
honest = pd.Series(dtype=float)
for name, model in [
    ("factors", LatentFactors(factors=5, penalty=20)),
    ("neighbours", Neighbourhood()),
    ("baseline", Baseline()),
]:
    model.fit(seen[PAIR], seen["rating"])
    honest[name] = rmse(test["rating"], model.predict(test[PAIR]))

# %% ex12 misconception
# Those scores are on the validation ratings. The final comparison belongs on the test.
seen = train
honest = pd.Series(dtype=float)
for name, model in [
    ("factors", LatentFactors(factors=5, penalty=20)),
    ("neighbours", Neighbourhood()),
    ("baseline", Baseline()),
]:
    model.fit(seen[PAIR], seen["rating"])
    honest[name] = rmse(validation["rating"], model.predict(validation[PAIR]))

# %% ex12 right
seen = pd.concat([validation, train])
honest = pd.Series(dtype=float)
for name, model in [
    ("factors", LatentFactors(factors=5, penalty=20)),
    ("neighbours", Neighbourhood()),
    ("baseline", Baseline()),
]:
    model.fit(seen[PAIR], seen["rating"])
    honest[name] = rmse(test["rating"], model.predict(test[PAIR]))

# %% ex13 misconception
# A student's bias moves all of their predictions by the same amount, so it cannot change
# the order.
claims = dict(ranking="true", meaning="false", newcomer="true")

# %% ex13 misconception
# Rotating all the factors changes no prediction, so no single factor has a fixed meaning.
claims = dict(ranking="false", meaning="true", newcomer="true")

# %% ex13 misconception
# Factors are learnt from ratings, but a written-down feature is known before anybody has
# rated.
claims = dict(ranking="false", meaning="false", newcomer="false")

# %% ex13 right
claims = pd.Series({"newcomer": "True", "meaning": "False", "ranking": "False"})
