"""Recommend from features that somebody has written down, such as a film's genres."""

from dataclasses import replace

import numpy as np
import pandas as pd

from fda_helpers.methods.inputs import Floats, Integers, as_frame, as_matrix, require_number
from fda_helpers.methods.latent_factors import best_profiles, match, require_room
from fda_helpers.methods.ratings import BIAS_PENALTY, Recommender, fit_biases, look_up


class ItemFeatures(Recommender):
    """The baseline, plus a ridge regression for each user on the items' features.

    `features` has a row for each item, under its label. An item that nobody has rated has no
    bias, but its features still count.

    >>> features = pd.DataFrame({"scary": [1, 0]}, index=["Jaws", "Up"])
    >>> pairs = [["Ann", "Jaws"], ["Ann", "Up"], ["Bo", "Jaws"], ["Bo", "Up"]]
    >>> model = ItemFeatures(features, penalty=1).fit(pairs, [5, 1, 1, 5])
    >>> model.users_["scary"].round(2).to_dict()
    {'Ann': 1.08, 'Bo': -1.08}
    """

    def __init__(self, features: pd.DataFrame, penalty: float = 15) -> None:
        require_number(penalty, "penalty", above=True)
        self.features, self.penalty = as_frame(features, "features"), penalty
        if self.features.index.has_duplicates:
            raise ValueError("features has two rows for one item: keep one row for each.")

    def _learn(self) -> None:
        known = self.ratings_
        if absent := known.items.difference(self.features.index).tolist():
            raise ValueError(
                f"features has no row for the item {absent[0]!r}: its index must hold the "
                "items' labels, as after .set_index('movieId')."
            )
        _, item_bias = fit_biases(known)
        unrated = self.features.index.difference(known.items).rename(known.items.name)
        self.ratings_ = known = replace(known, items=known.items.append(unrated))
        features, names = as_matrix(self.features.loc[known.items], "features")
        require_room(known, len(names))
        self._items = np.column_stack([np.pad(item_bias, (0, len(unrated))), features])
        penalties = np.array([BIAS_PENALTY] + [self.penalty] * len(names), dtype=float)
        users = best_profiles(known.matrix(known.values - self.mean_), self._items, penalties)
        self.users_ = pd.DataFrame(users, known.users, pd.Index(["bias", *names]))

    def _score(self, rows: Integers, columns: Integers) -> Floats:
        return self.mean_ + match(look_up(self.users_, rows), look_up(self._items, columns))
