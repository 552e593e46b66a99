# %% ex1 misconception
# One record is equally near both centres, and a tie goes to the lower-numbered centre.
moved_centres = [[0, 1], [21 / 5, 23 / 5]]

# %% ex1 misconception
# Those clusters come from Manhattan distance. k-means assigns by Euclidean distance.
moved_centres = [[1, 3], [6, 5]]

# %% ex1 misconception
# The clusters are right, but those are their medians. k-means moves centres to the means.
moved_centres = [[1.5, 1.5], [5, 5.5]]

# %% ex1 right
moved_centres = np.array(
    [np.mean([(0, 1), (3, 2)], axis=0), np.mean([(0, 6), (4, 5), (6, 3), (8, 7)], axis=0)]
)

# %% ex2 misconception
# In BSS, each centre's squared distance is multiplied by the size of its cluster.
committee_wss, committee_bss = 18, 8 + 18

# %% ex2 misconception
# The overall mean is that of all the records, not the midpoint of the two centres.
committee_wss, committee_bss = 18, 5 * 12.5

# %% ex2 misconception
# That is the squared distance between the centres. BSS measures each from the overall mean.
committee_wss, committee_bss = 18, 50

# %% ex2 right
committee_wss, committee_bss, _ = sums_of_squares(
    [(1, 1), (3, 1), (2, 4), (5, 6), (9, 8)], list("aaabb")
)

# %% ex3 misconception
# Single link takes the smallest distance between two clusters, and complete link the largest.
single_heights, complete_heights = [3, 5, 10, 14], [3, 4, 5, 6]
average_heights = [3, 5, 7.5, 10.75]

# %% ex3 misconception
# After each merge, search the whole new matrix. The next merge need not involve the newest
# cluster, and different linkages can merge in different orders.
single_heights, complete_heights = [3, 4, 5, 6], [3, 7, 11, 14]
average_heights = [3, 5.5, 8, 10.75]

# %% ex3 misconception
# Average link is the mean over every pair, not halfway between single and complete link.
single_heights, complete_heights = [3, 4, 5, 6], [3, 5, 10, 14]
average_heights = [3, 4.5, 7.5, 10]

# %% ex3 right
from scipy.cluster import hierarchy

single_heights, complete_heights, average_heights = (
    hierarchy.linkage([3, 4, 8, 13, 7, 11, 14, 5, 10, 6], method)[:, 2]
    for method in ("single", "complete", "average")
)


# %% ex4 misconception
# The k-means objective adds up squared distances, not plain ones.
def objectives(points, centres):
    e, m = (distance_matrix(points, d, to=centres).min(axis=1) for d in ("euclidean", "manhattan"))
    return {"k-means": e.sum(), "k-medians": m.sum(), "k-centre": e.max()}


# %% ex4 misconception
# The k-centre objective is a plain distance, not a squared one.
def objectives(points, centres):
    e, m = (distance_matrix(points, d, to=centres).min(axis=1) for d in ("euclidean", "manhattan"))
    return {"k-means": (e**2).sum(), "k-medians": m.sum(), "k-centre": e.max() ** 2}


# %% ex4 misconception
# A point's nearest centre by Manhattan distance need not be its nearest by Euclidean distance.
def objectives(points, centres):
    gaps = points - centres[distance_matrix(points, to=centres).idxmin(axis=1)]
    e = np.linalg.norm(gaps, axis=1)
    return {"k-means": (e**2).sum(), "k-medians": np.abs(gaps).sum(), "k-centre": e.max()}


# %% ex4 misconception
# That finds the nearest point to each centre. Find the nearest centre to each point.
def objectives(points, centres):
    e, m = (distance_matrix(points, d, to=centres).min() for d in ("euclidean", "manhattan"))
    return {"k-means": (e**2).sum(), "k-medians": m.sum(), "k-centre": e.max()}


# %% ex4 hard-coded
def objectives(points, centres):
    return {"k-means": 30, "k-medians": 10, "k-centre": 5}


# %% ex4 right
def objectives(points, centres):
    squares = [min(((p - c) ** 2).sum() for c in centres) for p in points]
    walks = [min(np.abs(p - c).sum() for c in centres) for p in points]
    return pd.Series(
        {"k-centre": max(squares) ** 0.5, "k-means": sum(squares), "k-medians": sum(walks)}
    )


# %% ex5 misconception
# That is the WSS after the merge. The rise is that minus what the two clusters had before.
def merge_cost(one, other):
    both = np.vstack([one, other])
    return len(both) * both.var(axis=0).sum()


# %% ex5 misconception
# That is the squared distance between the means. The rise also depends on the clusters' sizes.
def merge_cost(one, other):
    return ((one.mean(axis=0) - other.mean(axis=0)) ** 2).sum()


# %% ex5 misconception
# `.mean()` with no axis averages all the attributes together. A centre has one mean for each.
def merge_cost(one, other):
    both = np.vstack([one, other])
    return both.size * both.var() - one.size * one.var() - other.size * other.var()


