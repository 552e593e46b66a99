# %% try1 misconception
# SSD is already a total over records, so add the two sides without weighting them.
ssd_after = 2 / 5 * 2 + 3 / 5 * 14
four_rooms = 13

# %% try1 misconception
# A leaf gives every record the same prediction: the mean of all its training records.
ssd_after = 16
four_rooms = 12


# %% try2 misconception
# That gives the farthest neighbour the most say. The weight is 1 / distance.
def weighted_mean(distances, outcomes):
    return np.average(outcomes, weights=distances)


# %% try2 misconception
# Divide by the sum of the weights, not by the number of neighbours.
def weighted_mean(distances, outcomes):
    return np.mean(np.array(outcomes) / distances)


# %% try3 misconception
# The coefficient changes, but by just enough to give the same predictions.
changes = ["raw k-NN", "linear"]

# %% try3 misconception
# The thresholds change their unit, but divide the cars exactly as before.
changes = ["raw k-NN", "tree"]

# %% try4 misconception
# That is the error on the flights that the tree was fitted to. Measure it on `held`.
when = ["day", "sched_dep_time"]
delay_tree = DecisionTree("ssd", max_depth=6).fit(seen[when], seen["dep_delay"])
delay_rmse = rmse(seen["dep_delay"], delay_tree.predict(seen[when]))

# %% try5 misconception
# That is the mean of all three heavy cars, but the tree asks a second question on that side.
by_tree = by_neighbours = 49 / 3

# %% try5 misconception
# The nearest car has only a third of the say. Take the mean of the three nearest.
by_tree = by_neighbours = 14
