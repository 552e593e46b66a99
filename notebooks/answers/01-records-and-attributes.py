# %% try1 misconception
# A ward number is written in digits, but adding or averaging ward numbers means nothing.
kinds = {
    "ward number": "numeric",
    "pain (none, mild, severe)": "ordered",
    "nights in hospital": "numeric",
    "smoker (yes, no)": "binary",
}

# %% try1 misconception
# You can sort ward numbers, but a later ward has no more of anything than an earlier one.
kinds = {
    "ward number": "ordered",
    "pain (none, mild, severe)": "ordered",
    "nights in hospital": "numeric",
    "smoker (yes, no)": "binary",
}

# %% try1 misconception
# The levels of pain are names, but they have a ranking too.
kinds = {
    "ward number": "nominal",
    "pain (none, mild, severe)": "nominal",
    "nights in hospital": "numeric",
    "smoker (yes, no)": "binary",
}

# %% try2 misconception
# That is the middle of the list as it was written. Sort the values first.
pebble_mean, pebble_median, pebble_mode = 4, (9 + 1) / 2, 2

# %% try2 misconception
# An even count has two middle values. The median is halfway between them.
pebble_mean, pebble_median, pebble_mode = 4, 2, 2

# %% try2 misconception
# An even count has two middle values. The median is halfway between them.
pebble_mean, pebble_median, pebble_mode = 4, 3, 2

# %% try2 misconception
# A nest with no pebbles is still a nest, so it counts when you divide.
pebble_mean, pebble_median, pebble_mode = 32 / 7, 2.5, 2


# %% try3 misconception
# The centre must be weighted by the probabilities too. The plain mean of the values treats
# a rare value like a common one.
def variance_from(values, probabilities):
    return ((values - values.mean()) ** 2 * probabilities).sum()


# %% try3 misconception
# Weighting by probabilities already averages, so add the terms up and do not divide again.
def variance_from(values, probabilities):
    return ((values - values @ probabilities) ** 2 * probabilities).mean()


# %% try3 misconception
# That treats the values as equally likely. Each should count as much as its probability.
def variance_from(values, probabilities):
    return values.var()


# %% try4 misconception
# The positions run from 0 to n − 1, so multiply q by n − 1 and not by n.
chick_quantile = 1500

# %% try4 misconception
# That is 0.9 of the way from the smallest value to the largest. A quantile goes 0.9 of the
# way along the sorted positions.
chick_quantile = 500 + 0.9 * (1500 - 500)

# %% try4 misconception
# You have the right two neighbours, but the position is not halfway between them.
chick_quantile = (900 + 1500) / 2

# %% try4 misconception
# Positions are counted along the sorted values, so sort them first.
chick_quantile = 700 + 0.6 * (600 - 700)

# %% try5 misconception
# That is the whole range. The interquartile range spans only the middle half.
flippers = weighed.groupby("species")["flipper_length_mm"]
flipper_iqr = flippers.max() - flippers.min()

# %% try5 misconception
# A width cannot be negative: subtract the lower quartile from the upper.
flippers = weighed.groupby("species")["flipper_length_mm"]
flipper_iqr = flippers.quantile(0.25) - flippers.quantile(0.75)

# %% try6 misconception
# The shoppers end up with labels, but there are no known right labels to learn from.
tasks = {"shoppers": "predictive", "loans": "predictive", "rents": "predictive"}

# %% try6 misconception
# Prediction need not be about the future. Working out any unknown target from records where
# it is known is predictive.
tasks = {"shoppers": "descriptive", "loans": "predictive", "rents": "descriptive"}
