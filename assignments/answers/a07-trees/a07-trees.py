# %% ex1 misconception
# The parent is not an even mix, so its entropy is less than 1 bit.
deep_weighted, deep_gain = 0.7145, 1 - 0.7145

# %% ex1 misconception
# The branches differ in size. Weight each entropy by its branch's share of the birds.
deep_weighted, deep_gain = (0.6500 + 0.8113) / 2, 0.9710 - (0.6500 + 0.8113) / 2

# %% ex1 misconception
# Those are in natural logarithms. Bits need base 2.
deep_weighted, deep_gain = 0.71452 * np.log(2), 0.25643 * np.log(2)

# %% ex1 misconception
# The two are swapped. The gain is how far the weighted entropy falls below the parent's.
deep_weighted, deep_gain = 0.2564, 0.7145

# %% ex1 right
deep_weighted, deep_gain = 0.715, 0.971 - 0.715

# %% ex2 misconception
# That is the information gain. The ratio divides it by the split entropy.
flipper_ratio, flipper_gini_gain = 0.3345, 0.1867

# %% ex2 misconception
# The split entropy comes from the sizes of the branches, not from the parent's classes.
flipper_ratio, flipper_gini_gain = 0.3345 / 0.97095, 0.1867

# %% ex2 misconception
# That is the branches' weighted Gini. The gain is how far it falls below the parent's.
flipper_ratio, flipper_gini_gain = 0.2252, 0.2933

# %% ex2 right
from fda_helpers.methods.impurity import entropy, gain

by_flipper = [[4, 1], [2, 1], [0, 2]]
flipper_ratio = gain(by_flipper) / entropy([5, 3, 2])
flipper_gini_gain = gain(by_flipper, "gini")

# %% ex3 misconception
# A threshold lies midway between two neighbouring values, not on one of them.
depth_cuts = [17, 19, 20]

# %% ex3 misconception
# One branch is still mixed. A numeric attribute can be asked about again.
depth_cuts = [17.5]

# %% ex3 misconception
# Look again at the second split. Weighted by size, a larger pure branch gains more.
depth_cuts = [17.5, 21, 19.5]

# %% ex3 right
seven = DecisionTree().fit([19, 14, 22, 17, 20, 15, 18], list("MFMFFFM"))
depth_cuts = np.array([node.split.threshold for node in seven.nodes_ if node.split])

# %% ex4 misconception
# SSD is already a total over the birds, so add the two sides without weighting them.
mass_cut, mass_ssd, mass_at_230 = 204, 0.6 * 0.18 + 0.4 * 0.32, 5

# %% ex4 misconception
# That is the fall in SSD. The question asks how much is left after the split.
mass_cut, mass_ssd, mass_at_230 = 204, 3.2 - 0.5, 5

# %% ex4 misconception
# A leaf predicts the mean of all its birds, not the mass of the nearest one.
mass_cut, mass_ssd, mass_at_230 = 204, 0.5, 5.4

# %% ex4 misconception
# A threshold lies midway between two neighbouring values, not on one of them.
mass_cut, mass_ssd, mass_at_230 = 198, 0.5, 5

# %% ex4 right
stump = DecisionTree("ssd", max_depth=1).fit([184, 190, 198, 210, 222], [3.2, 3.8, 3.5, 4.6, 5.4])
mass_cut = stump.nodes_[0].split.threshold
mass_ssd = stump.candidates()["SSD after"].min()
mass_at_230 = stump.predict([230])[0]


# %% ex5 misconception
# Weight each side's impurity by its share of the records, or a tiny pure side looks too
# good.
def best_threshold(values, labels):
    x, y, u = np.array(values), pd.Series(labels), np.unique(values)

    def score(t):
        return round(
            sum(1 - (s.value_counts(normalize=True) ** 2).sum() for _, s in y.groupby(x > t)), 9
        )

    return min((u[1:] + u[:-1]) / 2, key=score, default=None)


