# %% ex1 misconception
# A border town that two clusters can reach does not unite them. Only core towns form chains.
border_towns, river_clusters = [0, 18, 42], 1

# %% ex1 misconception
# A border town must be near a core town. One that is near only a border town is noise.
border_towns, river_clusters = [0, 18, 42, 50], 2

# %% ex1 misconception
# A town exactly eps away is within reach.
border_towns, river_clusters = [0, 10], 2

# %% ex1 right
river = np.array([0, 4, 7, 10, 18, 26, 29, 31, 34, 42, 50])
on_river = dbscan(river, 8, 4)
border_towns, river_clusters = set(river[on_river.roles == "border"]), on_river.clusters

# %% ex2 misconception
# A town's distance to itself is not one of those averaged for a.
road_silhouettes = [(8 - 4) / 8, (4 - 5) / 5]

# %% ex2 misconception
# b is the mean distance to the nearest other region alone, not to all the other towns.
road_silhouettes = [(10.5 - 6) / 10.5, (10.5 - 7.5) / 10.5]

# %% ex2 misconception
# Divide by the larger of a and b, which is not always b.
road_silhouettes = [(8 - 6) / 8, (4 - 7.5) / 4]

# %% ex2 right
road_silhouettes = (0.25, -0.47)


# %% ex3 misconception
# A town's own people count towards its neighbourhood.
def market_roles(distances, people, eps, min_people):
    near = distances <= eps
    big = near @ people - people >= min_people
    return np.where(big, "core", np.where(near @ big, "border", "noise"))


# %% ex3 misconception
# Having a neighbour does not make a town border. The neighbour must be core.
def market_roles(distances, people, eps, min_people):
    near = distances <= eps
    big = near @ people >= min_people
    return np.where(big, "core", np.where(near.sum(axis=1) > 1, "border", "noise"))


# %% ex3 misconception
# A town exactly eps away is in the neighbourhood.
def market_roles(distances, people, eps, min_people):
    near = distances < eps
    big = near @ people >= min_people
    return np.where(big, "core", np.where(near @ big, "border", "noise"))


# %% ex3 misconception
# Exactly `min_people` is enough to make a town core.
def market_roles(distances, people, eps, min_people):
    near = distances <= eps
    big = near @ people > min_people
    return np.where(big, "core", np.where(near @ big, "border", "noise"))


# %% ex3 hard-coded
def market_roles(distances, people, eps, min_people):
    return ["border", "core", "border", "noise"] if people[0] == 50 else ["noise"] * 3 + ["core"]


# %% ex3 right
def market_roles(distances, people, eps, min_people):
    hubs = [i for i, row in enumerate(distances) if people[row <= eps].sum() >= min_people]
    return [
        "core" if i in hubs else "border" if any(row[h] <= eps for h in hubs) else "noise"
        for i, row in enumerate(distances)
    ]


# %% ex4 misconception
# That is only the first town's neighbourhood. Carry on from each core town that you reach.
def grow_market(distances, core, eps, start):
    return np.flatnonzero(distances[start] <= eps)


# %% ex4 misconception
# The cluster has spread through a town that is not core. Such a town joins, but leads nowhere.
def grow_market(distances, core, eps, start):
    held = distances[start] <= eps
    for _ in core:
        held = (distances[held] <= eps).any(axis=0)
    return np.flatnonzero(held)


# %% ex4 misconception
# Those are the core towns. The border towns within their reach belong to the cluster too.
def grow_market(distances, core, eps, start):
    held = (distances[start] <= eps) & core
    for _ in core:
        held = (distances[held] <= eps).any(axis=0) & core
    return np.flatnonzero(held)


# %% ex4 misconception
# The cluster stops growing too soon. Keep going until a pass adds no new town.
def grow_market(distances, core, eps, start):
    return np.flatnonzero((distances[(distances[start] <= eps) & core] <= eps).any(axis=0))


# %% ex4 hard-coded
def grow_market(distances, core, eps, start):
    return [0, 1, 2, 3] if start == 1 else [3, 4, 5]


# %% ex4 right
def grow_market(distances, core, eps, start):
    held = distances[start] <= eps
    for _ in core:
        held = (distances[held & core] <= eps).any(axis=0)
    return np.flatnonzero(held)


# %% ex5 misconception
# Noise is not a cluster, so leave the label −1 out when you count the clusters.
runs = pd.DataFrame({e: dbscan(places, e, 4).labels for e in (10, 25, 40, 60, 100)})
biggest = runs[runs >= 0].apply(lambda run: run.value_counts().max())
sweep = pd.DataFrame({"clusters": runs.nunique(), "largest": biggest, "noise": (runs < 0).sum()})

