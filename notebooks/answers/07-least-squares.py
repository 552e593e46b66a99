# %% try1 misconception
# That is the sum for a guess of exactly the mean. Any other guess adds a penalty.
total = 90

# %% try1 misconception
# That is the mean of the squared misses. The question asks for their sum.
total = 13

# %% try1 misconception
# Every one of the records pays the penalty, so multiply it by n.
total = 94

# %% try2 misconception
# You divided by the variance of the marks. Divide by the variance of the predictor.
slope = 16 / 26
intercept = 7 - slope * 3

# %% try2 misconception
# That slope joins the first point to the last. Least squares listens to every point.
slope, intercept = 1.5, 2.5

# %% try2 misconception
# The slope is right. The intercept is the mean of y *minus* the slope times the mean of
# x.
slope, intercept = 1.6, 11.8

# %% try3 misconception
# That is the mean squared residual. The RSS is n times as much.
rss, r2 = 16, 0.36

# %% try3 misconception
# RSS / TSS is the share that remains. R² is the share that the line removes.
rss, r2 = 320, 0.64

# %% try3 misconception
# That is the correlation r. Square it.
rss, r2 = 320, 0.6

# %% try4 misconception
# Your signs are reversed. A residual is the actual value minus the predicted one.
by_year = (fuel.predict(weight) - gallons).groupby(cars["year"]).mean()

# %% try4 misconception
# Those are the residuals of the `economy` line. Use the line that predicts gallons.
by_year = (cars["mpg"] - economy.predict(weight)).groupby(cars["year"]).mean()

# %% try5 misconception
# That is the reciprocal of the first slope. Fit the new line, and see whether it agrees.
reverse_slope = 1 / economy.slope_

# %% try5 misconception
# That slope is in pounds. Use `weight`, which is in thousands of pounds.
reverse_slope = Line().fit(cars["mpg"], cars["weight"]).slope_
