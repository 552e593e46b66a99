# %% try1 misconception
# The cat is nearest, but it has only one vote. A tie is settled among the tied classes alone.
winners = {"plain, 4": "dog", "weighted, 4": "cat", "plain, 5": "cat"}

# %% try1 misconception
# In a weighted vote each neighbour counts for 1 / distance, so one close neighbour can
# outweigh two that are further off.
winners = {"plain, 4": "dog", "weighted, 4": "dog", "plain, 5": "dog"}

# %% try2 misconception
# Those are the distances in raw units. Divide each gap by its attribute's range first.
to_p, to_q = np.hypot(30, 1000), np.hypot(3, 8000)

# %% try2 misconception
# Min-max scaling divides by the range, the largest value minus the smallest, and not by the
# largest value.
to_p, to_q = np.hypot(30 / 70, 0.01), np.hypot(3 / 70, 0.08)

# %% try2 misconception
# Those are the squared distances. Take their square roots.
to_p, to_q = 0.6**2 + 0.01**2, 0.06**2 + 0.08**2

# %% try3 misconception
# A small gap between the scores is not enough. Compare model p with simply naming the
# commonest class.
verdicts = {"p": "about right", "q": "overfits", "r": "about right"}

# %% try3 misconception
# Overfitting is doing much better on the training records than on new ones. Underfitting is
# doing badly on both.
verdicts = {"p": "overfits", "q": "underfits", "r": "about right"}

# %% try4 misconception
# That is the volume of a cube whose side is 0.01. You want the side whose volume is 0.01,
# which is a root and not a power.
side = 0.01**20

# %% try4 misconception
# That is the side in 2 dimensions. In 20, the side is multiplied by itself 20 times.
side = 0.1
