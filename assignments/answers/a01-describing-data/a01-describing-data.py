# %% ex1 misconception
# A flight number is a name written in digits: the average of two flight numbers means nothing.
kinds = dict(
    dest="nominal", flight="numeric", cancelled="binary", arr_delay="numeric", severity="ordered"
)

# %% ex1 misconception
# Flight numbers can be sorted, but a higher one has no more of anything.
kinds = dict(
    dest="nominal", flight="ordered", cancelled="binary", arr_delay="numeric", severity="ordered"
)

# %% ex1 misconception
# Labels that have a natural ranking are more than names, even with no distances between them.
kinds = dict(
    dest="nominal", flight="nominal", cancelled="binary", arr_delay="numeric", severity="nominal"
)

# %% ex1 right
kinds = pd.Series(
    ["Ordered", "Numeric", "Binary", "Nominal", "Nominal"],
    ["severity", "arr_delay", "cancelled", "flight", "dest"],
)

# %% ex2 misconception
# That is the population variance. A sample variance divides by n − 1.
commute_mean, commute_median, commute_variance = 7, -0.5, 2124 / 6

# %% ex2 misconception
# That is the middle of the list as it was written. Sort the delays first.
commute_mean, commute_median, commute_variance = 7, (46 - 5) / 2, 424.8

# %% ex2 misconception
# That is the standard deviation. The variance is its square.
commute_mean, commute_median, commute_variance = 7, -0.5, 424.8**0.5

# %% ex2 right
six = pd.Series([4, -9, 46, -5, 12, -6])
commute_mean, commute_median, commute_variance = six.mean(), six.median(), six.var()

# %% ex3 misconception
# Those are the medians of the two halves, another common rule. The lesson's rule puts the q
# quantile at position q(n − 1), counting from 0, and goes between two values if need be.
commute_iqr = 12 - -6

# %% ex3 misconception
# You have the right neighbours, but neither quartile lies halfway between its two.
commute_iqr = (4 + 12) / 2 - (-6 - 5) / 2

# %% ex3 misconception
# That is the whole range. The interquartile range runs from the 0.25 quantile to the 0.75.
commute_iqr = 46 - -9

# %% ex3 misconception
# The lower quartile is negative, and subtracting a negative number adds.
commute_iqr = 10 - 5.75

# %% ex3 right
commute_iqr = round(stats.iqr([4, -9, 46, -5, 12, -6]), 1)


