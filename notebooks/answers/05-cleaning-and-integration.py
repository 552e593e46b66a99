# %% try1 misconception
# You measured from the median. Each fence is measured from its own quartile.
fences = (4, 28)

# %% try1 misconception
# That is one interquartile range beyond each quartile. The fences stand one and a half
# beyond.
fences = (6, 30)


# %% try2 misconception
# That deletes the outliers. Clipping keeps every record and moves the value to the nearer
# limit.
def clip(values, low, high):
    return [v for v in values if low <= v <= high]


# %% try2 misconception
# Only one end is clipped. Values below the lower limit must move too.
def clip(values, low, high):
    return [min(v, high) for v in values]


# %% try3 misconception
# The Fahrenheit readings were blanked along with the rest. Repair them before you apply
# the limits.
celsius = [36.6, None, None, 39.5, None, None]

# %% try3 misconception
# Those outliers were clipped, which invents two desperately ill patients. Mark them as
# missing.
celsius = [36.6, 37, 30, 39.5, 43, 40]

# %% try3 misconception
# Those outliers were deleted. Keep each record, with a gap in place of its value.
celsius = [36.6, 37, 39.5, 40]

# %% try4 misconception
# That counts only the shortest spelling. Two longer ones name the same maker.
douglas = 120

# %% try4 misconception
# That includes the one aircraft made by plain DOUGLAS, the earlier company.
douglas = 238

# %% try5 misconception
# That is the median of all the penguins. Each gap should get the median of its own
# species.
penguins = load("penguins")
mass = penguins["body_mass_g"].fillna(penguins["body_mass_g"].median())

# %% try5 misconception
# Every penguin now has its species' median. Keep the measured masses, and fill only the
# gaps.
penguins = load("penguins")
mass = penguins.groupby("species")["body_mass_g"].transform("median")

# %% try6 misconception
# The day adds nothing, since `time_hour` includes it. Each hour still has a reading from
# every airport.
key = ["day", "time_hour"]

# %% try6 misconception
# That pairs each flight with all of that day's readings at its airport. The key needs the
# hour too.
key = ["origin", "day"]