# %% ex5 misconception
# When thresholds tie, keep the lowest: replace your best only for a strictly better score.
def best_threshold(values, labels):
    x, y, u = np.array(values), pd.Series(labels), np.unique(values)[::-1]

    def score(t):
        return round(
            sum(len(s) - (s.value_counts() ** 2).sum() / len(s) for _, s in y.groupby(x > t)), 9
        )

    return min((u[1:] + u[:-1]) / 2, key=score, default=None)


# %% ex5 misconception
# That is one of the values. A threshold lies midway between two neighbouring values.
def best_threshold(values, labels):
    x, y = np.array(values), pd.Series(labels)

    def score(t):
        return round(
            sum(len(s) - (s.value_counts() ** 2).sum() / len(s) for _, s in y.groupby(x > t)), 9
        )

    return min(np.unique(values)[:-1], key=score, default=None)


# %% ex5 wrong
def best_threshold(values, labels):
    root = DecisionTree("gini").fit(values, labels).nodes_[0]
    return root.split and root.split.threshold


# %% ex5 hard-coded
def best_threshold(values, labels):
    return 16.5 if values[0] == 18 else {7: 2.5, 6: 3.5}.get(len(values), 1.5)


# %% ex5 right
from fda_helpers.methods.impurity import gain


def best_threshold(values, labels):
    ordered, kinds = sorted(set(values)), [*set(labels), "a spare column"]

    def score(t):
        pairs = [(v > t, k) for v, k in zip(values, labels)]
        return round(
            gain([[pairs.count((side, k)) for k in kinds] for side in (False, True)], "gini"), 10
        )

    return max([(a + b) / 2 for a, b in zip(ordered, ordered[1:])], key=score, default=None)


# %% ex6 misconception
# A value that is exactly on the threshold goes down the "below" branch.
def read_card(node, bird):
    value = bird.get(node.get("attribute"))
    if value is not None and "threshold" in node:
        return read_card(node["below" if value < node["threshold"] else "above"], bird)
    child = node.get("branches", {}).get(value)
    return read_card(child, bird) if child else node["label"]


# %% ex6 misconception
# A bird that gets stuck takes the label of the node where it stopped, not the root's.
def read_card(node, bird):
    root = node
    while "attribute" in node:
        value = bird.get(node["attribute"])
        if value is None or value not in node.get("branches", [value]):
            return root["label"]
        if "threshold" in node:
            node = node["above" if value > node["threshold"] else "below"]
        else:
            node = node["branches"][value]
    return node["label"]


# %% ex6 misconception
# A measurement of 0 is still a measurement. Test whether the attribute is in the
# dictionary.
def read_card(node, bird):
    value = bird.get(node.get("attribute"))
    if value and "threshold" in node:
        return read_card(node["above" if value > node["threshold"] else "below"], bird)
    child = node.get("branches", {}).get(value)
    return read_card(child, bird) if child else node["label"]


# %% ex6 hard-coded
def read_card(node, bird):
    return "female" if bird.get("depth") in (15, 30) else "male"


# %% ex6 right
def read_card(node, bird):
    while True:
        try:
            value = bird[node["attribute"]]
            if "branches" in node:
                node = node["branches"][value]
            else:
                node = node["above"] if value > node["threshold"] else node["below"]
        except KeyError:
            return node["label"]


# %% ex7 misconception
# You compare only the whole tree with the bare root. Each branch can be pruned on its own.
def lowest_cost(node, price):
    def unpruned(part):
        return sum(map(unpruned, part[1])) if part[1] else part[0] + price

    return min(node[0] + price, unpruned(node))


# %% ex7 misconception
# That stops at the first split that does not pay for itself. A weak split can lead to
# strong ones, so prune the children before you judge the parent.
def lowest_cost(node, price):
    if not node[1] or node[0] + price <= sum(child[0] + price for child in node[1]):
        return node[0] + price
    return sum(lowest_cost(child, price) for child in node[1])


# %% ex7 misconception
# A node that is pruned becomes a leaf, and that leaf must be paid for too.
def lowest_cost(node, price):
    if not node[1]:
        return node[0] + price
    return min(node[0], sum(lowest_cost(child, price) for child in node[1]))


