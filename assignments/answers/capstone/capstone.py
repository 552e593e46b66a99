# %% ex1 misconception
# A flight that is exactly an hour late is not more than an hour late.
tests = [flights["dep_time"].isna(), flights["arr_delay"].isna(), flights["arr_delay"] >= 60]
fates = pd.Series(np.select(tests, ["cancelled", "diverted", "late"], "fine")).value_counts()

# %% ex1 misconception
# Cancelled flights have no arrival delay either, so you have counted them as diverted
# too.
fates = {
    "cancelled": 1261,
    "diverted": flights["arr_delay"].isna().sum(),
    "late": 1627,
    "fine": 21984,
}

# %% ex1 misconception
# A comparison with a missing delay is False, so flights that never landed have slipped in
# among the fine ones.
fates = {
    "cancelled": 1261,
    "diverted": 79,
    "late": 1627,
    "fine": (~(flights["arr_delay"] > 60)).sum(),
}

# %% ex1 right
tests = [flights["dep_time"].isna(), flights["arr_delay"].isna(), flights["arr_delay"] > 60]
fates = pd.Series(np.select(tests, ["cancelled", "diverted", "late"], "fine")).value_counts()

# %% ex2 misconception
# A flight with no tail number is not in `planes` either, so you have put it in two
# groups.
none, found = flights["tailnum"].isna(), flights["tailnum"].isin(planes["tailnum"])
masks = {"matched": found, "no tailnum": none, "unknown plane": ~found}
gone = flights["dep_time"].isna()
audit = pd.DataFrame(
    {name: {"flights": m.sum(), "cancelled": gone[m].mean()} for name, m in masks.items()}
).T

# %% ex2 misconception
# A missing arrival delay also covers diverted flights. A cancelled flight has no
# departure time.
none, found = flights["tailnum"].isna(), flights["tailnum"].isin(planes["tailnum"])
masks = {"matched": found, "no tailnum": none, "unknown plane": ~found & ~none}
gone = flights["arr_delay"].isna()
audit = pd.DataFrame(
    {name: {"flights": m.sum(), "cancelled": gone[m].mean()} for name, m in masks.items()}
).T

# %% ex2 misconception
# Divide each group's cancellations by the size of that group, not by the number of all
# flights.
none, found = flights["tailnum"].isna(), flights["tailnum"].isin(planes["tailnum"])
masks = {"matched": found, "no tailnum": none, "unknown plane": ~found & ~none}
gone = flights["dep_time"].isna()
audit = pd.DataFrame(
    {name: {"flights": m.sum(), "cancelled": (gone & m).mean()} for name, m in masks.items()}
).T

# %% ex2 misconception
# Those are counts of cancellations. The groups differ in size, so give each one's fraction.
none, found = flights["tailnum"].isna(), flights["tailnum"].isin(planes["tailnum"])
masks = {"matched": found, "no tailnum": none, "unknown plane": ~found & ~none}
gone = flights["dep_time"].isna()
audit = pd.DataFrame(
    {name: {"flights": m.sum(), "cancelled": gone[m].sum()} for name, m in masks.items()}
).T

# %% ex2 right
none, found = flights["tailnum"].isna(), flights["tailnum"].isin(planes["tailnum"])
masks = {"matched": found, "no tailnum": none, "unknown plane": ~found & ~none}
gone = flights["dep_time"].isna()
audit = pd.DataFrame(
    {name: {"flights": m.sum(), "cancelled": gone[m].mean()} for name, m in masks.items()}
).T

# %% ex3 misconception
# A delay at departure, or the weather at that time, is not known until hours after the
# decision.
usable = list("acdeh") + ["i"]

# %% ex3 misconception
# A tail number is missing because the flight was cancelled. It is a result of the
# outcome, not a warning of it.
usable = list("acdfhi")

# %% ex3 misconception
# A day's rate of disruption includes this flight and later ones, so it is not known in
# time.
usable = list("acdghi")

