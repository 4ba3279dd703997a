"""Seeded tables for Weka and rpart, with numbers, categories and missing cells. They are the same on any machine."""

from dataclasses import dataclass
from random import Random

import pandas as pd

SEEDS = range(100)
NEW_ROWS = 25


@dataclass
class Case:
    """`rows` grow the tree, and `new` only get its predictions. Categories are declared, and some never occur."""

    rows: pd.DataFrame
    new: pd.DataFrame

    @property
    def both(self):
        return pd.concat([self.rows, self.new], ignore_index=True)


def case(seed, regression=False):
    """One table in three has no missing cell among its own rows."""
    chance = Random(seed).random

    def below(count):
        return int(chance() * count)

    size, blanks = 30 + below(220), (0, 0.05, 0.2)[seed % 3]
    total, columns = size + NEW_ROWS, {}
    # Features share a hidden cause, so that one can stand in for another.
    hidden, leaning = [chance() for _ in range(total)], [chance() for _ in range(total)]
    for at in range(2 + below(5)):
        tied, effect = chance(), 2 * chance()
        causes = [tied * cause + (1 - tied) * chance() for cause in hidden]
        if at % 2 == below(3) % 2:
            levels, scale = (6, 40, 1000)[below(3)], (1, 10)[below(2)]
            cells, effects = [int(cause * levels) / scale for cause in causes], causes
            kind = "float64"
        else:
            width = 2 + below(5)
            names, worth = [f"{letter}{at}" for letter in "qbzdmfa"], [chance() for _ in range(width)]
            cells, effects = ([listed[int(cause * width)] for cause in causes] for listed in (names, worth))
            kind = pd.CategoricalDtype(names[: width + (chance() < 0.2)])
        leaning = [lean + effect * own for lean, own in zip(leaning, effects, strict=True)]
        lost = [chance() < (blanks if row < size else 0.25) for row in range(total)]
        columns[f"x{at}"] = pd.Series(cells, dtype=kind).mask(lost)
    if regression:
        columns["y"] = [round(100 * lean, 1) for lean in leaning]
    else:
        names, ranked = ["yes", "no", "maybe", "never"][: (2, 2, 3, 4)[below(4)]], sorted(leaning)
        labels = [names[ranked.index(lean) * len(names) // total] for lean in leaning]
        noisy = [names[below(len(names))] if chance() < 0.1 else label for label in labels]
        columns["y"] = pd.Categorical(noisy, names)
    frame = pd.DataFrame(columns)
    return Case(frame[:size], frame[size:])


def for_rpart(seed):
    """One in four predicts a number. R sorts the levels of text that it reads, and so do we."""
    found = case(1000 + seed, regression=seed % 4 == 3)
    plain = dict.fromkeys(found.rows.select_dtypes("category"), "object")
    return Case(found.rows.astype(plain), found.new.astype(plain))
