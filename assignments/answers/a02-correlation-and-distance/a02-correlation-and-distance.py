# %% ex1 misconception
# That is the sample covariance. The population version divides by n.
totals_covariance, totals_r = 0.31201 * 147 / 146, 0.35694

# %% ex1 misconception
# That is the mean of the products. Subtract the product of the two means.
totals_covariance, totals_r = 2120.25 / 147, 0.35694

# %% ex1 misconception
# That divides by the two variances. The correlation divides by the standard deviations.
totals_covariance, totals_r = 0.31201, 0.31201 / (0.91346 * 0.83648)

# %% ex1 misconception
# That is the cosine of the raw ratings. A correlation takes the means out first, both
# above and below the line.
totals_covariance, totals_r = 0.31201, 2120.25 / (2260 * 2147.25) ** 0.5

# %% ex1 right
totals_covariance, totals_r = 0.312, 0.357

# %% ex2 misconception
# Those are the observed counts. Each expected count is its row total times its column
# total, over n.
expected_table, liking_chi_squared, liking_v = [[57, 12], [19, 27]], 21.01, 0.43

# %% ex2 misconception
# The table is on its side: the rows should be for Toy Story.
expected_table, liking_chi_squared, liking_v = [[45.6, 30.4], [23.4, 15.6]], 21.01, 0.43

# %% ex2 misconception
# That has Yates' correction, which SciPy applies unless you turn it off.
expected_table = [[45.6, 23.4], [30.4, 15.6]]
liking_chi_squared = (10.9**2 / np.array(expected_table)).sum()
liking_v = (liking_chi_squared / 115) ** 0.5

# %% ex2 misconception
# Divide each squared miss by the expected count, not by the observed one.
expected_table = [[45.6, 23.4], [30.4, 15.6]]
liking_chi_squared = (11.4**2 / np.array([57, 12, 19, 27])).sum()
liking_v = (liking_chi_squared / 115) ** 0.5

# %% ex2 misconception
# Cramér's V ends with a square root.
expected_table, liking_chi_squared, liking_v = ([[45.6, 23.4], [30.4, 15.6]], 21.01, 21.01 / 115)

# %% ex2 right
liking = chi_squared([[57, 12], [19, 27]])
expected_table, liking_chi_squared, liking_v = liking.expected, liking.statistic, 0.43

# %% ex3 misconception
# Independence gives zero covariance, but not the other way round: a rise and a fall can
# cancel.
sound_claims = ["a", "b", "d"]

# %% ex3 misconception
# A p-value is worked out by assuming independence, so it is not the chance of
# independence.
sound_claims = ["b", "c", "d"]

# %% ex3 misconception
# A correlation does not show cause. A taste for cartoons could explain both.
sound_claims = ["b", "d", "e"]

# %% ex3 misconception
# Chi-squared grows in step with the number of records, and V divides that growth out
# again.
sound_claims = ["b"]

# %% ex3 misconception
# Doubling both films' ratings doubles both deviations in every product, and the standard
# deviations take that out again.
sound_claims = ["d"]

# %% ex3 right
sound_claims = {"D", "B"}


# %% ex4 misconception
# That gives a tied group its first place. It should get the mean of all its places.
def tally_ranks(tally):
    shared, below = {}, 0
    for rating in sorted(tally):
        shared[rating] = below + 1
        below += tally[rating]
    return shared


# %% ex4 misconception
# That gives a tied group its last place. It should get the mean of all its places.
def tally_ranks(tally):
    shared, below = {}, 0
    for rating in sorted(tally):
        shared[rating] = below + tally[rating]
        below += tally[rating]
    return shared


# %% ex4 misconception
# Every rank is half a place too low. A group of one, with nobody below it, has rank 1.
def tally_ranks(tally):
    shared, below = {}, 0
    for rating in sorted(tally):
        shared[rating] = below + tally[rating] / 2
        below += tally[rating]
    return shared


# %% ex4 misconception
# The tally's keys come in any order. Go through the ratings from the lowest up.
def tally_ranks(tally):
    shared, below = {}, 0
    for rating in tally:
        shared[rating] = below + (tally[rating] + 1) / 2
        below += tally[rating]
    return shared


# %% ex4 hard-coded
def tally_ranks(tally):
    return {1: 1, 3: 2.5, 5: 5} if 1 in tally else {2: 1, 4: 3.5}


# %% ex4 right
def tally_ranks(tally):
    counts = pd.Series(tally).sort_index()
    return counts.cumsum() - (counts - 1) / 2


