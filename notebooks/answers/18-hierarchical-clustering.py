# %% try1 misconception
# Those are single link's heights. Complete link measures between the farthest members.
heights = [2, 3, 4, 6]

# %% try1 misconception
# After the first merge, look at the whole matrix again. Another pair is now closer than 5
# is to the cluster of 0 and 2.
heights = [2, 5, 9, 15]

# %% try1 misconception
# Those are average link's heights. Complete link takes the largest distance, not the mean.
heights = [2, 4, 6, 11]

# %% try2 misconception
# That gives the lone record as much say as the other three together. Weight by size.
new_distance = 8

# %% try2 misconception
# The weights are the wrong way round: the 6 belongs to the cluster of three.
new_distance = 9

# %% try3 misconception
# That is their distance in the matrix. The tree gives the height at which their clusters merge.
seal_meets_tuna = {"single": 5, "complete": 5, "average": 5}

# %% try3 misconception
# Those are distances between the sea mammals and the fish. In two of the trees the wolf
# joins the sea mammals first, and the fish arrive higher up.
seal_meets_tuna = {"single": 3, "complete": 6, "average": 4.5}


# %% try4 misconception
# That is the number of merges undone. With none undone there is still one cluster.
def clusters_left(merge_heights, level):
    return (merge_heights > level).sum()


# %% try4 misconception
# A merge exactly at the level is kept, so only those strictly above it are undone.
def clusters_left(merge_heights, level):
    return 1 + (merge_heights >= level).sum()


# %% try4 misconception
# That is the number of merges kept. Each of them leaves one cluster fewer.
def clusters_left(merge_heights, level):
    return (merge_heights <= level).sum()


# %% try5 misconception
# `tree` is the zoo's. Build a new one from the distances between the birds.
four_sizes = np.bincount(cut(tree, k=4))

# %% try5 misconception
# Those are the labels, one for each bird. Count them with `np.bincount`.
four_sizes = cut(agglomerate(distance_matrix(birds), "average"), k=4)

# %% try6 misconception
# The memory follows the number of pairs, which grows with the square of the records.
megabytes = 16 * 25