# %% ex5 hard-coded
def merge_cost(one, other):
    return 24 if one.shape[1] == 1 else 25


# %% ex5 right
def merge_cost(one, other):
    gap = one.mean(axis=0) - other.mean(axis=0)
    return len(one) * len(other) / (len(one) + len(other)) * (gap @ gap)


# %% ex6 misconception
# That picks whoever is farthest from the latest delegate. Use each member's distance to the
# nearest of all the delegates so far.
def delegation(distances, k, first):
    team = [first]
    while len(team) < k:
        team.append(
            max(
                (i for i in range(len(distances)) if i not in team),
                key=lambda i: distances[team[-1], i],
            )
        )
    return team


# %% ex6 misconception
# Farthest-first goes by the distance to the nearest delegate, not the total to all of them.
def delegation(distances, k, first):
    team = [first]
    while len(team) < k:
        team.append(
            max(
                (i for i in range(len(distances)) if i not in team),
                key=lambda i: distances[team, i].sum(),
            )
        )
    return team


# %% ex6 misconception
# When several members are equally far, the one at the lowest position is picked.
def delegation(distances, k, first):
    team = [first]
    while len(team) < k:
        team.append(max((distances[team, i].min(), i) for i in range(len(distances)))[1])
    return team


# %% ex6 misconception
# Measuring from the latest delegate alone leads back to an earlier one. Use each member's
# distance to the nearest of all the delegates so far.
def delegation(distances, k, first):
    team = [first]
    while len(team) < k:
        team.append(distances[team[-1]].argmax())
    return team


# %% ex6 hard-coded
def delegation(distances, k, first):
    return [1, 0] if k == 2 else [0, 4, 2]


# %% ex6 right
def delegation(distances, k, first):
    team, gaps = [first], distances[first]
    while len(team) < k:
        team.append(np.argmax(gaps))
        gaps = np.minimum(gaps, distances[team[-1]])
    return np.array(team)


# %% ex7 misconception
# That is WSS / TSS, the share left unexplained. BSS is what remains of the TSS.
costs = pd.Series({k: kmeans(ballots, k).squared_cost for k in range(1, 7)})
elbow_ax = (costs / costs[1]).plot(ax=plt.subplots()[1], xlabel="clusters", ylabel="share")

# %% ex7 misconception
# The line starts at 0 on the x axis. Give `plot` the values of k as well as the shares.
costs = np.array([kmeans(ballots, k).squared_cost for k in range(1, 7)])
elbow_ax = pd.Series(1 - costs / costs[0]).plot(
    ax=plt.subplots()[1], xlabel="clusters", ylabel="share"
)

# %% ex7 misconception
# That is the WSS itself. Turn it into the share explained, which runs from 0 to 1.
costs = pd.Series({k: kmeans(ballots, k).squared_cost for k in range(1, 7)})
elbow_ax = costs.plot(ax=plt.subplots()[1], xlabel="clusters", ylabel="WSS")

# %% ex7 right
splits = pd.DataFrame(
    {k: sums_of_squares(ballots, kmeans(ballots, k, seed=1).labels) for k in range(1, 7)}
).T
elbow_ax = (splits["BSS"] / splits["TSS"]).plot(
    ax=plt.subplots()[1], xlabel="Clusters, k", ylabel="Explained"
)

# %% ex8 misconception
# Those are the widest gaps in one direction only. Take the absolute difference.
dividing = list(ballots.groupby(bloc).mean().diff().iloc[1].nlargest(3).index)

# %% ex8 misconception
# Those are the widest gaps in one direction only. Take the absolute difference.
dividing = list(ballots.groupby(bloc).mean().diff().iloc[1].nsmallest(3).index)

# %% ex8 misconception
# Those votes divide the parties. The question is about the clusters in `bloc`.
dividing = list(ballots.groupby(party).mean().diff().iloc[1].abs().nlargest(3).index)

# %% ex8 right
dividing = kmeans(ballots, 2).centres.std().sort_values(ascending=False).index[:3]

# %% ex9 misconception
# Those are fractions of each bloc. Divide by the size of the party.
crossing = {"democrat": 44 / 204, "republican": 8 / 231}

# %% ex9 misconception
# Those are fractions of the whole House. Divide by the size of the party.
crossing = pd.crosstab(party, bloc).min(axis=1) / len(party)

# %% ex9 misconception
# Cluster numbers mean nothing, and the two parties have different home blocs.
crossing = pd.Series(bloc).groupby(party).mean()

# %% ex9 right
crossing = {
    p: round(min(bloc[party == p].mean(), 1 - bloc[party == p].mean()), 3)
    for p in ("republican", "democrat")
}

# %% ex10 misconception
# Those come from Euclidean distance, which is the default. Ask for Manhattan.
minority = {
    rule: min(np.bincount(cut(agglomerate(distance_matrix(ballots), rule), k=2)))
    for rule in ("single", "complete", "average")
}

# %% ex10 misconception
# Those are the sizes of cluster 1, which is not always the smaller cluster.
minority = {
    rule: cut(agglomerate(distance_matrix(ballots, "manhattan"), rule), k=2).sum()
    for rule in ("single", "complete", "average")
}