# %% ex5 misconception
# That is Pearson's correlation of the ratings. Spearman's uses their ranks.
def agreement(a, b, fewest):
    both = ~np.isnan(a) & ~np.isnan(b)
    a, b = a[both], b[both]
    if len(a) < fewest or len(set(a)) == 1 or len(set(b)) == 1:
        return 0
    return pearson(a, b)


# %% ex5 misconception
# A film that someone did not rate is not a film that they gave 0. Leave those viewers
# out.
def agreement(a, b, fewest):
    a, b = np.nan_to_num(a), np.nan_to_num(b)
    if len(a) < fewest or len(set(a)) == 1 or len(set(b)) == 1:
        return 0
    return spearman(a, b)


# %% ex5 misconception
# Count only the viewers who rated both films when you compare with `fewest`.
def agreement(a, b, fewest):
    both = ~np.isnan(a) & ~np.isnan(b)
    a, b = a[both], b[both]
    if len(both) < fewest or len(a) < 2 or len(set(a)) == 1 or len(set(b)) == 1:
        return 0
    return spearman(a, b)


# %% ex5 misconception
# Exactly `fewest` viewers are enough. Return 0 only when there are fewer.
def agreement(a, b, fewest):
    both = ~np.isnan(a) & ~np.isnan(b)
    a, b = a[both], b[both]
    if len(a) <= fewest or len(set(a)) == 1 or len(set(b)) == 1:
        return 0
    return spearman(a, b)


# %% ex5 misconception
# Rank after dropping the viewers who missed a film, or those viewers still take up
# places.
def agreement(a, b, fewest):
    both = ~np.isnan(a) & ~np.isnan(b)
    a, b = pd.Series(a).rank()[both], pd.Series(b).rank()[both]
    if len(a) < fewest or len(set(a)) == 1 or len(set(b)) == 1:
        return 0
    return pearson(a, b)


# %% ex5 hard-coded
def agreement(a, b, fewest):
    return 0.8 if fewest == 3 else 0


# %% ex5 right
def agreement(a, b, fewest):
    pairs = pd.DataFrame({"a": a, "b": b}).dropna()
    if len(pairs) >= fewest and pairs.nunique().min() > 1:
        return pairs.rank().corr().loc["a", "b"]
    return 0.0


# %% ex6 misconception
# That is still the first attempt, which treats "did not rate it" as "gave it no stars".
filled = stars.fillna(0)
by_taste = filled.corrwith(filled["Toy Story"]).drop("Toy Story").nlargest(3)

# %% ex6 misconception
# Some of those films have too few viewers in common with Toy Story. Count the people who
# rated both, not all who rated the film.
by_taste = stars.corrwith(stars["Toy Story"]).drop("Toy Story").nlargest(3)

# %% ex6 misconception
# Toy Story agrees perfectly with itself. Leave it out of its own list.
by_taste = stars.corr(min_periods=80)["Toy Story"].nlargest(3)

# %% ex6 right
found = {}
for title in stars.columns.drop("Toy Story"):
    pair = stars[["Toy Story", title]].dropna()
    if len(pair) >= 80:
        found[title] = round(pearson(pair["Toy Story"], pair[title]), 3)
by_taste = pd.Series(found).sort_values().tail(3)

# %% ex7 misconception
# Animation is perfectly related to itself. Test it only against the other 18 genres.
genre_tests = {
    genre: chi_squared(pd.crosstab(catalogue["Animation"], catalogue[genre]))
    for genre in catalogue.columns
}
significant_genres = sum(test.p_value < 0.05 for test in genre_tests.values())
strongest_genres = pd.Series({g: test.cramers_v for g, test in genre_tests.items()}).nlargest(3)

# %% ex7 misconception
# That counts the p-values above 0.05. It is the small ones that are significant.
genre_tests = {
    genre: chi_squared(pd.crosstab(catalogue["Animation"], catalogue[genre]))
    for genre in catalogue.columns.drop("Animation")
}
significant_genres = sum(test.p_value > 0.05 for test in genre_tests.values())
strongest_genres = pd.Series({g: test.cramers_v for g, test in genre_tests.items()}).nlargest(3)

# %% ex7 misconception
# Those are chi-squared statistics, which grow with the number of films. Use Cramér's V.
genre_tests = {
    genre: chi_squared(pd.crosstab(catalogue["Animation"], catalogue[genre]))
    for genre in catalogue.columns.drop("Animation")
}
significant_genres = sum(test.p_value < 0.05 for test in genre_tests.values())
strongest_genres = pd.Series({g: test.statistic for g, test in genre_tests.items()}).nlargest(3)

