"""Lesson 04: a drill for each family of distances."""

from itertools import permutations

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.distances import (
    cosine_similarity,
    euclidean,
    gaps,
    hamming,
    jaccard,
    manhattan,
    matching,
    max_coordinate,
    minkowski,
    taxonomy_distance,
)
from fda_helpers.methods.edit_distance import edit_distance, edit_route, edit_table
from fda_helpers.methods.text import count_words
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text

GOODS = [
    "food > dairy > cheese > brie",
    "food > dairy > cheese > feta",
    "food > dairy > milk",
    "food > fruit > citrus > lime",
    "food > fruit > citrus > lemon",
    "food > fruit > pear",
    "food > bread",
    "drink > hot > tea > green tea",
    "drink > hot > coffee",
    "drink > water",
]
WORDS = "bread beard board cart chart crate trace stare star tsar least steal seal sale late"
WORD_PAIRS = list(permutations(WORDS.split(), 2))


@drill("Minkowski distances", lesson=4)
def numeric(rng: Generator) -> Question | None:
    a, b = rng.integers(-3, 8, size=(2, rng.integers(3, 5)))
    apart = gaps(a, b)
    if np.count_nonzero(apart) < 2:
        return None
    walk, line, cubic, worst = (
        manhattan(a, b),
        euclidean(a, b),
        minkowski(a, b, 3),
        max_coordinate(a, b),
    )
    return Question(
        f"For ({listed(a)}) and ({listed(b)}), list four distances in this order: "
        "Manhattan, Euclidean, Minkowski of order 3, and max-coordinate.",
        [walk, line, cubic, worst],
        f"The gaps are {listed(apart)}.\n\n"
        f"- Manhattan: {listed(apart, ' + ')} = {text(walk)}\n"
        f"- Euclidean: √({listed(apart**2, ' + ')}) = {text(line)}\n"
        f"- Order 3: ∛({listed(apart**3, ' + ')}) = {text(cubic)}\n"
        f"- Max-coordinate: the largest gap, {text(worst)}",
        [
            (
                [walk, line**2, cubic**3, worst],
                "After adding up the powers, take the matching root.",
            ),
            ([walk, line, cubic**1.5, worst], "Order 3 ends with a cube root, not a square root."),
            (
                [abs((a - b).sum()), line, cubic, worst],
                "Drop the gaps' signs before adding, or they cancel.",
            ),
            (
                [walk, line, np.cbrt(abs(((a - b) ** 3).sum())), worst],
                "Drop the gaps' signs before cubing, or they cancel.",
            ),
        ],
        given={"a": a, "b": b},
    )


@drill("binary distances", lesson=4)
def binary(rng: Generator) -> Question | None:
    n = int(rng.choice([8, 10]))
    a, b = (rng.random((2, n)) < 0.4).astype(int)
    differ, both = hamming(a, b), int(a @ b)
    neither = n - differ - both
    if not (differ and both and neither):
        return None
    share, overlap = matching(a, b), jaccard(a, b)
    return Question(
        f"Two records show which of {n} traits are "
        f"present.{tabled(pd.DataFrame([a, b], ['a', 'b'], range(1, n + 1)))}List their "
        "Hamming, matching and Jaccard distances, in that order.",
        [differ, share, overlap],
        f"Traits in both records: {both}. In only one: {differ}. In neither: {neither}.\n\n"
        f"Hamming is {differ}, and matching is {differ} / {n}. Jaccard leaves out the "
        f"shared absences: {differ} / ({differ} + {both}).",
        [
            (
                [differ, share, 1 - overlap],
                "That is the Jaccard similarity. The distance counts the differences.",
            ),
            (
                [differ, 1 - share, overlap],
                "That is the fraction that agree. The matching distance is the fraction "
                "that differ.",
            ),
            (
                [share, share, overlap],
                "Hamming distance is a count, although SciPy gives that name to the fraction.",
            ),
            (
                [differ, share, differ / (a.sum() + b.sum())],
                "A trait that both records have counts once in Jaccard's denominator.",
            ),
        ],
        given={"a": a, "b": b},
    )


