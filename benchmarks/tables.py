"""Seeded tables. Their last column is `y`."""

import pandas as pd
from sklearn.datasets import make_classification, make_friedman1


def classes(rows: int, columns: int, seed: int = 0) -> pd.DataFrame:
    """Three classes. Half the features matter, and one label in twenty is random."""
    features, target = make_classification(
        rows, columns, n_informative=columns // 2, n_classes=3, flip_y=0.05, random_state=seed
    )
    return pd.DataFrame(features).add_prefix("x").assign(y=target)


def values(rows: int, columns: int) -> pd.DataFrame:
    features, target = make_friedman1(rows, columns, noise=1, random_state=0)
    return pd.DataFrame(features).add_prefix("x").assign(y=target)


def as_csv(frame: pd.DataFrame) -> bytes:
    return frame.to_csv(index=False, float_format="%.3f").encode()