# %% ex3 misconception
# Outcomes from an earlier week are history by the time of the decision, so they are fair
# to use.
usable = list("acdh")

# %% ex3 right
usable = {"I", "H", "D", "C", "A"}


# %% ex4 misconception
# An impossible reading must be passed over, in favour of the last believable one.
def latest_wind(readings, origin, moment):
    best, speed = None, float("nan")
    for place, time, wind in readings[["origin", "time_hour", "wind_speed"]].itertuples(
        index=False
    ):
        if place == origin and time <= moment and wind == wind and (best is None or time > best):
            best, speed = time, wind
    return speed


# %% ex4 misconception
# Use only the readings from this airport.
def latest_wind(readings, origin, moment):
    best, speed = None, float("nan")
    for _, time, wind in readings[["origin", "time_hour", "wind_speed"]].itertuples(index=False):
        if time <= moment and 0 <= wind <= 100 and (best is None or time > best):
            best, speed = time, wind
    return speed


# %% ex4 misconception
# The last row need not be the latest reading: the rows can come in any order.
def latest_wind(readings, origin, moment):
    speed = float("nan")
    for place, time, wind in readings[["origin", "time_hour", "wind_speed"]].itertuples(
        index=False
    ):
        if place == origin and time <= moment and 0 <= wind <= 100:
            speed = wind
    return speed


# %% ex4 misconception
# A reading taken at that very moment counts.
def latest_wind(readings, origin, moment):
    best, speed = None, float("nan")
    for place, time, wind in readings[["origin", "time_hour", "wind_speed"]].itertuples(
        index=False
    ):
        if place == origin and time < moment and 0 <= wind <= 100 and (best is None or time > best):
            best, speed = time, wind
    return speed


# %% ex4 misconception
# Both ends of the believable range count. A dead calm is a real reading.
def latest_wind(readings, origin, moment):
    best, speed = None, float("nan")
    for place, time, wind in readings[["origin", "time_hour", "wind_speed"]].itertuples(
        index=False
    ):
        if place == origin and time <= moment and 0 < wind < 100 and (best is None or time > best):
            best, speed = time, wind
    return speed


# %% ex4 hard-coded
def latest_wind(readings, origin, moment):
    return 12 if moment == 4 else 9


# %% ex4 right
def latest_wind(readings, origin, moment):
    best, speed = None, float("nan")
    for place, time, wind in readings[["origin", "time_hour", "wind_speed"]].itertuples(
        index=False
    ):
        if (
            place == origin
            and time <= moment
            and 0 <= wind <= 100
            and (best is None or time > best)
        ):
            best, speed = time, wind
    return speed


# %% ex5 misconception
# Those are counts. Days have different numbers of flights, so plot each day's fraction.
shares = pd.crosstab(train["day"], train["disrupted"])[True]
daily_ax = plt.subplots()[1]
shares.plot.bar(ax=daily_ax, xlabel="Day", ylabel="Disrupted")

# %% ex5 misconception
# That is each day's share of all the disruptions. Divide by the day's own flights.
shares = pd.crosstab(train["day"], train["disrupted"], normalize="columns")[True]
daily_ax = plt.subplots()[1]
shares.plot.bar(ax=daily_ax, xlabel="Day", ylabel="Disrupted")

# %% ex5 misconception
# You have drawn the whole month. Exploring the held-out weeks spoils them as a test.
shares = pd.crosstab(trips["day"], trips["disrupted"], normalize="index")[True]
daily_ax = plt.subplots()[1]
shares.plot.bar(ax=daily_ax, xlabel="Day", ylabel="Disrupted")

# %% ex5 right
shares = pd.crosstab(train["day"], train["disrupted"], normalize="index")[True]
daily_ax = plt.subplots()[1]
shares.plot.bar(ax=daily_ax, xlabel="Day", ylabel="Disrupted")

# %% ex6 misconception
# That is the chi-squared statistic, which grows with the number of flights. Cramér's V
# rescales it.
strengths = {
    c: chi_squared(pd.crosstab(train[c], train["disrupted"])).statistic
    for c in ["day", "hour", "origin", "carrier"]
}

