# %% try1 misconception
# Those are the slopes of two separate lines. The predictors are correlated, so the two
# equations have to be solved together.
b_rooms, b_distance = 25 / 10, 5 / 5

# %% try1 misconception
# The first is right. Put it back into either equation to find the second, which is not the
# slope that distance has on its own.
b_rooms, b_distance = 4, 5 / 5

# %% try2 misconception
# The coefficient of south is still its difference from east. Measure it from the new baseline.
rent_equation = {"intercept": 620, "area=east": -120, "area=south": -40}

# %% try2 misconception
# The intercept is the prediction for the baseline, so it changes when the baseline does.
rent_equation = {"intercept": 500, "area=east": -120, "area=south": -160}

# %% try2 misconception
# Those are the three predictions. A dummy's coefficient is a difference from the baseline.
rent_equation = {"intercept": 620, "area=east": 500, "area=south": 460}

# %% try3 misconception
# The lasso moves the top of the fraction by half the penalty, not all of it.
b_ridge, b_lasso = -1, (-45 + 36) / 9

# %% try3 misconception
# That moves the lasso's coefficient away from zero. A negative sum shrinks by going up.
b_ridge, b_lasso = -1, (-45 - 18) / 9

# %% try4 misconception
# That is the best set of all, but forward selection takes the best single attribute first
# and never lets it go.
forward_ends, backward_ends = ["b", "c"], ["b", "c"]

# %% try4 misconception
# Forward selection stops when adding an attribute would raise the error.
forward_ends, backward_ends = ["a", "b", "c"], ["b", "c"]

# %% try4 misconception
# Backward selection does not drop the attribute that is weakest alone. It drops the one whose
# removal leaves the lowest error.
forward_ends, backward_ends = ["a", "b"], ["a", "b"]
