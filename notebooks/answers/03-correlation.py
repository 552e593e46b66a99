# %% try1 misconception
# That is the product of the means. Multiply each student's two values first, and then
# take the mean.
mean_product = 3 * 6
cov = mean_product - 3 * 6

# %% try1 misconception
# That is the sum of the products. Divide by the number of students.
mean_product = 82
cov = mean_product - 3 * 6

# %% try1 misconception
# That divides by n - 1, which gives the sample covariance. The population version divides
# by n.
mean_product = (3 + 14 + 20 + 45) / 4
cov = 10 / 3

# %% try1 misconception
# That is the sum of the products of deviations. The covariance is their mean.
mean_product = (3 + 14 + 20 + 45) / 4
cov = 10

# %% try1 misconception
# The subtraction is the other way round: the mean of the products comes first.
mean_product = (3 + 14 + 20 + 45) / 4
cov = -2.5

# %% try2 misconception
# Tied values share the mean of their places. The two 4s occupy places 2 and 3.
y_ranks = [2, 1, 2, 4]
pearson_r = 20 / np.sqrt(14 * 36)
spearman_rho = 3 / np.sqrt(5 * 4.5)

# %% try2 misconception
# Equal values must get equal ranks: the mean of the places that they occupy.
y_ranks = [2, 1, 3, 4]
pearson_r = 20 / np.sqrt(14 * 36)
spearman_rho = 3 / np.sqrt(5 * 4.5)

# %% try2 misconception
# A tie uses up both of its places, so the largest of four values still has rank 4.
y_ranks = [2, 1, 2, 3]
pearson_r = 20 / np.sqrt(14 * 36)
spearman_rho = 3 / np.sqrt(5 * 4.5)

# %% try2 misconception
# That divides by the variances. Divide by the standard deviations, their square roots.
y_ranks = [2.5, 1, 2.5, 4]
pearson_r = 5 / (3.5 * 9)
spearman_rho = 3 / np.sqrt(5 * 4.5)

# %% try2 misconception
# That is the covariance. Divide it by both standard deviations.
y_ranks = [2.5, 1, 2.5, 4]
pearson_r = 5
spearman_rho = 3 / np.sqrt(5 * 4.5)

# %% try2 misconception
# That is the shortcut formula, which is not exact when there are ties. Take the PMCC of
# the ranks.
y_ranks = [2.5, 1, 2.5, 4]
pearson_r = 20 / np.sqrt(14 * 36)
spearman_rho = 1 - 6 * 3.5 / (4 * 15)

# %% try2 misconception
# Keep each rank in its own record's place, so that it stays paired with its x.
y_ranks = [1, 2.5, 2.5, 4]
pearson_r = 20 / np.sqrt(14 * 36)
spearman_rho = 3 / np.sqrt(5 * 4.5)

# %% try3 wrong
my_y = [4, 1, 0, 1, 4]

# %% try3 misconception
# The products do not cancel yet. The outer values count twice as much as the inner ones,
# because their x is twice as far from the mean.
my_y = [1, 3, 0, 2, 2]

# %% try3 right
my_y = np.array([3, 1, 1, 5, 1])

# %% try4 misconception
# Independence does not mean equal cells. Multiply the row total by the column total, and
# divide by n.
expected_small_passed = 100 / 6
statistic = 9 / 15 + 9 / 30 + 0 + 9 / 10 + 9 / 20 + 0
freedom = (2 - 1) * (3 - 1)
significant = False

# %% try4 misconception
# Divide each squared miss by the expected count, not the observed one.
expected_small_passed = 60 * 25 / 100
statistic = 9 / 18 + 9 / 27 + 9 / 7 + 9 / 23
freedom = (2 - 1) * (3 - 1)
significant = False

# %% try4 misconception
# That covers only the first row. Add up all six cells.
expected_small_passed = 60 * 25 / 100
statistic = 0.9
freedom = (2 - 1) * (3 - 1)
significant = False

# %% try4 misconception
# The totals fix more than one cell. Use (rows - 1) × (columns - 1).
expected_small_passed = 60 * 25 / 100
statistic = 9 / 15 + 9 / 30 + 0 + 9 / 10 + 9 / 20 + 0
freedom = 5
significant = False

# %% try4 misconception
# Compare the statistic with the threshold for your degrees of freedom. It must be larger
# to be significant.
expected_small_passed = 60 * 25 / 100
statistic = 9 / 15 + 9 / 30 + 0 + 9 / 10 + 9 / 20 + 0
freedom = (2 - 1) * (3 - 1)
significant = True

# %% try5 misconception
# Take the square root at the end.
v = 64 / (20_000 * 2)
conclusion = "b"

# %% try5 misconception
# V divides by the smaller side of the table less one, not by the degrees of freedom.
v = np.sqrt(64 / (20_000 * 6))
conclusion = "b"

# %% try5 misconception
# Subtract one from the smaller side of the table.
v = np.sqrt(64 / (20_000 * 3))
conclusion = "b"

# %% try5 misconception
# A tiny p-value is strong evidence, not a strong relationship. Look at V.
v = np.sqrt(64 / (20_000 * 2))
conclusion = "a"

# %% try5 misconception
# A p-value assumes independence, so it cannot be the probability of independence.
v = np.sqrt(64 / (20_000 * 2))
conclusion = "c"
