"""Lessons 17 to 19: centres, hierarchies, density and judging clusters."""

from itertools import islice

import numpy as np
import pandas as pd
from numpy.random import Generator

from fda_helpers.methods.centres import kcentre, kmeans_steps, kmedians_steps
from fda_helpers.methods.cluster_quality import (
    against_classes,
    purity,
    silhouettes,
    squares_by_cluster,
    sums_of_squares,
)
from fda_helpers.methods.density import NOISE, dbscan
from fda_helpers.methods.distances import distance_matrix, pairwise
from fda_helpers.methods.hierarchy import LINKAGES, agglomerate, merge_tables
from fda_helpers.methods.inputs import Integers
from fda_helpers.practice.drill import Question, drill
from fda_helpers.practice.writing import listed, tabled, text

MEASURES = {"single": "smallest", "complete": "largest", "average": "mean"}


@drill("k-means round", lesson=17)
def kmeans_round(rng: Generator) -> Question | None:
    points = _plane(rng, 6)
    start = points[:2].astype(float)
    squared = np.rint(pairwise(points.astype(float), start) ** 2)
    if (squared[:, 0] == squared[:, 1]).any():
        return None
    rounds = list(islice(kmeans_steps(points, start), 2))
    labels, moved = rounds[0].labels, rounds[-1].positions
    sizes = rounds[0].sizes[:, np.newaxis]
    if sizes.min() < 2:
        return None
    steps = pd.DataFrame(squared, _pairs(points), ["to centre 0", "to centre 1"])
    means = [
        f"Centre {j} moves to the mean of {listed(_pairs(points[labels == j]))}, which is "
        f"({listed(centre)})."
        for j, centre in enumerate(moved)
    ]
    return Question(
        f"The records are {listed(_pairs(points))}. Centres 0 and 1 start on the first two. "
        "Do one assignment step and one update step of k-means, and give the new centres as "
        "`[[x0, y0], [x1, y1]]`.",
        moved,
        "Each record joins the centre at the smaller squared distance."
        + tabled(steps.assign(cluster=labels))
        + "\n\n".join(means),
        [
            (
                (moved * sizes - start) / (sizes - 1),
                "The record that a centre started on is in its cluster, and counts too.",
            ),
            (
                list(islice(kmedians_steps(points, start), 2))[-1].positions,
                "That is a round of k-medians. k-means moves each centre to the mean.",
            ),
            (moved[::-1], "Those are the right centres in the wrong order."),
        ],
        given={"points": points},
    )


@drill("WSS and BSS", lesson=17)
def within_and_between(rng: Generator) -> Question | None:
    values, labels = _groups(rng, rng.permutation([2, 3, 4])[:2])
    means = np.array([values[labels == j].mean() for j in (0, 1)])
    overall = values.mean()
    if (np.append(means, overall) * 2 % 1).any():
        return None
    shares = squares_by_cluster(values, labels)
    within, between, total = sums_of_squares(values, labels)
    deviations = values - means[labels]
    terms = [
        f"{size} × ({text(mean)} − {text(overall)})²"
        for size, mean in zip(shares["records"], means, strict=True)
    ]
    return Question(
        f"Two clusters hold the values {_braced(values, labels)}. Find `[WSS, BSS]`.",
        [within, between],
        f"The clusters' means are {listed(means, ' and ')}, and the overall mean is "
        f"{text(overall)}.\n\n"
        f"WSS adds the squared distances to the clusters' means: "
        f"{listed(deviations**2, ' + ')} = {text(within)}.\n\n"
        f"BSS = {' + '.join(terms)} = {text(between)}.\n\n"
        f"As a check, the squared distances to the overall mean add up to {text(total)}.",
        [
            (
                [within, (shares["BSS"] / shares["records"]).sum()],
                "In BSS, multiply each cluster's squared distance by its size.",
            ),
            ([np.abs(deviations).sum(), between], "Square the distances in WSS too."),
            (
                [within, shares["records"] @ (means - means.mean()) ** 2],
                "The overall mean is that of all the values, not of the two centres.",
            ),
            ([within, total], "The second number is the TSS. BSS is TSS − WSS."),
        ],
        given={"values": values, "labels": labels},
    )


