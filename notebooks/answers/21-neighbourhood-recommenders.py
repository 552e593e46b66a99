# %% try1 misconception
# That is the plain mean of the leftovers. Add the penalty to the count before you divide.
film_bias = (1.0 + 1.3 + 0.7) / 3

# %% try1 misconception
# Take each user's bias off first: some of those stars are generosity, not the film.
film_bias = (1.5 + 1.5 + 0.5) / (3 + 5)

# %% try1 misconception
# The users' biases are subtracted from the ratings, not added to them.
film_bias = (2.0 + 1.7 + 0.3) / (3 + 5)


# %% try2 misconception
# Divide by the sum of the similarities, not by the number of neighbours.
def predict_rating(own_mean, similarities, deviations):
    alike = similarities > 0
    return own_mean + (similarities * deviations)[alike].sum() / max(alike.sum(), 1)


# %% try2 misconception
# Users with a negative similarity are not neighbours. Leave them out of both sums.
def predict_rating(own_mean, similarities, deviations):
    return own_mean + (similarities * deviations).sum() / similarities.sum()


# %% try2 misconception
# With no neighbours that divides 0 by 0. Return the user's own mean in that case.
def predict_rating(own_mean, similarities, deviations):
    alike = similarities > 0
    return own_mean + (similarities * deviations)[alike].sum() / similarities[alike].sum()


# %% try3 misconception
# That averages the ratings themselves. Average their deviations from the baseline, and add
# the result to the baseline's prediction for the new film.
from_films = (0.6 * 5 + 0.2 * 3) / 0.8

# %% try3 misconception
# That uses three neighbours. With k = 2, keep only the two most similar films.
from_films = 3.4 + (0.6 - 0.12 - 0.1) / 0.9

# %% try3 misconception
# Divide the weighted sum by the sum of the weights, to make it an average.
from_films = 3.4 + 0.6 - 0.12


# %% try4 misconception
# Dividing by the number of liked films gives recall. Precision divides by the list's length.
def precision_at(ranked, liked, n):
    return len(set(ranked[:n]) & liked) / len(liked)


# %% try4 misconception
# Only the first n films are shown, so only they can be hits.
def precision_at(ranked, liked, n):
    return len(set(ranked) & liked) / n


# %% try5 misconception
# The neighbours have nothing to add, but the centre is still there, and differs by film.
newcomer = "none"

# %% try5 misconception
# The number of ratings is not part of the score. What is left of the baseline's formula?
newcomer = "most rated"
