# %% try1 misconception
# That is the confidence of tomatoes → pasta. Divide by the baskets that hold the left side.
pasta_rule = {"support": 0.15, "confidence": 0.6, "lift": 3}

# %% try1 misconception
# Lift needs supports as fractions. With counts, it comes out too small by the number of baskets.
pasta_rule = {"support": 0.15, "confidence": 0.75, "lift": 30 / (40 * 50)}

# %% try1 misconception
# That is the support count. Divide it by the number of baskets.
pasta_rule = {"support": 30, "confidence": 0.75, "lift": 3}

# %% try1 misconception
# A rule's support counts the baskets that hold both sides, not either side.
pasta_rule = {"support": 0.3, "confidence": 0.75, "lift": 3}

# %% try2 misconception
# The join is right. A triple survives only if all three of its pairs are frequent.
joined = ["ABC", "ABD", "ACD", "BCE"]
to_count = ["ABC", "ABD", "ACD", "BCE"]

# %% try2 misconception
# Join two pairs only if they differ in their last item alone, not whenever they share one.
joined = ["ABC", "ABD", "ABE", "ACD", "BCD", "BCE"]
to_count = ["ABC", "ACD"]

# %% try2 misconception
# Those are the triples that get pruned. `to_count` should hold the others.
joined = ["ABC", "ABD", "ACD", "BCE"]
to_count = ["ABD", "BCE"]

# %% try3 misconception
# That is every itemset. Only some of them contain the rare item.
ruled_out = 2**10

# %% try3 misconception
# Nearly: include the itemset that holds the rare item and nothing else.
ruled_out = 2**9 - 1

# %% try3 misconception
# Those are just the item and its pairs. Larger itemsets contain it too.
ruled_out = 10


# %% try4 misconception
# That divides by the consequent's count. Confidence divides by the antecedent's.
def consequents(counts, itemset, min_confidence):
    return [c for c in itemset if counts[itemset] / counts[c] >= min_confidence]


# %% try4 misconception
# A rule exactly at the minimum confidence is kept, so compare with `>=`.
def consequents(counts, itemset, min_confidence):
    return [c for c in itemset if counts[itemset] / counts[itemset.replace(c, "")] > min_confidence]


# %% try5 misconception
# That rule has the greatest confidence, because its consequent is popular. Rank by lift.
partner = "whole milk"

# %% try5 misconception
# That is the right side as a tuple. Take the name out of it with `[0]`.
partner = ("processed cheese",)