@drill("farthest-first", lesson=17)
def farthest_first(rng: Generator) -> Question | None:
    values, first = _line(rng, 7, 40), int(rng.integers(1, 6))
    found = kcentre(values, 3, first=first)
    centres = found.positions.ravel()
    to_each = np.abs(values - centres[:, np.newaxis])
    gaps = np.minimum.accumulate(to_each)
    if any((row == row.max()).sum() > 1 for row in gaps[:2]):
        return None
    names = [f"centres {listed(centres[: i + 1])}" for i in range(3)]
    return Question(
        f"Records lie at {listed(values)}. Starting from {values[first]}, pick three centres by "
        "farthest-first. Give `[second centre, third centre, radius]`.",
        [*centres[1:], found.radius],
        "Each row holds every record's distance to its nearest centre so far."
        + tabled(pd.DataFrame(gaps, names, values))
        + "The largest in a row picks the next centre. The largest in the last is the radius.",
        [
            ([*centres[1:], gaps[1].max()], "Measure the radius after adding the third centre."),
            ([*centres[1:], gaps[2].sum()], "The radius is the largest distance, not the total."),
            (
                [centres[1], values[to_each[1].argmax()], found.radius],
                "Measure each record from its nearest centre, not from the latest.",
            ),
        ],
        decimals=None,
        given={"values": values, "first": first},
    )


@drill("linkage distance", lesson=18)
def linkage_distance(rng: Generator) -> Question | None:
    points, linkage = _plane(rng, 5), str(rng.choice(list(LINKAGES)))
    one, other = points[:2], points[2:]
    between = distance_matrix(one, "manhattan", to=other).to_numpy()
    # The first two records merge, and then the other three join one at a time.
    answers = {}
    for name, link in LINKAGES.items():
        row = link(between[0], between[1], 1 / 2)
        answers[name] = link(link(row[:1], row[1:2], 1 / 2), row[2:], 1 / 3).item()
    return Question(
        f"One cluster holds {listed(_pairs(one))} and another holds {listed(_pairs(other))}. With "
        f"**Manhattan** distance, how far apart are they by **{linkage} link**?",
        answers[linkage],
        "There are 2 × 3 = 6 distances between the clusters."
        + tabled(pd.DataFrame(between, _pairs(one), _pairs(other)))
        + f"{linkage.capitalize()} link takes the {MEASURES[linkage]} of them.",
        [
            *((answers[name], _other_linkage(name)) for name in LINKAGES if name != linkage),
            (
                np.abs(one.mean(axis=0) - other.mean(axis=0)).sum(),
                "That is the distance between the clusters' means. Use the pairs of records.",
            ),
        ],
        given={"one": one, "other": other, "linkage": linkage},
    )


@drill("merge heights", lesson=18)
def merge_heights(rng: Generator) -> Question | None:
    linkage = str(rng.choice(list(LINKAGES)))
    records = pd.DataFrame(rng.integers(0, 10, size=(5, 3)), list("ABCDE"))
    distances = distance_matrix(records, "manhattan")
    steps = merge_tables(distances, linkage)
    tied = (np.isclose(step.distances.to_numpy(), step.height).sum() > 2 for step in steps)
    if any(tied):
        return None
    working = [
        f"{step.first} and {step.second} are closest, and merge at {text(step.height)}."
        + (tabled(after.distances) if after else "")
        for step, after in zip(steps, [*steps[1:], None], strict=True)
    ]
    return Question(
        f"Cluster these five records by **{linkage} link**, and list the heights of the four "
        f"merges in order.{tabled(distances)}",
        [step.height for step in steps],
        f"The distance between two clusters is the {MEASURES[linkage]} of the distances "
        f"between their records.\n\n{''.join(working)}",
        [
            (agglomerate(distances, name)[:, 2], _other_linkage(name))
            for name in LINKAGES
            if name != linkage
        ],
        given={"distances": distances, "linkage": linkage},
    )


