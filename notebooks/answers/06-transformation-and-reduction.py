# %% try1 misconception
# The new record must not change the scale, so its min-max value may be more than 1.
min_max, z = 1, 2.5

# %% try1 misconception
# Your deviation divides by n. Z-scores here use the sample deviation, which divides by n
# − 1.
min_max, z = 1.75, 25 / np.std([10, 20, 30])

# %% try1 misconception
# Divide by the range, maximum less minimum, and not by the maximum.
min_max, z = 35 / 30, 2.5

# %% try2 misconception
# Those do not add up to the sample's size. A spare place goes to the group with the
# largest remainder.
places = [5, 4, 2]

# %% try2 misconception
# Those are equal numbers. Each group's places should be in proportion to its size.
places = [4, 4, 4]

# %% try2 misconception
# Spare places go to the largest remainders, not to the largest groups.
places = [6, 4, 2]

# %% try3 misconception
# The eigenvalue is the factor by which the vector grew, and not an entry of the product.
product, eigenvalue = [12, 6], 12

# %% try3 misconception
# You used only the diagonal. Each entry of the product is a whole row dotted with the
# vector.
product, eigenvalue = [10, 2], 5

# %% try4 misconception
# That many components fall just short. Counting from 1, you need the first that reaches
# the target.
needed = 28

# %% try4 misconception
# That is the figure for z-scored pixels. They share a unit already, so use them as they
# are.
needed = 40

# %% try5 misconception
# Ten components would still need the answers to all 60 questions.
approach = {"survey": "extract", "map": "extract", "doctor": "select"}

# %% try5 misconception
# No two of the original attributes can keep more variance than the first two components
# do.
approach = {"survey": "select", "map": "select", "doctor": "select"}

# %% try5 misconception
# A component is a blend of every test, and not one that a doctor can order.
approach = {"survey": "select", "map": "extract", "doctor": "extract"}
