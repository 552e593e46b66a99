# %% try1 misconception
# A border record must be near a core record. Being near another border record is not enough.
roles = {1: "border", 2: "border", 3: "core", 5: "border", 7: "border", 12: "noise"}

# %% try1 misconception
# One record is core. Each record counts itself, and a distance of exactly eps counts too.
roles = dict.fromkeys([1, 2, 3, 5, 7, 12], "noise")

# %% try2 misconception
# Those records need more than 100 km, so they are the ones that are not core.
core_at_100 = (needed > 100).sum()

# %% try2 misconception
# That counts everything in a cluster, and so includes the border records.
core_at_100 = (dbscan(places, 100, 8).labels >= 0).sum()

# %% try3 misconception
# That takes the largest count for each class. Purity takes the largest for each cluster.
table_purity = (20 + 13) / 60

# %% try3 misconception
# The diagonal means nothing until the clusters are named after their commonest classes.
table_purity = (5 + 4) / 60

# %% try4 misconception
# Leave the record itself out of a: its distance of 0 is not one of those averaged.
silhouette_of_5 = (4 - 2) / 4

# %% try4 misconception
# b is the mean distance to the nearest other cluster alone, not to all the other records.
silhouette_of_5 = (7.5 - 3) / 7.5

# %% try4 misconception
# b is the mean distance to a whole cluster, not the distance to its nearest member.
silhouette_of_5 = 0

# %% try4 misconception
# The sign is reversed: it is b − a, so that a well-placed record scores above zero.
silhouette_of_5 = -0.25

# %% try5 misconception
# k-means minds the total, and may leave one house far away. Which method minds the worst case?
tools = {
    "roads": "DBSCAN",
    "manuscripts": "hierarchical",
    "sirens": "k-means",
    "customers": "k-centre",
}

# %% try5 misconception
# Five million records are far too many for a distance matrix, and poems have no mean.
tools = {
    "roads": "DBSCAN",
    "manuscripts": "k-means",
    "sirens": "k-centre",
    "customers": "hierarchical",
}