# %% ex7 misconception
# The leaves that the tree already has must be paid for too.
def lowest_cost(node, price):
    if not node[1]:
        return node[0]
    return min(node[0] + price, sum(lowest_cost(child, price) for child in node[1]))


# %% ex7 hard-coded
def lowest_cost(node, price):
    return {1: 4, 4.5: 14}.get(price, 30)


# %% ex7 right
from itertools import product


def lowest_cost(node, price):
    def every_cost(part):
        kept = [sum(mix) for mix in product(*map(every_cost, part[1]))] if part[1] else []
        return [part[0] + price, *kept]

    return min(every_cost(node))


# %% ex8 misconception
# Those distances are in raw units, so the column with the largest numbers decides. Use
# z-scores.
def estimate_mass(known, masses, bird, k):
    d = np.linalg.norm(known - bird, axis=1) + 1e-12
    near = d.argsort()[:k]
    return np.average(masses[near], weights=d[near] ** -2)


# %% ex8 misconception
# That weights by 1 / distance. This exercise asks for 1 / distance squared.
def estimate_mass(known, masses, bird, k):
    d = np.linalg.norm((known - bird) / known.std(axis=0), axis=1) + 1e-12
    near = d.argsort()[:k]
    return np.average(masses[near], weights=1 / d[near])


# %% ex8 misconception
# Several birds may match exactly. Take the mean of all that do, not just the first.
def estimate_mass(known, masses, bird, k):
    d = np.linalg.norm((known - bird) / known.std(axis=0), axis=1)
    near = d.argsort(kind="stable")[:k]
    return masses[near[0]] if d.min() == 0 else np.average(masses[near], weights=d[near] ** -2)


# %% ex8 hard-coded
def estimate_mass(known, masses, bird, k):
    return 32 if len(bird) == 1 else 13000 / 3


# %% ex8 right
def estimate_mass(known, masses, bird, k):
    near = NeighbourRegressor(k, scale=ZScore()).fit(known, masses).explain([bird])
    exact = near["outcome"][near["distance"] == 0]
    if len(exact):
        return exact.mean()
    return (near["outcome"] / near["distance"] ** 2).sum() / (near["distance"] ** -2).sum()


# %% ex9 misconception
# Those are entropy trees, which is the default. Ask for Gini.
asked = train[["species", *SIZES]], train["sex"], accuracy
depth_scores = {
    d: cross_validate(DecisionTree(max_depth=d), *asked, stratify=True).mean().item()
    for d in range(1, 8)
}
short_depth = 4

# %% ex9 misconception
# That is the depth with the highest score. Take the smallest depth that comes close enough.
asked = train[["species", *SIZES]], train["sex"], accuracy
depth_scores = {
    d: cross_validate(DecisionTree("gini", max_depth=d), *asked, stratify=True).mean().item()
    for d in range(1, 8)
}
short_depth = max(depth_scores, key=depth_scores.get)

# %% ex9 misconception
# The team has no scales, so body mass cannot be one of the questions.
asked = train.drop(columns="sex"), train["sex"], accuracy
depth_scores = {
    d: cross_validate(DecisionTree("gini", max_depth=d), *asked, stratify=True).mean().item()
    for d in range(1, 8)
}
short_depth = 4

# %% ex9 right
asked = train.loc[:, "species":"flipper_length_mm"], train["sex"], accuracy
depth_scores = {
    d: cross_validate(DecisionTree("gini", max_depth=d), *asked, stratify=True).mean().item()
    for d in range(1, 8)
}
short_depth = min(d for d, s in depth_scores.items() if max(depth_scores.values()) - s <= 0.01)

# %% ex10 misconception
# That is the mean of three accuracies. The species differ in number, so count the birds.
species_first, greedy_card = (34 / 45 + 23 / 23 + 37 / 43) / 3, 87 / 111

# %% ex10 misconception
# That scores the card on the birds that it was built from. Use the test birds.
species_first, greedy_card = (84 + 39 + 69) / 222, 87 / 111

# %% ex10 wrong
species_first = greedy_card = 87 / 111