@drill("taxonomy distance", lesson=4)
def taxonomy(rng: Generator) -> Question:
    chosen = rng.choice(GOODS, size=3, replace=False).tolist()
    start, *others = (["shop", *line.split(" > ")] for line in chosen)
    steps = [taxonomy_distance(start, other) for other in others]
    ups = [sum(group not in other for group in start) for other in others]
    return Question(
        "These are three paths through a shop's taxonomy.\n\n"
        + "".join(f"- shop > {line}\n" for line in chosen)
        + f"\nList the number of steps from {start[-1]} to {others[0][-1]}, "
        f"and from {start[-1]} to {others[1][-1]}.",
        steps,
        "\n\n".join(
            f"To {other[-1]}: {up} up to {start[-1 - up]}, then {total - up} down."
            for other, up, total in zip(others, ups, steps, strict=True)
        ),
        [
            (ups, "That reaches the shared group. Count the steps down again as well."),
            (
                [total - 1 for total in steps],
                "Count the links, not the groups that you pass through.",
            ),
            (
                [len(start) + len(other) - 2 for other in others],
                "Climb only as far as the nearest group that both items share.",
            ),
        ],
        decimals=None,
        given={"start": start, "others": others},
    )


@drill("cosine similarity", lesson=4)
def cosine(rng: Generator) -> Question | None:
    texts = [
        " ".join(rng.choice(["win", "cash", "now", "call", "free"], size=n))
        for n in rng.integers(4, 7, size=2)
    ]
    counts = count_words(pd.Series(texts, ["a", "b"])).to_frame()
    a, b = counts.to_numpy()
    if not a @ b:
        return None
    answer = cosine_similarity(a, b)
    return Question(
        f'Find the cosine similarity between the word counts of "{texts[0]}" and "{texts[1]}".',
        answer,
        f"Count the words.{tabled(counts)}The dot product is {listed(a * b, ' + ')} = {a @ b}. "
        f"The squared lengths are {listed(a**2, ' + ')} = {a @ a} and "
        f"{listed(b**2, ' + ')} = {b @ b}.\n\n"
        f"The cosine is {a @ b} / √({a @ a} × {b @ b}).",
        [
            (a @ b / ((a @ a) * (b @ b)), "A length is the square root of the sum of squares."),
            (
                a @ b / (a.sum() * b.sum()),
                "A vector's length is not the number of words in its text.",
            ),
            (
                cosine_similarity(a > 0, b > 0),
                "Use how many times each word occurs, not only whether it does.",
            ),
            (1 - answer, "That is the cosine distance. The similarity is the cosine itself."),
        ],
        decimals=3,
        given={"texts": texts},
    )


@drill("edit distance", lesson=4)
def edits(rng: Generator) -> Question | None:
    source, target = WORD_PAIRS[rng.integers(len(WORD_PAIRS))]
    if not 2 <= edit_distance(source, target) <= 3:
        return None
    table = edit_table(source, target)
    last_row = table.iloc[-1].tolist()
    route = [
        f"{edit.action} {edit.new} for {edit.old}"
        if edit.action == "substitute"
        else f"{edit.action} {edit.old or edit.new}"
        for edit in edit_route(source, target)
    ]
    return Question(
        f'Fill in the edit-distance table with "{source}" down the side and "{target}" '
        f"along the top. Every edit costs 1. List the {len(last_row)} numbers of its last "
        "row, starting with the left column.",
        last_row,
        "Each cell is the least of: above + 1, left + 1, and the diagonal + 1 (or + 0 if "
        f"the two letters match).{tabled(table)}"
        f"The distance is {last_row[-1]}. One cheapest route: {', '.join(route)}.",
        [
            (last_row[1:], "Include the left column, which is the cost of deleting every letter."),
            (
                table.iloc[:, -1].tolist(),
                "That is the last column. The first word goes down the side.",
            ),
            (
                [max(len(source), j) for j in range(len(last_row))],
                "When the two letters match, the diagonal move is free.",
            ),
        ],
        decimals=None,
        given={"source": source, "target": target},
    )