# %% ex6 misconception
# You have used the whole month. Explore the training weeks only.
from scipy.stats.contingency import association

strengths = pd.Series(
    {
        c: association(pd.crosstab(trips[c], trips["disrupted"]).to_numpy())
        for c in ["day", "hour", "origin", "carrier"]
    }
)

# %% ex6 misconception
# That is the square of Cramér's V.
from scipy.stats.contingency import association

strengths = pd.Series(
    {
        c: association(pd.crosstab(train[c], train["disrupted"]).to_numpy()) ** 2
        for c in ["day", "hour", "origin", "carrier"]
    }
)

# %% ex6 right
from scipy.stats.contingency import association

strengths = pd.Series(
    {
        c: association(pd.crosstab(train[c], train["disrupted"]).to_numpy())
        for c in ["day", "hour", "origin", "carrier"]
    }
)

# %% ex7 misconception
# Without z-scores, the column with the biggest numbers decides the clusters.
means = train.pivot_table(index="day", values=WEATHER)
kinds = 10 + kmeans(means, k=3, restarts=50).labels

# %% ex7 misconception
# Take the z-scores of the table of days, after averaging, not of the flights.
scaled = ZScore().fit_transform(train[WEATHER])
kinds = kmeans(scaled.groupby(train["day"]).mean(), k=3, restarts=50).labels

# %% ex7 misconception
# The outcome has got in among the columns. Withhold it, so that it can judge the
# clusters.
means = train.pivot_table(index="day", values=[*WEATHER, "disrupted"])
kinds = 10 + kmeans((means - means.mean()) / means.std(), k=3, restarts=50).labels

# %% ex7 right
means = train.pivot_table(index="day", values=WEATHER)
kinds = 10 + kmeans((means - means.mean()) / means.std(), k=3, restarts=50).labels

# %% ex8 misconception
# A rule's support counts the baskets that hold both of its sides, not just the left.
both = train.query("visib < 3 and hour >= 16")
hits, n, bad = both["disrupted"].sum(), len(train), train["disrupted"].sum()
rule = pd.Series(
    {"lift": hits * n / (len(both) * bad), "confidence": hits / len(both), "support": len(both) / n}
)

# %% ex8 misconception
# That is the confidence of the reverse rule. Divide by the baskets that hold the left
# side.
both = train.query("visib < 3 and hour >= 16")
hits, n, bad = both["disrupted"].sum(), len(train), train["disrupted"].sum()
rule = pd.Series(
    {"lift": hits * n / (len(both) * bad), "confidence": hits / bad, "support": hits / n}
)

# %% ex8 misconception
# Lift is worked out from fractions. With counts, a factor of the number of baskets goes
# missing.
both = train.query("visib < 3 and hour >= 16")
hits, n, bad = both["disrupted"].sum(), len(train), train["disrupted"].sum()
rule = pd.Series(
    {"lift": hits / (len(both) * bad), "confidence": hits / len(both), "support": hits / n}
)

# %% ex8 misconception
# Check the edges: the visibility limit is left out, and the first evening hour is
# included.
both = train.query("visib < 3 and hour > 16")
hits, n, bad = both["disrupted"].sum(), len(train), train["disrupted"].sum()
rule = pd.Series(
    {"lift": hits * n / (len(both) * bad), "confidence": hits / len(both), "support": hits / n}
)

# %% ex8 right
both = train.query("visib < 3 and hour >= 16")
hits, n, bad = both["disrupted"].sum(), len(train), train["disrupted"].sum()
rule = pd.Series(
    {"lift": hits * n / (len(both) * bad), "confidence": hits / len(both), "support": hits / n}
)

