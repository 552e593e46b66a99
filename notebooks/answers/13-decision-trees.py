# %% try1 misconception
# That is the plain mean of the surprises. Weight each by its class's share.
animal_entropy = 9 / 4

# %% try1 misconception
# That uses natural logarithms. Bits need base 2.
animal_entropy = 1.75 * np.log(2)

# %% try1 misconception
# The logarithm of a share is negative, so the formula has a minus sign in front.
animal_entropy = -1.75

# %% try2 misconception
# That is the weighted entropy. The gain is how far it falls below the parent's.
question_gain = 12 / 16 * entropy([4, 8])

# %% try2 misconception
# The branches differ in size, so their entropies do not count equally.
question_gain = 1 - entropy([4, 8]) / 2


# %% try3 misconception
# No threshold can separate two equal values, so drop repeats first.
def midpoints(values):
    ordered = sorted(values)
    return [(low + high) / 2 for low, high in zip(ordered, ordered[1:])]


# %% try3 misconception
# Neighbours in the table need not be neighbours in value: sort first.
def midpoints(values):
    return [(low + high) / 2 for low, high in zip(values, values[1:]) if low != high]


# %% try4 misconception
# Divide the gain by the entropy of the branch sizes, not by the parent's entropy.
gain_ratio = 0.5
gini_gain = 0.25

# %% try4 misconception
# The three branches are not the same size, so the split entropy is less than log₂ 3.
gain_ratio = 0.5 / np.log2(3)
gini_gain = 0.25

# %% try5 misconception
# The leaf that replaces the subtree has to be paid for too, so fewer than 5 are saved.
break_even = 12 / 5

# %% try5 misconception
# The subtree makes mistakes of its own. Count only the extra ones.
break_even = 14 / 4

# %% try6 misconception
# Those are the votes that either tree uses. Keep only the ones that they share.
used = [DecisionTree(max_depth=2).fit(ballots[s::2], party[s::2]).importances() for s in [0, 1]]
in_both = [vote for vote in ballots if used[0][vote] + used[1][vote] > 0]