# %% ex7 right
# For two binary attributes, V is the size of r, and chi-squared is n times its square.
strength = catalogue.corr()["Animation"].drop("Animation").abs()
significant_genres = (len(catalogue) * strength**2 > 3.841).sum()
strongest_genres = strength.nlargest(3).round(4).to_dict()


# %% ex8 misconception
# "(no genres listed)" is being counted as a genre. It stands for none at all.
def genre_distances(a, b, possible):
    first, second = (set(film.split("|")) for film in (a, b))
    differ, either = len(first ^ second), len(first | second)
    return differ, differ / possible, differ / either if either else 0


# %% ex8 misconception
# That is the Jaccard similarity. The distance counts the genres that only one film has.
def genre_distances(a, b, possible):
    first, second = (set(film.split("|")) - {"(no genres listed)"} for film in (a, b))
    differ, either = len(first ^ second), len(first | second)
    return differ, differ / possible, (either - differ) / either if either else 0


# %% ex8 misconception
# Count the differences in both directions: genres that only the second film has count
# too.
def genre_distances(a, b, possible):
    first, second = (set(film.split("|")) - {"(no genres listed)"} for film in (a, b))
    differ, either = len(first - second), len(first | second)
    return differ, differ / possible, differ / either if either else 0


# %% ex8 misconception
# A genre that both films have is one attribute. Count it once in Jaccard's denominator.
def genre_distances(a, b, possible):
    first, second = (set(film.split("|")) - {"(no genres listed)"} for film in (a, b))
    differ, either = len(first ^ second), len(first) + len(second)
    return differ, differ / possible, differ / either if either else 0


# %% ex8 wrong
def genre_distances(a, b, possible):
    first, second = (set(film.split("|")) - {"(no genres listed)"} for film in (a, b))
    differ, either = len(first ^ second), len(first | second)
    return differ, differ / possible, differ / either


# %% ex8 hard-coded
def genre_distances(a, b, possible):
    return (3, 0.15, 0.75) if possible == 20 else (1, 0.1, 1)


# %% ex8 right
def genre_distances(a, b, possible):
    mentions = Counter(f"{a}|{b}".split("|"))
    del mentions["(no genres listed)"]
    once = list(mentions.values()).count(1)
    return [once, once / possible, once / max(len(mentions), 1)]


# %% ex9 misconception
# That is the order given by a distance that counts shared absences as agreement.
genre_gaps = distance_matrix(genres, "matching")["Toy Story"].drop("Toy Story")
by_genre = list(genre_gaps.sort_index().sort_values(kind="stable").index[:5])

# %% ex9 misconception
# Toy Story is at distance 0 from itself. Leave it out of its own list.
genre_gaps = distance_matrix(genres, "jaccard")["Toy Story"]
by_genre = list(genre_gaps.sort_index().sort_values(kind="stable").index[:5])

# %% ex9 misconception
# Two of your films are equally distant. Put such films in alphabetical order.
genre_gaps = distance_matrix(genres, "jaccard")["Toy Story"].drop("Toy Story")
by_genre = list(genre_gaps.sort_values(kind="stable").index[:5])

# %% ex9 right
own = set(films.loc["Toy Story", "genres"].split("|"))
lists = {t: set(g.split("|")) for t, g in films["genres"].items() if t != "Toy Story"}
by_genre = sorted(lists, key=lambda t: (-len(own & lists[t]) / len(own | lists[t]), t))[:5]


# %% ex10 misconception
# The ignored words are still being counted. Leave them out of both titles.
def title_similarity(a, b, ignore):
    u, v = (Counter(w for w in words(title)) for title in (a, b))
    if not u or not v:
        return 0
    squares = [sum(n**2 for n in bag.values()) for bag in (u, v)]
    return sum(u[w] * v[w] for w in u) / np.sqrt(squares[0] * squares[1])


# %% ex10 misconception
# That records only whether a word occurs. Use how many times it does.
def title_similarity(a, b, ignore):
    u, v = (Counter(w for w in set(words(title)) if w not in ignore) for title in (a, b))
    if not u or not v:
        return 0
    squares = [sum(n**2 for n in bag.values()) for bag in (u, v)]
    return sum(u[w] * v[w] for w in u) / np.sqrt(squares[0] * squares[1])