@drill("DBSCAN roles", lesson=19)
def dbscan_roles(rng: Generator) -> Question | None:
    values = _line(rng, 8, 22)
    eps, least = int(rng.integers(2, 4)), int(rng.integers(3, 5))
    found = dbscan(values, eps, least)
    if len(set(found.roles)) < 3:
        return None
    core, noise = values[found.core], values[found.labels == NOISE]

    def slip(eps: float, least: int) -> list[Integers]:
        other = dbscan(values, eps, least)
        return [values[other.core], values[other.labels == NOISE]]

    return Question(
        f"Records lie at {listed(values)}. Run DBSCAN with eps = {eps} and min_points = {least}. "
        "A neighbourhood includes the record itself and anything exactly eps away. Give "
        "`[[the core records], [the noise records]]`, each from smallest to largest.",
        [core, noise],
        f"A record with {least} or more in its neighbourhood is core. Of the rest, those within "
        f"{eps} of a core record are border, and the others are noise."
        + tabled(found.table(values).rename_axis("record")),
        [
            (slip(eps, least + 1), "Each record counts as one of its own neighbours."),
            (slip(eps - 0.5, least), "A record exactly eps away is in the neighbourhood."),
            (
                [core, values[~found.core]],
                "A record that is not core is still border if a core record reaches it.",
            ),
            (
                [core, values[found.neighbours == 1]],
                "Having a neighbour is not enough to escape being noise: it must be core.",
            ),
        ],
        decimals=None,
        given={"values": values, "eps": eps, "min_points": least},
    )


@drill("purity", lesson=19)
def cluster_purity(rng: Generator) -> Question | None:
    cells = np.repeat(
        np.arange(6), rng.multinomial(rng.choice([14, 34, 44]), rng.dirichlet([1] * 6)) + 1
    )
    actual, labels = np.array(["spam", "ham"])[cells // 3], cells % 3
    counts = against_classes(actual, labels)
    best, n = counts.max(), len(cells)
    return Question(
        "Find the purity of this clustering, as a fraction."
        + tabled(counts.add_prefix("cluster ")),
        purity(actual, labels),
        f"The commonest class in each cluster has {listed(best)} records, out of {n} in all.\n\n"
        f"({listed(best, ' + ')}) / {n} = {text(best.sum() / n)}",
        [
            (
                counts.max(axis=1).sum() / n,
                "Take the largest count in each cluster, not each class.",
            ),
            (
                (best / counts.sum()).mean(),
                "Every record counts equally, so big clusters count more.",
            ),
        ],
        given={"actual": actual, "labels": labels},
    )


@drill("silhouette", lesson=19)
def one_silhouette(rng: Generator) -> Question | None:
    values, labels = _groups(rng, np.array([2, 3, 2]))
    record = int(rng.integers(2, 5))
    a, b, score = silhouettes(values, labels).iloc[record]
    gaps = np.abs(values - values[record])
    own, others = np.delete(gaps, record)[2:4], [gaps[labels == j] for j in (0, 2)]

    def scored(a: float, b: float) -> float:
        return (b - a) / max(a, b)

    means = [f"({listed(other, ' + ')}) / 2 = {text(other.mean())}" for other in others]
    return Question(
        f"Three clusters hold the values {_braced(values, labels)}. Find the silhouette of the "
        f"record at {values[record]}.",
        score,
        f"Its mean distance to the rest of its cluster is a = ({listed(own, ' + ')}) / 2 = "
        f"{text(a)}.\n\nIts mean distances to the other clusters are {' and '.join(means)}, so "
        f"b = {text(b)}.\n\n({text(b)} − {text(a)}) / {text(max(a, b))} = {text(score)}",
        [
            (scored(a * 2 / 3, b), "Leave the record itself out when you average for a."),
            (scored(a, np.mean(others)), "b is for the nearest other cluster alone."),
            (scored(a, np.min(others)), "b is a mean over a whole cluster, not one distance."),
            (-score, "The top of the fraction is b − a."),
        ],
        given={"values": values, "labels": labels, "record": record},
    )


def _line(rng: Generator, count: int, limit: int) -> Integers:
    return np.sort(rng.choice(limit, size=count, replace=False))


def _plane(rng: Generator, count: int) -> Integers:
    return np.column_stack(np.divmod(rng.choice(100, size=count, replace=False), 10))


def _groups(rng: Generator, sizes: Integers) -> tuple[Integers, Integers]:
    """Values on a line, and labels that divide them into runs of these sizes."""
    return _line(rng, sizes.sum(), 25), np.repeat(np.arange(len(sizes)), sizes)


def _pairs(points: Integers) -> list[str]:
    return [f"({listed(point)})" for point in points]


def _braced(values: Integers, labels: Integers) -> str:
    return " and ".join(f"{{{listed(values[labels == j])}}}" for j in np.unique(labels))


def _other_linkage(name: str) -> str:
    return f"That is {name} link, which takes the {MEASURES[name]} distance between clusters."
