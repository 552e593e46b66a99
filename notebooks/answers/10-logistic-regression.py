# %% try1 misconception
# An odds ratio multiplies the odds, not the probability, which can never pass 1.
trained_passes = 6 * 0.2

# %% try1 misconception
# Those are the new odds. Turn them back into a probability.
trained_passes = 6 * 0.25

# %% try1 misconception
# Turn the starting probability into odds before you multiply.
trained_passes = 1.2 / 2.2

# %% try2 misconception
# That multiplies the probabilities of a yes. For someone who was a no, use one minus it.
likelihood = 0.9 * 0.6 * 0.3

# %% try2 misconception
# The probabilities of independent outcomes multiply. It is their logarithms that add.
likelihood = 0.9 + 0.4 + 0.7

# %% try2 misconception
# That is the log-likelihood. The likelihood is the plain product.
likelihood = np.log(0.9 * 0.4 * 0.7)

# %% try3 misconception
# That is the gradient itself. A step is the gradient times the learning rate.
next_b0, next_b1 = -0.5, 1

# %% try3 misconception
# That step goes downhill. The residual is y − p, and ascent adds the gradient.
next_b0, next_b1 = 0.05, -0.1

# %% try3 misconception
# Coefficients of 0 make the log odds 0, which is a probability of one half and not of 0.
next_b0, next_b1 = 0.1, 0.5


# %% try4 misconception
# Those are the log odds. Pass them through the logistic function.
def chance(intercept, coefficients, values):
    return intercept + coefficients @ values


# %% try4 misconception
# Those are the odds. The probability is odds / (1 + odds).
def chance(intercept, coefficients, values):
    return np.exp(intercept + coefficients @ values)


# %% try4 misconception
# That is the probability of a no. Check the sign inside the exponential.
def chance(intercept, coefficients, values):
    return 1 / (1 + np.exp(intercept + coefficients @ values))