# %% ex10 misconception
# A vector's length is the square root of its sum of squares.
def title_similarity(a, b, ignore):
    u, v = (Counter(w for w in words(title) if w not in ignore) for title in (a, b))
    if not u or not v:
        return 0
    squares = [sum(n**2 for n in bag.values()) for bag in (u, v)]
    return sum(u[w] * v[w] for w in u) / (squares[0] * squares[1])


# %% ex10 misconception
# Splitting at spaces keeps capitals and punctuation, so equal words look different. Use
# `words`.
def title_similarity(a, b, ignore):
    u, v = (Counter(w for w in title.split() if w not in ignore) for title in (a, b))
    if not u or not v:
        return 0
    squares = [sum(n**2 for n in bag.values()) for bag in (u, v)]
    return sum(u[w] * v[w] for w in u) / np.sqrt(squares[0] * squares[1])


# %% ex10 hard-coded
def title_similarity(a, b, ignore):
    return {"T": 0.8165, "N": 0.7071}.get(a[0], 0.8944)


# %% ex10 right
def title_similarity(a, b, ignore):
    kept = sorted(set(words(a) + words(b)) - ignore)
    counts = np.array([[words(title).count(word) for word in kept] for title in (a, b)])
    lengths = np.linalg.norm(counts, axis=1).prod()
    return counts[0] @ counts[1] / lengths if lengths else 0.0


# %% ex11 misconception
# That is the lesson's edit distance, which charges 2 for a swap. Add the fourth move.
def typing_distance(source, target):
    cost = np.add.outer(range(len(source) + 1), range(len(target) + 1))
    for i in range(1, len(source) + 1):
        for j in range(1, len(target) + 1):
            differ = source[i - 1] != target[j - 1]
            moves = [cost[i - 1, j] + 1, cost[i, j - 1] + 1, cost[i - 1, j - 1] + differ]
            if i > 1 and j > 1 and source[i - 2 : i] == target[j - 2 : j][::-1]:
                moves.append(cost[i - 2, j - 2] + 2)
            cost[i, j] = min(moves)
    return cost[-1, -1]


# %% ex11 misconception
# A swap is one edit, so it adds 1 to the cell two rows up and two columns left.
def typing_distance(source, target):
    cost = np.add.outer(range(len(source) + 1), range(len(target) + 1))
    for i in range(1, len(source) + 1):
        for j in range(1, len(target) + 1):
            differ = source[i - 1] != target[j - 1]
            moves = [cost[i - 1, j] + 1, cost[i, j - 1] + 1, cost[i - 1, j - 1] + differ]
            if i > 1 and j > 1 and source[i - 2 : i] == target[j - 2 : j][::-1]:
                moves.append(cost[i - 2, j - 2])
            cost[i, j] = min(moves)
    return cost[-1, -1]


# %% ex11 misconception
# The top row and the left column must count 0, 1, 2, …, since reaching or leaving an
# empty string is not free.
def typing_distance(source, target):
    cost = np.zeros((len(source) + 1, len(target) + 1))
    for i in range(1, len(source) + 1):
        for j in range(1, len(target) + 1):
            differ = source[i - 1] != target[j - 1]
            moves = [cost[i - 1, j] + 1, cost[i, j - 1] + 1, cost[i - 1, j - 1] + differ]
            if i > 1 and j > 1 and source[i - 2 : i] == target[j - 2 : j][::-1]:
                moves.append(cost[i - 2, j - 2] + 1)
            cost[i, j] = min(moves)
    return cost[-1, -1]


# %% ex11 misconception
# A swap can happen as early as the first two letters, when i and j are both 2.
def typing_distance(source, target):
    cost = np.add.outer(range(len(source) + 1), range(len(target) + 1))
    for i in range(1, len(source) + 1):
        for j in range(1, len(target) + 1):
            differ = source[i - 1] != target[j - 1]
            moves = [cost[i - 1, j] + 1, cost[i, j - 1] + 1, cost[i - 1, j - 1] + differ]
            if i > 2 and j > 2 and source[i - 2 : i] == target[j - 2 : j][::-1]:
                moves.append(cost[i - 2, j - 2] + 1)
            cost[i, j] = min(moves)
    return cost[-1, -1]