# %% ex10 right
cards = {s: DecisionTree(max_depth=1).fit(g[SIZES], g["sex"]) for s, g in train.groupby("species")}
calls = [cards[s].predict(test.loc[[i]])[0] for i, s in test["species"].items()]
species_first = round(accuracy(test["sex"], calls), 3)
greedy_card = (
    DecisionTree(max_depth=2).fit(train.iloc[:, :4], train["sex"]).predict(test) == test["sex"]
).mean()

# %% ex11 misconception
# That is the heaviest training bird. The tree predicts only the means of its leaves.
mass_errors, heaviest_possible = ({"tree": 465.29, "linear": 381.82}, train["body_mass_g"].max())

# %% ex11 misconception
# Those are errors on the training birds, which flatter the tree. Measure them on the test
# birds.
fitted = {"tree": DecisionTree("ssd", max_depth=3), "linear": LinearRegression()}
mass_errors = {
    n: rmse(train["body_mass_g"], m.fit(train[SIZES], train["body_mass_g"]).predict(train[SIZES]))
    for n, m in fitted.items()
}
heaviest_possible = fitted["tree"].predict(train).max()

# %% ex11 misconception
# That tree treats each mass as a class of its own. Ask for a regression tree, with "ssd".
by_class = DecisionTree(max_depth=3).fit(train[SIZES], train["body_mass_g"])
mass_errors = {"tree": rmse(test["body_mass_g"], by_class.predict(test)), "linear": 381.82}
heaviest_possible = by_class.predict(train).max()

# %% ex11 wrong
mass_errors, heaviest_possible = {"tree": 465.29**2, "linear": 381.82**2}, np.inf

# %% ex11 right
from sklearn.tree import DecisionTreeRegressor

fitted = {"linear": LinearRegression(), "tree": DecisionTreeRegressor(max_depth=3, random_state=0)}
mass_errors = pd.Series(
    {
        n: round(
            rmse(
                test["body_mass_g"], m.fit(train[SIZES], train["body_mass_g"]).predict(test[SIZES])
            )
        )
        for n, m in fitted.items()
    }
)
heaviest_possible = fitted["tree"].tree_.value.max()

# %% ex12 misconception
# The mass is still among the predictors, so the neighbours are chosen by the very thing to
# be estimated.
leaky = [*SIZES, "body_mass_g"]
model = NeighbourRegressor(10, scale=ZScore()).fit(train[leaky], train["body_mass_g"])
honest_rmse = rmse(test["body_mass_g"], model.predict(test[leaky]))

# %% ex12 misconception
# Nearly. The scale was still fitted to all the birds, test birds included.
z = ZScore().fit_transform(birds[SIZES])
model = NeighbourRegressor(10).fit(z.loc[train.index], train["body_mass_g"])
honest_rmse = rmse(test["body_mass_g"], model.predict(z.loc[test.index]))

# %% ex12 misconception
# The predictors do need scaling. Only the outcome is left as it is.
model = NeighbourRegressor(10).fit(train[SIZES], train["body_mass_g"])
honest_rmse = rmse(test["body_mass_g"], model.predict(test[SIZES]))

# %% ex12 right
from sklearn.neighbors import KNeighborsRegressor

centre, spread = train[SIZES].mean(), train[SIZES].std()
model = KNeighborsRegressor(10).fit((train[SIZES] - centre) / spread, train["body_mass_g"])
honest_rmse = rmse(test["body_mass_g"], model.predict((test[SIZES] - centre) / spread))

# %% ex13 misconception
# Pure branches are perfect under Gini too. CART escapes the bias by splitting only in two.
true_of_tags = ["a", "b", "c", "d"]

# %% ex13 misconception
# A tree that splits on the tag has only one level already. It overfits by being wide, not
# deep.
true_of_tags = ["a", "b", "d", "e"]

# %% ex13 misconception
# A value with no branch stops at its node, and takes that node's majority label.
true_of_tags = ["a", "d"]

# %% ex13 right
true_of_tags = {"D", "B", "A"}
