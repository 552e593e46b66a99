# %% try1 misconception
# The second value is a median. k-means moves each centre to its cluster's mean.
new_centres = [1.5, 8]

# %% try1 misconception
# The clusters need not be the same size. Is 6 nearer to 2 or to 7?
new_centres = [3, 10]

# %% try1 misconception
# The old centre is not an extra member of its cluster: average the records alone.
new_centres = [5 / 3, 43 / 5]

# %% try2 misconception
# In BSS each cluster's squared distance counts once for every record in the cluster.
split = {"WSS": 10, "BSS": 16 + 36}

# %% try2 misconception
# Those are plain distances. Both sums use their squares.
split = {"WSS": 6, "BSS": 24}

# %% try2 misconception
# The overall mean is that of all five values, not the midpoint of the two centres.
split = {"WSS": 10, "BSS": 125}


# %% try3 misconception
# That is a position in the list. The first entry is for k = 1, not k = 0.
def fewest_clusters(wss_by_k, wanted):
    return int(np.argmax(1 - np.array(wss_by_k) / wss_by_k[0] >= wanted))


# %% try3 misconception
# WSS / TSS is the share left unexplained. The share explained is 1 minus that.
def fewest_clusters(wss_by_k, wanted):
    return 1 + int(np.argmax(np.array(wss_by_k) / wss_by_k[0] >= wanted))


# %% try3 misconception
# A share exactly equal to `wanted` is enough, so compare with `>=`.
def fewest_clusters(wss_by_k, wanted):
    return 1 + int(np.argmax(1 - np.array(wss_by_k) / wss_by_k[0] > wanted))


# %% try4 misconception
# The chances follow the squared distances, not the distances.
chance_of_3 = 3 / 4

# %% try4 misconception
# That would be a plain random start. k-means++ favours records far from every centre.
chance_of_3 = 1 / 2

# %% try4 misconception
# Always taking the farthest record is farthest-first. k-means++ leaves the others a chance.
chance_of_3 = 1

# %% try5 misconception
# The village at 0 is far from the latest centre but close to the first. Measure each
# village from its nearest centre.
depots = [4, 22, 0]
radius = 9

# %% try5 misconception
# The centres are right. The radius is the largest single distance, not the total.
depots = [4, 22, 13]
radius = 10

# %% try5 misconception
# The centres are right. Measure the radius after the third has been added.
depots = [4, 22, 13]
radius = 9

# %% try6 misconception
# The best cannot be worse than a radius that somebody has already achieved.
best_radius = [30, 60]

# %% try6 misconception
# The factor of 2 is proved for farthest-first's radius, not for your colleague's.
best_radius = [22.5, 45]