# %% ex9 misconception
# In this course an error is predicted minus actual, so that over-prediction is positive.
columns = WEATHER + TIMETABLE
known = train[train["arr_delay"].notna()]
guess = LinearRegression().fit(known[columns], known["arr_delay"]).predict(validation[columns])
miss = validation["arr_delay"] - guess
minutes = {"highest": max(guess), "me": miss.mean(), "rmse": (miss**2).mean() ** 0.5}

# %% ex9 misconception
# A flight that never landed did not have a delay of zero. Leave it out of the fit.
columns = WEATHER + TIMETABLE
known = train.fillna(0)
guess = LinearRegression().fit(known[columns], known["arr_delay"]).predict(validation[columns])
miss = guess - validation["arr_delay"]
minutes = {"highest": max(guess), "me": miss.mean(), "rmse": (miss**2).mean() ** 0.5}

# %% ex9 misconception
# Those errors are on the training flights. Judge the model on the validation week.
columns = WEATHER + TIMETABLE
known = train[train["arr_delay"].notna()]
guess = LinearRegression().fit(known[columns], known["arr_delay"]).predict(train[columns])
miss = guess - train["arr_delay"]
minutes = {"highest": max(guess), "me": miss.mean(), "rmse": (miss**2).mean() ** 0.5}

# %% ex9 right
columns = WEATHER + TIMETABLE
known = train[train["arr_delay"].notna()]
guess = LinearRegression().fit(known[columns], known["arr_delay"]).predict(validation[columns])
miss = guess - validation["arr_delay"]
minutes = {"highest": max(guess), "me": miss.mean(), "rmse": (miss**2).mean() ** 0.5}


# %% ex10 misconception
# That shrinks the risk towards zero. The imaginary flights are disrupted at the overall
# rate.
def track_record(past, destinations, penalty):
    risks = []
    for dest in destinations:
        own = past.loc[past["dest"] == dest, "disrupted"]
        risks.append((own.sum()) / (len(own) + penalty))
    return np.array(risks)


# %% ex10 misconception
# The overall rate counts every flight equally. It is not the mean of the destinations'
# rates.
def track_record(past, destinations, penalty):
    overall, risks = past.groupby("dest")["disrupted"].mean().mean(), []
    for dest in destinations:
        own = past.loc[past["dest"] == dest, "disrupted"]
        risks.append((own.sum() + penalty * overall) / (len(own) + penalty))
    return np.array(risks)


# %% ex10 misconception
# A destination with no past flights has only the imaginary ones, so it gets the overall
# rate.
def track_record(past, destinations, penalty):
    overall, risks = past["disrupted"].mean(), []
    for dest in destinations:
        own = past.loc[past["dest"] == dest, "disrupted"]
        risks.append((own.sum() + penalty * overall) / (len(own) + penalty) if len(own) else 0)
    return np.array(risks)


# %% ex10 misconception
# You have made every imaginary flight a disrupted one. Only a fraction of them are: the
# overall rate.
def track_record(past, destinations, penalty):
    risks = []
    for dest in destinations:
        own = past.loc[past["dest"] == dest, "disrupted"]
        risks.append((own.sum() + penalty) / (len(own) + penalty))
    return np.array(risks)


# %% ex10 hard-coded
def track_record(past, destinations, penalty):
    return [0.625, 0.0625]


# %% ex10 right
def track_record(past, destinations, penalty):
    overall, risks = past["disrupted"].mean(), []
    for dest in destinations:
        own = past.loc[past["dest"] == dest, "disrupted"]
        risks.append((own.sum() + penalty * overall) / (len(own) + penalty))
    return np.array(risks)


# %% ex11 misconception
# AUC needs each flight's risk. A predicted class throws the ranking away.
from sklearn.metrics import roc_auc_score

y, new, six = train["disrupted"], validation, ["hour"] + WEATHER
first = LogisticRegression(penalty=1).fit(train[TIMETABLE], y)
second = GaussianBayes().fit(train[WEATHER], y)
third = DecisionTree("ssd", max_depth=3).fit(train[six], y * 1)
scores = [first.predict(new[TIMETABLE]), second.predict(new[WEATHER]), third.predict(new[six])]
aucs = pd.Series(
    [roc_auc_score(new["disrupted"], s) for s in scores], ["logistic", "bayes", "tree"]
)