# %% ex5 misconception
# At a small eps the commonest label is −1, but noise is not a cluster.
runs = pd.DataFrame({e: dbscan(places, e, 4).labels for e in (10, 25, 40, 60, 100)})
biggest = runs.apply(lambda run: run.value_counts().max())
sweep = pd.DataFrame({"clusters": runs.max() + 1, "largest": biggest, "noise": (runs < 0).sum()})

# %% ex5 misconception
# Clusters are numbered from 0, so there is one more of them than the highest label.
runs = pd.DataFrame({e: dbscan(places, e, 4).labels for e in (10, 25, 40, 60, 100)})
biggest = runs[runs >= 0].apply(lambda run: run.value_counts().max())
sweep = pd.DataFrame({"clusters": runs.max(), "largest": biggest, "noise": (runs < 0).sum()})

# %% ex5 right
runs = pd.DataFrame({e: dbscan(places, e, 4).labels for e in (100.0, 60.0, 40.0, 25.0, 10.0)})
biggest = runs[runs >= 0].apply(lambda run: run.value_counts().max())
sweep = pd.DataFrame({"noise": (runs < 0).sum(), "clusters": runs.max() + 1, "largest": biggest})

# %% ex6 misconception
# One entry is the noise, which is scattered over the whole map and is no market.
groups = cities["population"].groupby(dbscan(places, 25, 4).labels)
markets = dict(zip(groups.idxmax(), groups.sum()))

# %% ex6 misconception
# Those are the populations of the largest places alone. Add up the whole of each cluster.
groups = cities["population"].groupby(dbscan(places, 25, 4).labels)
markets = dict(zip(groups.idxmax().drop(-1), groups.max().drop(-1)))

# %% ex6 misconception
# The entries are labelled by cluster number. Label each by its most populous place.
markets = cities["population"].groupby(dbscan(places, 25, 4).labels).sum().drop(-1)

# %% ex6 right
groups = cities["population"].groupby(dbscan(places, 25, 4).labels)
markets = {group.idxmax(): group.sum() for number, group in groups if number != -1}


# %% ex7 misconception
# The noise is still being scored as if it were one more cluster.
def audit(actual, labels):
    return pd.crosstab(actual, labels).max().sum() / len(labels), (labels != -1).mean()


# %% ex7 misconception
# That purity is a fraction of all the records. Here it should be of the clustered ones only.
def audit(actual, labels):
    kept = labels != -1
    return pd.crosstab(actual[kept], labels[kept]).max().sum() / len(labels), kept.mean()


# %% ex7 misconception
# That takes the largest count for each class. Purity takes the largest for each cluster.
def audit(actual, labels):
    kept = labels != -1
    best = pd.crosstab(actual[kept], labels[kept]).max(axis=1)
    return best.sum() / max(kept.sum(), 1), kept.mean()


# %% ex7 misconception
# When every record is noise there is nothing to divide by, and the purity should be 0.
def audit(actual, labels):
    kept = labels != -1
    return pd.crosstab(actual[kept], labels[kept]).max().sum() / kept.sum(), kept.mean()


# %% ex7 hard-coded
def audit(actual, labels):
    return (0.8, 0.625) if -1 in labels else (0.75, 1)


# %% ex7 right
def audit(actual, labels):
    from fda_helpers.methods.cluster_quality import purity

    share = np.mean(labels != -1)
    return [purity(actual, labels) / share if share else 0.0, share]


# %% ex8 misconception
# That is the confidence of the reverse rule. Divide by those who liked the antecedent.
survey = dict(support=0.15, confidence=60 / 300, lift=0.8)

# %% ex8 misconception
# Lift is worked out from fractions. Counts make it too small by the number of people.
survey = dict(support=0.15, confidence=0.6, lift=60 / (100 * 300))

# %% ex8 misconception
# Lift compares with everybody, not with those who did not like the antecedent.
survey = dict(support=0.15, confidence=0.6, lift=0.6 / (240 / 300))

# %% ex8 right
people = [{"w", "m"}] * 60 + [{"w"}] * 40 + [{"m"}] * 240 + [set()] * 60
survey = judge_rule(people, "w", "m").drop("count")

# %% ex9 misconception
# The join is right, but a candidate survives only if all four of its triples are frequent.
built = left_to_count = ["ABCD", "ABCE", "ABDE", "ACDE"]

# %% ex9 misconception
# Two triples are joined only if they differ in their last item alone.
built, left_to_count = ["ABCD", "ABCE", "ABDE", "ACDE", "BCDE"], ["ABCD", "ABDE"]

