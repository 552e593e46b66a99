# %% try1 misconception
# That leaves out the priors, as if spam and ham were equally common.
p_spam = 0.40 / 0.42

# %% try1 misconception
# That is P(win | spam). The question asks for P(spam | win).
p_spam = 0.40

# %% try1 misconception
# That is prior × likelihood. Divide it by the total of both classes' products.
p_spam = 0.02

# %% try2 misconception
# Each of the three values gets an extra count, so the denominator grows by 3.
smoothed = [7 / 8, 2 / 8, 1 / 8]

# %% try2 misconception
# The denominator grows by the number of the attribute's values, not the number of classes.
smoothed = [7 / 9, 2 / 9, 1 / 9]

# %% try3 misconception
# That compares the bells alone. Multiply each by its machine's prior.
p_machine_b = norm.pdf(52, 53, 2) / (norm.pdf(52, 53, 2) + norm.pdf(52, 50, 1))

# %% try3 misconception
# `norm.pdf` takes the standard deviation, not the variance.
p_machine_b = 0.2 * norm.pdf(52, 53, 4) / (0.2 * norm.pdf(52, 53, 4) + 0.8 * norm.pdf(52, 50, 1))

# %% try4 misconception
# "call" occurs twice, so its likelihood is multiplied in twice.
p_call = (0.4 * 2 / 14**2) / (0.4 * 2 / 14**2 + 0.6 * 3 / 16**2)

# %% try4 misconception
# The priors are missing: two of the five texts are spam.
p_call = (2 / 14**3) / (2 / 14**3 + 9 / 16**3)


# %% try5 misconception
# Both products underflowed to 0. Subtract the largest score before taking `np.exp`.
def posteriors(log_scores):
    return np.exp(log_scores) / np.exp(log_scores).sum()


# %% try5 misconception
# Logarithms cannot be shared out directly. Turn them back into products first.
def posteriors(log_scores):
    return np.array(log_scores) / sum(log_scores)