# %% ex11 misconception
# Those are the areas on the training flights. Judge the models on the validation week.
from sklearn.metrics import roc_auc_score

y, new, six = train["disrupted"], train, ["hour"] + WEATHER
first = LogisticRegression(penalty=1).fit(train[TIMETABLE], y)
second = GaussianBayes().fit(train[WEATHER], y)
third = DecisionTree("ssd", max_depth=3).fit(train[six], y * 1)
scores = [
    first.probabilities(new[TIMETABLE])[True],
    second.probabilities(new[WEATHER])[True],
    third.predict(new[six]),
]
aucs = pd.Series(
    [roc_auc_score(new["disrupted"], s) for s in scores], ["logistic", "bayes", "tree"]
)

# %% ex11 misconception
# You have ranked by the probability of not being disrupted.
from sklearn.metrics import roc_auc_score

y, new, six = train["disrupted"], validation, ["hour"] + WEATHER
first = LogisticRegression(penalty=1).fit(train[TIMETABLE], y)
second = GaussianBayes().fit(train[WEATHER], y)
third = DecisionTree("ssd", max_depth=3).fit(train[six], y * 1)
scores = [
    first.probabilities(new[TIMETABLE])[False],
    second.probabilities(new[WEATHER])[False],
    third.predict(new[six]),
]
aucs = pd.Series(
    [roc_auc_score(new["disrupted"], s) for s in scores], ["logistic", "bayes", "tree"]
)

# %% ex11 misconception
# Models are compared on the validation week. The test is for the final policy alone.
from sklearn.metrics import roc_auc_score

y, new, six = train["disrupted"], test, ["hour"] + WEATHER
first = LogisticRegression(penalty=1).fit(train[TIMETABLE], y)
second = GaussianBayes().fit(train[WEATHER], y)
third = DecisionTree("ssd", max_depth=3).fit(train[six], y * 1)
scores = [
    first.probabilities(new[TIMETABLE])[True],
    second.probabilities(new[WEATHER])[True],
    third.predict(new[six]),
]
aucs = pd.Series(
    [roc_auc_score(new["disrupted"], s) for s in scores], ["logistic", "bayes", "tree"]
)

# %% ex11 right
from sklearn.metrics import roc_auc_score

y, new, six = train["disrupted"], validation, ["hour"] + WEATHER
first = LogisticRegression(penalty=1).fit(train[TIMETABLE], y)
second = GaussianBayes().fit(train[WEATHER], y)
third = DecisionTree("ssd", max_depth=3).fit(train[six], y * 1)
scores = [
    first.probabilities(new[TIMETABLE])[True],
    second.probabilities(new[WEATHER])[True],
    third.predict(new[six]),
]
aucs = pd.Series(
    [roc_auc_score(new["disrupted"], s) for s in scores], ["logistic", "bayes", "tree"]
)


# %% ex12 misconception
# That is what the policy costs. The saving is how far that falls below the cost of having
# no backups.
def saving(disrupted, risks, threshold, price, loss):
    spent = sum(price if risk >= threshold else loss * bad for bad, risk in zip(disrupted, risks))
    return spent


break_even = 1 / 5


# %% ex12 misconception
# A backup is paid for even when it is needed.
def saving(disrupted, risks, threshold, price, loss):
    spent = sum(
        price * (not bad) if risk >= threshold else loss * bad
        for bad, risk in zip(disrupted, risks)
    )
    return loss * disrupted.sum() - spent


break_even = 1 / 5


# %% ex12 misconception
# A flight whose risk equals the threshold gets a backup.
def saving(disrupted, risks, threshold, price, loss):
    spent = sum(price if risk > threshold else loss * bad for bad, risk in zip(disrupted, risks))
    return loss * disrupted.sum() - spent


break_even = 1 / 5


