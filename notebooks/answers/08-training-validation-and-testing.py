# %% try1 misconception
# An error is predicted minus actual, so a model that predicts too little has a negative
# ME.
mean_error, mean_absolute, mean_percentage = 2.5, 3, 9.625

# %% try1 misconception
# You divided the total error by the total actual value. Take each record's own
# percentage, and then average.
mean_error, mean_absolute, mean_percentage = -2.5, 3, 10

# %% try2 misconception
# That uses all the cars, test set included. Compare models on the training cars only.
weight_rmse = cross_validate(Polynomial(2), cars[["weight"]], cars["mpg"], rmse)[
    "validation"
].mean()

# %% try2 misconception
# That is the error on the cars that the curve was fitted to. Score it on held-out folds.
weight_rmse = rmse(y, Polynomial(2).fit(train["weight"], y).predict(train["weight"]))

# %% try3 misconception
# That counts empty folds. Count the seeds that have at least one.
unlucky = sum((rare.groupby(folds(cars, k=5, seed=s)).sum() == 0).sum() for s in range(200))

# %% try3 misconception
# That counts the seeds for which every fold has a rare car. Count the others.
unlucky = sum(rare.groupby(folds(cars, k=5, seed=s)).sum().min() > 0 for s in range(200))

# %% try4 misconception
# There is one more. A mean of the whole table has learnt from the test records.
leaks = ["c"]

# %% try4 misconception
# There is one more. Which predictor is not known a day ahead?
leaks = ["a"]

# %% try4 misconception
# Measuring new records with the training records' scale is just what you should do.
leaks = ["a", "c", "d"]
