# %% try1 misconception
# That is from the centre line to one edge. The street runs from score −1 to score +1.
street_width = 1 / 5
record_margin = 3

# %% try1 misconception
# That is the score. Multiply it by the class, so that correct records come out positive.
street_width = 2 / 5
record_margin = -3


# %% try2 misconception
# A record that is safely right earns no credit: its loss stops at 0.
def total_hinge(classes, scores):
    return sum(1 - sign * score for sign, score in zip(classes, scores))


# %% try2 misconception
# A record inside the street pays too, even on the correct side. The loss starts at margin
# 1.
def total_hinge(classes, scores):
    return sum(max(0, -sign * score) for sign, score in zip(classes, scores))


# %% try2 misconception
# For class −1 a negative score is good. Multiply each score by its class first.
def total_hinge(classes, scores):
    return sum(max(0, 1 - score) for score in scores)


# %% try3 misconception
# A record far out on the wrong side pays the largest fine of all, so it supports the line
# too.
support_count = 3
mistake_count = 2

# %% try3 misconception
# With a soft margin the trespassers are support vectors too, not just those on the edge.
support_count = 1
mistake_count = 2

# %% try3 misconception
# A margin between 0 and 1 is in the street, but still on the correct side.
support_count = 4
mistake_count = 3

# %% try4 misconception
# The kernel uses the squared distance, so there is no square root to take.
similarity = np.exp(-0.1 * np.sqrt(10))

# %% try4 misconception
# The exponent is negative, so that similarity falls with distance.
similarity = np.exp(1)

# %% try5 misconception
# Those are all of each method's mistakes. Leave out the digits that both got wrong.
only_svm = (~right["k-NN"]).sum()
only_knn = (~right["RBF SVM"]).sum()