# %% ex12 misconception
# The price is paid whatever happens, so a backup breaks even when the risk times the loss
# equals the price.
def saving(disrupted, risks, threshold, price, loss):
    spent = sum(price if risk >= threshold else loss * bad for bad, risk in zip(disrupted, risks))
    return loss * disrupted.sum() - spent


break_even = 80 / (80 + 400)


# %% ex12 hard-coded
def saving(disrupted, risks, threshold, price, loss):
    return 240


break_even = 0.2


# %% ex12 right
def saving(disrupted, risks, threshold, price, loss):
    spent = sum(price if risk >= threshold else loss * bad for bad, risk in zip(disrupted, risks))
    return loss * disrupted.sum() - spent


break_even = 1 / 5


# %% ex13 misconception
# You now measure money, but still choose on the test week, which flatters the result.
def worth(week, t):
    backed = week[week["risk"] >= t]
    return 320 * backed["disrupted"].sum() - 80 * (~backed["disrupted"]).sum()


chosen = THRESHOLDS[np.argmax([worth(week4, t) for t in THRESHOLDS])]
tested_saving = worth(week4, chosen)


# %% ex13 misconception
# You now choose on the validation week, but still by accuracy, which prices both mistakes
# alike.
def worth(week, t):
    backed = week[week["risk"] >= t]
    return 320 * backed["disrupted"].sum() - 80 * (~backed["disrupted"]).sum()


chosen = THRESHOLDS[
    np.argmax([((week3["risk"] >= t) == week3["disrupted"]).mean() for t in THRESHOLDS])
]
tested_saving = worth(week4, chosen)


# %% ex13 misconception
# That is the saving on the week that chose the threshold. An honest estimate needs a week
# that had no say.
def worth(week, t):
    backed = week[week["risk"] >= t]
    return 320 * backed["disrupted"].sum() - 80 * (~backed["disrupted"]).sum()


chosen = THRESHOLDS[np.argmax([worth(week3, t) for t in THRESHOLDS])]
tested_saving = worth(week3, chosen)


# %% ex13 misconception
# The break-even risk is best only if the risks are true probabilities. Let the validation
# week choose.
def worth(week, t):
    backed = week[week["risk"] >= t]
    return 320 * backed["disrupted"].sum() - 80 * (~backed["disrupted"]).sum()


chosen = 0.2
tested_saving = worth(week4, chosen)


# %% ex13 right
def worth(week, t):
    backed = week[week["risk"] >= t]
    return 320 * backed["disrupted"].sum() - 80 * (~backed["disrupted"]).sum()


chosen = THRESHOLDS[np.argmax([worth(week3, t) for t in THRESHOLDS])]
tested_saving = worth(week4, chosen)


# %% ex14 misconception
# A day with no backups has a saving of zero, and must still be listed.
def daily_savings(week, threshold):
    totals = dict.fromkeys(week.loc[week["risk"] >= threshold, "day"], 0)
    for row in week.itertuples():
        if row.risk >= threshold:
            totals[row.day] += 320 if row.disrupted else -80
    return totals


# %% ex14 misconception
# A backup that is used still had to be paid for.
def daily_savings(week, threshold):
    totals = dict.fromkeys(week["day"], 0)
    for row in week.itertuples():
        if row.risk >= threshold:
            totals[row.day] += 400 if row.disrupted else -80
    return totals


# %% ex14 misconception
# A flight whose risk equals the threshold gets a backup.
def daily_savings(week, threshold):
    totals = dict.fromkeys(week["day"], 0)
    for row in week.itertuples():
        if row.risk > threshold:
            totals[row.day] += 320 if row.disrupted else -80
    return totals


# %% ex14 hard-coded
def daily_savings(week, threshold):
    return {1: 240, 2: -80}


# %% ex14 right
def daily_savings(week, threshold):
    totals = dict.fromkeys(week["day"], 0)
    for row in week.itertuples():
        if row.risk >= threshold:
            totals[row.day] += 320 if row.disrupted else -80
    return totals