# %% ex10 misconception
# Those are the sizes of the larger clusters.
minority = {"single": 434, "complete": 230, "average": 220}

# %% ex10 right
walks = distance_matrix(ballots, "manhattan")
cuts = pd.DataFrame(
    {rule: cut(agglomerate(walks, rule), k=2) for rule in ("average", "complete", "single")}
)
minority = np.minimum(cuts.sum(), len(cuts) - cuts.sum())

# %% ex11 misconception
# That splits each party by the blocs of the whole House. Run k-means on the party alone.
parts = pd.DataFrame(
    {p: sums_of_squares(ballots[party == p], bloc[party == p]) for p in ("democrat", "republican")}
).T
wings = pd.DataFrame(
    {"spread": parts["TSS"] / [267, 168], "explained": parts["BSS"] / parts["TSS"]}
)

# %% ex11 misconception
# A larger party has a larger TSS just by being larger. Divide by its number of members.
parts = pd.DataFrame(
    {p: sums_of_squares(g, kmeans(g, 2).labels) for p, g in ballots.groupby(party)}
).T
wings = pd.DataFrame({"spread": parts["TSS"], "explained": parts["BSS"] / parts["TSS"]})

# %% ex11 misconception
# That is WSS / TSS, the share that the two clusters leave unexplained.
parts = pd.DataFrame(
    {p: sums_of_squares(g, kmeans(g, 2).labels) for p, g in ballots.groupby(party)}
).T
wings = pd.DataFrame(
    {"spread": parts["TSS"] / [267, 168], "explained": parts["WSS"] / parts["TSS"]}
)

# %% ex11 misconception
# The parties are in the columns, and belong in the rows. Turn the table round with .T.
parts = {p: sums_of_squares(g, kmeans(g, 2).labels) for p, g in ballots.groupby(party)}
wings = pd.DataFrame(
    {
        p: {"spread": s["TSS"] / (party == p).sum(), "explained": s["BSS"] / s["TSS"]}
        for p, s in parts.items()
    }
)

# %% ex11 right
wings = pd.DataFrame(index=["republican", "democrat"], columns=["explained", "spread"], dtype=float)
for p in wings.index:
    own = ballots[party == p]
    whole, halves = (kmeans(own, k).squared_cost for k in (1, 2))
    wings.loc[p] = [round(1 - halves / whole, 3), round(whole / len(own), 3)]


# %% ex12 misconception
# The centres still go back to the start in every round. Set them once, before the loop.
def run_kmeans(points, start, rounds):
    near = distance_matrix(points, to=start).to_numpy().argmin(axis=1)
    return [points[near == j].mean(axis=0) if j in near else c for j, c in enumerate(start)]


# %% ex12 misconception
# A centre with no points has no mean. It should stay where it was.
def run_kmeans(points, start, rounds):
    for _ in range(rounds):
        near = distance_matrix(points, to=start).to_numpy().argmin(axis=1)
        start = np.array([points[near == j].mean(axis=0) for j in range(len(start))])
    return start


# %% ex12 misconception
# A copy of an array of whole numbers can hold only whole numbers, so the means lose their
# fractions. Copy it with `.astype(float)`.
def run_kmeans(points, start, rounds):
    now = start.copy()
    for _ in range(rounds):
        near = distance_matrix(points, to=now).to_numpy().argmin(axis=1)
        for j in set(near):
            now[j] = points[near == j].mean(axis=0)
    return now


# %% ex12 misconception
# A centre with no points stays where it has got to. It does not go back to its start.
def run_kmeans(points, start, rounds):
    now = start
    for _ in range(rounds):
        near = distance_matrix(points, to=now).to_numpy().argmin(axis=1)
        now = [points[near == j].mean(axis=0) if j in near else c for j, c in enumerate(start)]
    return now


# %% ex12 hard-coded
def run_kmeans(points, start, rounds):
    return [[1], [29 / 3]] if rounds == 2 else [[6.2], [99]]


# %% ex12 right
def run_kmeans(points, start, rounds):
    if rounds == 0:
        return start
    near = np.array([np.argmin([np.sum((p - c) ** 2) for c in start]) for p in points])
    means = [points[near == j].mean(axis=0) if j in near else c for j, c in enumerate(start)]
    return run_kmeans(points, means, rounds - 1)


# %% ex13 misconception
# k-means stops at a local minimum. Another start may reach a lower WSS.
sound_claims = list("abcf")

# %% ex13 misconception
# Either half of a merge can be drawn first, so neighbouring leaves may be far apart. Likeness
# is shown by the height at which two records join.
sound_claims = list("bcdf")

# %% ex13 misconception
# NP-hardness is about finding the very best. Farthest-first is proved to be within a factor of 2.
sound_claims = list("bcef")

# %% ex13 misconception
# There is a distance for every pair of records, so memory grows with the square of their number.
sound_claims = list("bc")

# %% ex13 right
sound_claims = {"F", "C", "B"}