# %% ex9 misconception
# Those are the candidates that are pruned. List the ones that are left.
built, left_to_count = ["ABCD", "ABCE", "ABDE", "ACDE"], ["ABCE", "ACDE"]

# %% ex9 right
built, left_to_count = {"ACDE", "ABDE", "ABCE", "ABCD"}, ("ABDE", "ABCD")


# %% ex10 misconception
# Those rules all have one letter on the right. A consequent may have several.
def confident_rules(counts, itemset, min_confidence):
    pairs = [(itemset.replace(y, ""), y) for y in itemset]
    return [(x, y) for x, y in pairs if x and counts[itemset] / counts[x] >= min_confidence]


# %% ex10 misconception
# That divides by the consequent's count. Confidence divides by the antecedent's.
def confident_rules(counts, itemset, min_confidence):
    pairs = [(x, "".join(sorted(set(itemset) - set(x)))) for x in counts if set(x) < set(itemset)]
    return [(x, y) for x, y in pairs if counts[itemset] / counts[y] >= min_confidence]


# %% ex10 misconception
# A rule whose confidence is exactly the minimum is kept.
def confident_rules(counts, itemset, min_confidence):
    pairs = [(x, "".join(sorted(set(itemset) - set(x)))) for x in counts if set(x) < set(itemset)]
    return [(x, y) for x, y in pairs if counts[itemset] / counts[x] > min_confidence]


# %% ex10 misconception
# One of those rules has nothing on its right. Both sides need at least one letter.
def confident_rules(counts, itemset, min_confidence):
    pairs = [(x, "".join(sorted(set(itemset) - set(x)))) for x in counts if set(x) <= set(itemset)]
    return [(x, y) for x, y in pairs if counts[itemset] / counts[x] >= min_confidence]


# %% ex10 hard-coded
def confident_rules(counts, itemset, min_confidence):
    return [("A", "BC"), ("AB", "C"), ("AC", "B")] if len(itemset) == 3 else [("C", "B")]


# %% ex10 right
def confident_rules(counts, itemset, min_confidence):
    pairs = [(x, "".join(sorted(set(itemset) - set(x)))) for x in counts if set(x) < set(itemset)]
    return {(x, y) for x, y in pairs if counts[itemset] / counts[x] >= min_confidence}


# %% ex11 misconception
# Those have the greatest confidence, which favours films that everybody likes. Rank by lift.
grid = pd.crosstab(liked["userId"], liked["title"])
shared = grid.T @ grid[["Casablanca", "Fargo", "Fight Club"]]
double_bills = {film: shared[film].drop(film).idxmax() for film in shared}

# %% ex11 misconception
# Those have the greatest lift of all, but too few users liked both films.
grid = pd.crosstab(liked["userId"], liked["title"])
shared = grid.T @ grid[["Casablanca", "Fargo", "Fight Club"]]
double_bills = {film: (shared[film] / grid.sum()).drop(film).idxmax() for film in shared}

# %% ex11 misconception
# Every film goes perfectly with itself. The two sides of a rule must be different films.
double_bills = {film: film for film in ("Casablanca", "Fargo", "Fight Club")}

# %% ex11 right
grid = pd.crosstab(liked["userId"], liked["title"])
shared = grid.T @ grid[["Casablanca", "Fargo", "Fight Club"]]
double_bills = pd.Series(
    {film: (shared[film] / grid.sum())[shared[film] >= 50].drop(film).idxmax() for film in shared}
)

# %% ex12 misconception
# The full data include the users on whom the pairs were picked, and so share their luck.
retested = [judge_rule(likes, x, y)["lift"] for x, y in picks]

# %% ex12 misconception
# Those are the very users on whom the pairs were picked. A fair test uses the others.
retested = [judge_rule(searched, x, y)["lift"] for x, y in picks]

# %% ex12 misconception
# The users searched are every other one, so the second half of the list holds many of them.
retested = [judge_rule(likes.iloc[len(searched) :], x, y)["lift"] for x, y in picks]

# %% ex12 right
retested = np.round([judge_rule(likes.iloc[1::2], y, x)["lift"] for x, y in picks], 2)

# %% ex13 misconception
# The silhouette favours compact clusters, and can prefer a wrong split of long or curved ones.
true_claims = list("abce")

# %% ex13 misconception
# Confidence has a direction, but lift is the same both ways.
true_claims = list("abde")

# %% ex13 misconception
# Lift measures association. It cannot show that one thing causes another.
true_claims = list("abef")

# %% ex13 misconception
# DBSCAN has one standard of crowding for the whole map, which is its main weakness.
true_claims = list("ae")

# %% ex13 right
true_claims = ("E", "A", "B")
