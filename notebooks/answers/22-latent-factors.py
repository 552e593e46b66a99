# %% try1 misconception
# Mind the signs: two negative factors multiply to a positive match.
predicted = 3.4 + 0.4 - 0.6

# %% try1 misconception
# Both biases belong in the prediction too.
predicted = 3.5 + 0.4 + 0.6

# %% try1 misconception
# That is the dot product alone. It adjusts the mean and the two biases.
predicted = 0.4 + 0.6

# %% try2 misconception
# The fourth user has not rated the film, so their factor belongs in neither sum.
film_factor = 4 / (4 + 1 + 1 + 9 + 2)

# %% try2 misconception
# A deviation of 0 is still a rating, so that user's squared factor belongs on the bottom.
film_factor = 4 / (4 + 1 + 2)

# %% try2 misconception
# Add the penalty to the sum of squares on the bottom.
film_factor = 4 / (4 + 1 + 1)


# %% try3 misconception
# Your new q was worked out from the new p. Use the old values for both.
def nudge(p, q, deviation, rate, penalty):
    e = deviation - p @ q
    p = p + rate * (e * q - penalty * p)
    return p, q + rate * (e * p - penalty * q)


# %% try3 misconception
# That step goes uphill. The residual is the deviation minus the dot product.
def nudge(p, q, deviation, rate, penalty):
    e = p @ q - deviation
    return p + rate * (e * q - penalty * p), q + rate * (e * p - penalty * q)


# %% try3 misconception
# The penalty is missing: it tugs each vector back towards zero.
def nudge(p, q, deviation, rate, penalty):
    e = deviation - p @ q
    return p + rate * e * q, q + rate * e * p


# %% try4 misconception
# Every film is at distance 0 from itself. Drop it before you look for the smallest.
closest = 858
