# %% try1 misconception
# A bin includes its left edge and not its right one, so the 10s belong to the second bin.
bin_counts = [6, 1, 1]
cdf_at_10 = 6 / 8

# %% try1 misconception
# Those are running totals. A histogram counts each bin separately.
bin_counts = [4, 7, 8]
cdf_at_10 = 6 / 8

# %% try1 misconception
# The CDF counts values less than or equal to 10, so include the 10s.
bin_counts = [4, 3, 1]
cdf_at_10 = 4 / 8

# %% try1 misconception
# That is a count. The CDF is a fraction of all the values.
bin_counts = [4, 3, 1]
cdf_at_10 = 6

# %% try1 misconception
# That is the fraction exactly equal to 10. The CDF also includes everything below.
bin_counts = [4, 3, 1]
cdf_at_10 = 2 / 8

# %% try2 misconception
# That is the chance of one particular order. Multiply by the number of ways to choose
# which two are late.
exactly_two = 0.2**2 * 0.8**3
at_least_one = 1 - 0.8**5

# %% try2 misconception
# The other three flights must be on time, which brings a factor of 0.8 for each.
exactly_two = 10 * 0.2**2
at_least_one = 1 - 0.8**5

# %% try2 misconception
# Probabilities add only for events that cannot happen together, and several flights can
# be late.
exactly_two = 10 * 0.2**2 * 0.8**3
at_least_one = 5 * 0.2

# %% try2 misconception
# That is the chance that none is late. You want its opposite.
exactly_two = 10 * 0.2**2 * 0.8**3
at_least_one = 0.8**5

# %% try2 misconception
# That is exactly one. "At least one" also covers two, three, four and five.
exactly_two = 10 * 0.2**2 * 0.8**3
at_least_one = 5 * 0.2 * 0.8**4

# %% try3 misconception
# The rate must be for the interval in the question: a quarter of an hour, not an hour.
two_calls = 12**2 * np.exp(-12) / 2
long_wait = np.exp(-10 / 5)

# %% try3 misconception
# Divide by k!, which here is 2.
two_calls = 3**2 * np.exp(-3)
long_wait = np.exp(-10 / 5)

# %% try3 misconception
# That is the chance of waiting at most ten minutes. You want the rest of the probability.
two_calls = 3**2 * np.exp(-3) / 2
long_wait = 1 - np.exp(-10 / 5)

# %% try3 misconception
# 12 is the number of calls in an hour. The mean wait is 60 minutes divided by that.
two_calls = 3**2 * np.exp(-3) / 2
long_wait = np.exp(-10 / 12)

# %% try4 misconception
# That counts both tails. Only the long flippers are wanted.
long_flippers = 0.0478
twelfth_city = 2_000_000 * 3 / 12

# %% try4 misconception
# That is the fraction up to 230 mm. You want those beyond it.
long_flippers = stats.norm(217, 6.5).cdf(230)
twelfth_city = 2_000_000 * 3 / 12

# %% try4 misconception
# `stats.norm` takes the standard deviation, not the variance.
long_flippers = stats.norm(217, 6.5**2).sf(230)
twelfth_city = 2_000_000 * 3 / 12

# %% try4 misconception
# C is the size of the largest city, and 2,000,000 is the third largest. Find C first.
long_flippers = stats.norm(217, 6.5).sf(230)
twelfth_city = 2_000_000 / 12

# %% try4 right
long_flippers = 0.025
twelfth_city = 500_000

# %% try5 misconception
# SciPy's first argument shifts an exponential sideways. Give the mean as `scale=`.
delays = landed.loc[landed["arr_delay"] > 0, "arr_delay"]
delay_points = qq_against(delays, stats.expon(delays.mean()))
longer_tail = "data"

# %% try5 misconception
# `scale=` is the mean, not the rate.
delays = landed.loc[landed["arr_delay"] > 0, "arr_delay"]
delay_points = qq_against(delays, stats.expon(scale=1 / delays.mean()))
longer_tail = "data"

# %% try5 misconception
# That model has the mean of the waits at Newark. Make one with the mean of the delays.
delays = landed.loc[landed["arr_delay"] > 0, "arr_delay"]
delay_points = qq_against(delays, wait_model)
longer_tail = "data"

# %% try5 misconception
# The data is on the y axis, so points above y = x are larger than the model expects.
delays = landed.loc[landed["arr_delay"] > 0, "arr_delay"]
delay_points = qq_against(delays, stats.expon(scale=delays.mean()))
longer_tail = "model"

# %% try6 misconception
# Sort the sample before you read off its quantiles.
paired_y = [14.5, 21, 27.5]
reading = "same shape"

# %% try6 misconception
# Those are the three smallest values. The points must span the whole of both samples.
paired_y = [10, 14, 19]
reading = "same shape"

# %% try6 misconception
# That puts the smallest and largest values at 0 and 1. Here each value stands in the
# middle of its slice.
paired_y = [10, 21, 32]
reading = "same shape"

# %% try6 misconception
# Identical distributions give the line y = x, and these points are far above it.
paired_y = [12, 21, 30]
reading = "identical"

# %% try6 misconception
# Any straight line means the same shape, even if it is not y = x.
paired_y = [12, 21, 30]
reading = "different shapes"
