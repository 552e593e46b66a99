# %% try1 misconception
# That counts the lessons and assignments, but each assignment takes three hours, not one.
hours = 22 + 11

# %% try1 misconception
# Only the assignments take three hours. A lesson takes one.
hours = (22 + 11) * 3


# %% try2 misconception
# That is how many values are in the range. The mean of the mask gives the fraction.
def fraction_between(values, low, high):
    return ((values >= low) & (values <= high)).sum()


# %% try2 misconception
# Values equal to either end count as inside, so compare with `>=` and `<=`.
def fraction_between(values, low, high):
    return ((values > low) & (values < high)).mean()


# %% try2 misconception
# Every value passes at least one of the two tests. Use `&` to ask for both.
def fraction_between(values, low, high):
    return ((values >= low) | (values <= high)).mean()


# %% try2 misconception
# Python's `and`, and `low <= values <= high`, do not work on whole arrays. Put each
# comparison in round brackets and join them with `&`.
def fraction_between(values, low, high):
    return (values >= low and values <= high).mean()


# %% try3 misconception
# Those are the yearly means. For the highest value in each group, use `.max()`.
best_by_year = cars.groupby("year")["mpg"].mean()

# %% try3 misconception
# Double square brackets give a table with one column. Single ones give a Series.
best_by_year = cars.groupby("year")[["mpg"]].max()

# %% try4 misconception
# The axes are swapped: `scatter` takes the x values first.
fig, my_ax = plt.subplots()
my_ax.scatter(cars["acceleration"], cars["horsepower"])
my_ax.set(xlabel="Power", ylabel="Time")

# %% try4 wrong
fig, my_ax = plt.subplots()
my_ax.scatter(cars["horsepower"], cars["acceleration"])

# %% try4 right
my_ax = cars.plot.scatter("horsepower", "acceleration")
