"""Lesson 12: finding the nearest neighbours, and counting their votes."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.distances import pairwise
from fda_helpers.methods.neighbours import NeighbourClassifier
from fda_helpers.methods.scaling import MinMax
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text


@drill("k-NN vote", lesson=12)
def vote(rng: Generator) -> Question | None:
    points, query = rng.integers(0, 10, size=(6, 2)), rng.integers(2, 8, size=(1, 2))
    metric, weighted = str(rng.choice(["euclidean", "manhattan"])), bool(rng.integers(2))
    colours = rng.permutation(["red", "blue"] * 3)
    distances = pairwise(query.astype(float), points.astype(float), metric)[0]
    order = np.argsort(distances, kind="stable")
    tied = np.diff(distances[order])[2] < 0.01
    if tied or distances.min() == 0 or len(set(colours[order[:3]])) == 1:
        return None
    table = pd.DataFrame(points, list("ABCDEF"), ["x", "y"])
    model = NeighbourClassifier(3, weighted=weighted, metric=metric).fit(table, colours)
    voters, table = model.explain(query), table.assign(colour=colours)
    red, near = voters["outcome"].to_numpy() == "red", voters["distance"].to_numpy()
    weights = voters["say"] / voters["say"].iloc[0] / (near[0] if weighted else 1)
    share = voters["say"][red].sum()
    rule = "a vote weighted by 1 / distance" if weighted else "a plain vote"
    return Question(
        f"Classify the point ({listed(query[0])}) by its 3 nearest neighbours, with "
        f"{metric.title()} distance, no scaling and {rule}.{tabled(table)}"
        "What is **red's share** of the vote, as a fraction of 1?",
        share,
        f"The distances are:{tabled(table.assign(distance=distances))}"
        f"The three nearest are {listed(voters.index)}, whose votes count for "
        f"{listed(weights)}. Red has {text(weights[red].sum())} out of {text(weights.sum())}, "
        f"which is {text(share)}.",
        [
            (1 - share, "That is blue's share."),
            (red.mean(), "That is the plain vote. Weight each neighbour by 1 / distance."),
            (
                (1 / near) @ red / (1 / near).sum(),
                "In a plain vote, every neighbour counts the same.",
            ),
            (near @ red / near.sum(), "That gives the furthest neighbour the most say."),
        ],
        given={"table": table, "query": query, "metric": metric, "weighted": weighted},
    )


@drill("nearest after scaling", lesson=12)
def nearest_after_scaling(rng: Generator) -> Question | None:
    ages = rng.permutation([20, 70, *rng.integers(5, 14, size=2) * 5])
    rents = rng.permutation([500, 1500, *rng.integers(6, 15, size=2) * 100])
    query = np.array([[rng.integers(5, 14) * 5, rng.integers(6, 15) * 100]], dtype=float)
    points = np.column_stack([ages, rents]).astype(float)
    scale = MinMax().fit(points)
    scaled, scaled_query = np.split(scale.transform(np.vstack([points, query])), [4])
    distances, raw, half_scaled = (
        pairwise(*pair, "manhattan")[0]
        for pair in [(scaled_query, scaled), (query, points), (query, scaled)]
    )
    if np.diff(np.sort(distances))[0] < 0.01:
        return None
    table = pd.DataFrame(points, list("ABCD"), ["age", "rent"])
    working = pd.DataFrame(scaled, table.index, table.columns).assign(distance=distances)
    return Question(
        f"Min-max scale these training records, and a query aged {text(query[0, 0])} with a "
        f"rent of {text(query[0, 1])}.{tabled(table)}Which record is nearest to the query by "
        'Manhattan distance? Give its letter, such as "A".',
        "ABCD"[distances.argmin()],
        f"The ranges are {listed(scale.spread_, ' and ')}, so the query becomes "
        f"({listed(scaled_query[0])}) and the records become:{tabled(working)}",
        [
            ("ABCD"[raw.argmin()], "That is nearest in raw units, where rent swamps age."),
            ("ABCD"[half_scaled.argmin()], "Scale the query too, just as the records are."),
        ],
        decimals=None,
        given={"table": table, "query": query},
    )