# %% ex4 misconception
# That sorts the labels alphabetically. Sort them by their places in `order`.
def middle_label(labels, order):
    return sorted(labels)[(len(labels) - 1) // 2]


# %% ex4 misconception
# With an even count, that takes the higher of the two middle labels.
def middle_label(labels, order):
    return sorted(labels, key=order.index)[len(labels) // 2]


# %% ex4 misconception
# That is the commonest label, the mode. The median is the one in the middle of the ranking.
def middle_label(labels, order):
    return max(order, key=labels.count)


# %% ex4 wrong
def middle_label(labels, order):
    labels.sort(key=order.index)
    return labels[(len(labels) - 1) // 2]


# %% ex4 hard-coded
def middle_label(labels, order):
    return "on time" if len(labels) == 5 else "late"


# %% ex4 right
def middle_label(labels, order):
    seen = 0
    for label in order:
        seen += labels.count(label)
        if 2 * seen >= len(labels):
            return label


# %% ex5 misconception
# That counts each distinct value once. Each must weigh as much as its count.
def tally_skewness(values, counts):
    return stats.skew(values)


# %% ex5 misconception
# That is the mean cubed deviation, which depends on the unit. Divide it by the cube of the
# standard deviation.
def tally_skewness(values, counts):
    return np.average((values - np.average(values, weights=counts)) ** 3, weights=counts)


# %% ex5 misconception
# Skewness uses the population standard deviation, which divides by n and not by n − 1.
def tally_skewness(values, counts):
    gaps = values - np.average(values, weights=counts)
    return np.average(gaps**3, weights=counts) / (gaps**2 @ counts / (counts.sum() - 1)) ** 1.5


# %% ex5 wrong
def tally_skewness(values, counts):
    return stats.skew(np.repeat(values, counts))


# %% ex5 hard-coded
def tally_skewness(values, counts):
    return 1.5 if len(values) == 2 else -1.1547


# %% ex5 right
def tally_skewness(values, counts):
    gaps = values - np.average(values, weights=counts)
    return np.average(gaps**3, weights=counts) / np.average(gaps**2, weights=counts) ** 1.5


# %% ex6 misconception
# That is the CDF, the chance of making the meeting. You want the rest of the probability.
def miss_chances(delays, margins):
    return [np.mean(delays <= t) for t in margins]


# %% ex6 misconception
# A delay exactly equal to the margin does not miss the meeting.
def miss_chances(delays, margins):
    return [np.mean(delays >= t) for t in margins]


# %% ex6 misconception
# A missing delay compares as False, so it is being counted as a flight that made it. Leave
# the missing values out before taking the fraction.
def miss_chances(delays, margins):
    return [np.mean(delays > t) for t in margins]


# %% ex6 hard-coded
def miss_chances(delays, margins):
    return [0.6, 0.2] if len(margins) == 2 else [0.25]


# %% ex6 right
def miss_chances(delays, margins):
    ordered = pd.Series(delays).dropna().sort_values()
    return 1 - ordered.searchsorted(margins, side="right") / len(ordered)


# %% ex7 misconception
# That shows all five airlines. Keep only ExpressJet's flights.
delay_ax = landed["arr_delay"].plot.hist(
    bins=range(-60, 301, 15), xlabel="minutes", ax=plt.subplots()[1]
)

# %% ex7 misconception
# The last bin is missing: `range` and `np.arange` stop before their end value.
fig, delay_ax = plt.subplots()
delay_ax.hist(landed.query("airline == 'ExpressJet'")["arr_delay"], bins=range(-60, 300, 15))
delay_ax.set(xlabel="minutes", ylabel="flights")

# %% ex7 misconception
# Those bars are densities. Leave out `density=True` to count flights.
fig, delay_ax = plt.subplots()
delay_ax.hist(
    landed.query("airline == 'ExpressJet'")["arr_delay"], bins=range(-60, 301, 15), density=True
)
delay_ax.set(xlabel="minutes", ylabel="flights")

# %% ex7 wrong
fig, delay_ax = plt.subplots()
delay_ax.hist(landed.query("airline == 'ExpressJet'")["arr_delay"], bins=range(-60, 301, 15))

# %% ex7 right
delay_ax = plt.figure().gca()
landed.query("airline == 'ExpressJet'")["arr_delay"].plot.hist(
    bins=24, range=(-60, 300), xlabel="Minutes late", ax=delay_ax
)

# %% ex8 misconception
# That is the quantile that cuts off the earliest tenth. You want the one that nine in ten
# flights do not exceed.
league = landed.groupby("airline")["arr_delay"].agg(
    mean="mean", median="median", q90=lambda d: d.quantile(0.1)
)

# %% ex8 misconception
# `np.percentile` counts in hundredths, so 0.9 asks it for the 0.009 quantile.
league = landed.groupby("airline")["arr_delay"].agg(
    mean="mean", median="median", q90=lambda d: np.percentile(d, 0.9)
)

# %% ex8 misconception
# The table is on its side: the airlines should label the rows. `.T` turns it.
league = (
    landed.groupby("airline")["arr_delay"]
    .agg(mean="mean", median="median", q90=lambda d: d.quantile(0.9))
    .T
)

# %% ex8 right
league = (
    landed.groupby("airline")["arr_delay"]
    .agg(q90=lambda d: np.percentile(d, 90), median="median", mean="mean")
    .sort_values("q90")
)

# %% ex9 misconception
# That is the probability of exactly 3. "At least 3" also takes in 4, 5, and so on up to 8.
bad_month = stats.binom.pmf(3, 8, landed.query("airline == 'JetBlue'")["arr_delay"].gt(15).mean())

# %% ex9 misconception
# That is the probability of more than 3. The CDF at 3 includes 3 itself, which you want to keep.
bad_month = stats.binom.sf(3, 8, landed.query("airline == 'JetBlue'")["arr_delay"].gt(15).mean())

# %% ex9 misconception
# A flight that is exactly 15 minutes behind time is not late.
bad_month = stats.binom.sf(2, 8, landed.query("airline == 'JetBlue'")["arr_delay"].ge(15).mean())

# %% ex9 misconception
# Take the late fraction from `landed`. In `flights`, the cancelled ones dilute it.
bad_month = stats.binom.sf(2, 8, flights.query("airline == 'JetBlue'")["arr_delay"].gt(15).mean())

# %% ex9 right
from math import comb

p = landed.query("airline == 'JetBlue'")["arr_delay"].gt(15).mean()
bad_month = sum(comb(8, k) * p**k * (1 - p) ** (8 - k) for k in range(3, 9))

# %% ex10 misconception
# That is the probability of exactly 2. A quiet day may also have 0 or 1.
daily = flights.groupby("day")["cancelled"].sum().drop([8, 9])
quiet_observed, quiet_poisson = daily.le(2).mean(), stats.poisson.pmf(2, daily.mean())

# %% ex10 misconception
# A day with exactly 2 cancellations is quiet too.
daily = flights.groupby("day")["cancelled"].sum().drop([8, 9])
quiet_observed, quiet_poisson = daily.lt(2).mean(), stats.poisson.cdf(2, daily.mean())

# %% ex10 misconception
# A day with exactly 2 cancellations is quiet too.
daily = flights.groupby("day")["cancelled"].sum().drop([8, 9])
quiet_observed, quiet_poisson = daily.lt(2).mean(), stats.poisson.cdf(1, daily.mean())

# %% ex10 misconception
# A Poisson distribution is fitted by the mean of the counts, not their median.
daily = flights.groupby("day")["cancelled"].sum().drop([8, 9])
quiet_observed, quiet_poisson = daily.le(2).mean(), stats.poisson.cdf(2, daily.median())

# %% ex10 misconception
# The two days of the blizzard are still among your counts.
daily = flights.groupby("day")["cancelled"].sum()
quiet_observed, quiet_poisson = daily.le(2).mean(), stats.poisson.cdf(2, daily.mean())

# %% ex10 misconception
# Keeping only the cancelled flights loses the days that had none. Those days count as 0.
daily = flights.loc[flights["cancelled"], "day"].value_counts().drop([8, 9])
quiet_observed, quiet_poisson = daily.le(2).mean(), stats.poisson.cdf(2, daily.mean())

# %% ex10 right
daily = np.delete(np.bincount(flights.loc[flights["cancelled"], "day"]), [0, 8, 9])
quiet_observed = round(np.sum(daily < 3) / 26, 4)
quiet_poisson = round(stats.poisson(daily.mean()).pmf(range(3)).sum(), 4)

# %% ex11 misconception
# Points near some straight line mean a similar shape. The same distribution would put them
# on y = x.
reading = "a"

# %% ex11 misconception
# A constant gap would put the points on a line parallel to y = x. These climb more steeply.
reading = "b"

# %% ex11 misconception
# A Q-Q plot pairs quantiles, not days or flights, so it says nothing about prediction.
reading = "d"

# %% ex11 misconception
# Quantiles are fractions of the way along, so samples of different sizes compare well.
reading = "e"

# %% ex11 right
reading = "C"


# %% ex12 misconception
# The second number is still the normal model's margin. Take the quantile of the data itself.
def audit_margin(delays):
    margin = stats.norm.ppf(0.99, delays.mean(), delays.std(ddof=1))
    return np.mean(delays > margin), margin


# %% ex12 misconception
# The fraction should test the desk's margin, not the data's own quantile.
def audit_margin(delays):
    margin = np.quantile(delays, 0.99)
    return np.mean(delays > margin), margin


# %% ex12 misconception
# The desk's rule uses the sample standard deviation. NumPy gives the population one unless
# you pass `ddof=1`.
def audit_margin(delays):
    margin = stats.norm.ppf(0.99, delays.mean(), delays.std())
    return np.mean(delays > margin), np.quantile(delays, 0.99)


# %% ex12 misconception
# `stats.norm` takes the standard deviation, not the variance.
def audit_margin(delays):
    margin = stats.norm(delays.mean(), delays.var(ddof=1)).ppf(0.99)
    return np.mean(delays > margin), np.quantile(delays, 0.99)


# %% ex12 hard-coded
def audit_margin(delays):
    return (0.05, 81) if len(delays) == 20 else (0, 29.6)


# %% ex12 right
def audit_margin(delays):
    series = pd.Series(delays)
    surprising = stats.norm(series.mean(), series.std()).cdf(series) > 0.99
    return [surprising.sum() / len(series), series.quantile(0.99)]


# %% ex13 misconception
# The flaw is still there. A missing delay is not greater than 15, so a flight that never
# arrived is being counted as dependable.
dependable = (~flights["arr_delay"].gt(15)).groupby(flights["airline"]).mean()

# %% ex13 misconception
# That leaves out the flights that never arrived. They were scheduled, so they count against
# the airline.
dependable = landed["arr_delay"].le(15).groupby(landed["airline"]).mean()

# %% ex13 misconception
# Cancelled flights are not the only ones with no arrival delay: diverted ones failed too.
dependable = (
    (~(flights["arr_delay"].gt(15) | flights["cancelled"])).groupby(flights["airline"]).mean()
)

# %% ex13 misconception
# A flight that is exactly 15 minutes behind time is still dependable.
dependable = flights["arr_delay"].lt(15).groupby(flights["airline"]).mean()

# %% ex13 right
dependable = (
    landed.query("arr_delay <= 15")["airline"].value_counts() / flights["airline"].value_counts()
)