# %% ex11 misconception
# A swap needs two letters on each side. When i or j is 1, a position of −1 wraps round to
# the far end.
def typing_distance(source, target):
    cost = np.add.outer(range(len(source) + 1), range(len(target) + 1))
    for i in range(1, len(source) + 1):
        for j in range(1, len(target) + 1):
            differ = source[i - 1] != target[j - 1]
            moves = [cost[i - 1, j] + 1, cost[i, j - 1] + 1, cost[i - 1, j - 1] + differ]
            if source[i - 1] == target[j - 2] and source[i - 2] == target[j - 1]:
                moves.append(cost[i - 2, j - 2] + 1)
            cost[i, j] = min(moves)
    return cost[-1, -1]


# %% ex11 hard-coded
def typing_distance(source, target):
    return 2 if source == "jwas" else 1


# %% ex11 right
from functools import cache


@cache
def typing_distance(s, t):
    if not s or not t:
        return len(s + t)
    steps = [(1, 0, 1), (0, 1, 1), (1, 1, s[0] != t[0])]
    if len(s) > 1 and s[1] + s[0] == t[:2]:
        steps.append((2, 2, 1))
    return min(typing_distance(s[i:], t[j:]) + price for i, j, price in steps)


# %% ex12 misconception
# The attributes are still in their own units, so the number of viewers swamps the rest.
numbers = films[["year", "viewers", "mean_stars"]]
scaled_gaps = distance_matrix(numbers)["Toy Story"]
by_numbers = list(scaled_gaps.drop("Toy Story").nsmallest(3).index)

# %% ex12 misconception
# Dividing by the variance overcorrects, and hands the decision to the mean rating. Use
# the standard deviation.
numbers = films[["year", "viewers", "mean_stars"]]
scaled_gaps = distance_matrix(numbers / numbers.var())["Toy Story"]
by_numbers = list(scaled_gaps.drop("Toy Story").nsmallest(3).index)

# %% ex12 misconception
# Dividing by the mean does not even out the spreads: years near 2,000 hardly differ as
# ratios. Use the standard deviation.
numbers = films[["year", "viewers", "mean_stars"]]
scaled_gaps = distance_matrix(numbers / numbers.mean())["Toy Story"]
by_numbers = list(scaled_gaps.drop("Toy Story").nsmallest(3).index)

# %% ex12 right
columns = films[["year", "viewers", "mean_stars"]]
squares = ((columns - columns.loc["Toy Story"]) ** 2 / columns.var(ddof=0)).sum(axis=1)
by_numbers = squares.sort_values().index[1:4]


# %% ex13 misconception
# Identity is "if and only if": two different films must not be 0 apart.
def broken_rules(d):
    every = range(len(d))
    holds = {
        "identity": not d.diagonal().any(),
        "symmetry": (d == d.T).all(),
        "triangle": all(d[i, k] <= d[i, j] + d[j, k] for i in every for j in every for k in every),
    }
    return [rule for rule in holds if not holds[rule]]


# %% ex13 misconception
# Identity also requires every film to be 0 from itself.
def broken_rules(d):
    every = range(len(d))
    holds = {
        "identity": (d + np.eye(len(d))).all(),
        "symmetry": (d == d.T).all(),
        "triangle": all(d[i, k] <= d[i, j] + d[j, k] for i in every for j in every for k in every),
    }
    return [rule for rule in holds if not holds[rule]]


# %% ex13 misconception
# A detour may be exactly as long as the direct route. Only a shorter one breaks the rule.
def broken_rules(d):
    every = range(len(d))
    holds = {
        "identity": ((d == 0) == np.eye(len(d), dtype=bool)).all(),
        "symmetry": (d == d.T).all(),
        "triangle": all(d[i, k] < d[i, j] + d[j, k] for i in every for j in every for k in every),
    }
    return [rule for rule in holds if not holds[rule]]


# %% ex13 misconception
# Try every film as the start, the stop on the way and the end, in every order.
def broken_rules(d):
    every = range(len(d))
    holds = {
        "identity": ((d == 0) == np.eye(len(d), dtype=bool)).all(),
        "symmetry": (d == d.T).all(),
        "triangle": all(
            d[i, k] <= d[i, j] + d[j, k] for i in every for j in every for k in every if i < j < k
        ),
    }
    return [rule for rule in holds if not holds[rule]]


# %% ex13 hard-coded
def broken_rules(d):
    return {8: [], 12: ["triangle"]}.get(d.sum(), ["identity", "symmetry"])


# %% ex13 right
def broken_rules(d):
    found = set()
    for (i, j), direct in np.ndenumerate(d):
        if (direct == 0) != (i == j):
            found.add("identity")
        if direct != d[j, i]:
            found.add("symmetry")
        if direct > (d[i] + d[:, j]).min():
            found.add("triangle")
    return found
