"""A table and its settings as scikit-learn code. A user's text enters only through `repr`, so it stays text."""

import textwrap

import pandas as pd

from dtviz.engine import Dataset
from dtviz.engine.options import Options
from dtviz.evaluation.versus import has_blank_categories, model_arguments, plain_column


def table_code(data: Dataset) -> str:
    """The first cell: the rows themselves, so that the code needs no file."""
    columns = {feature.name: plain_column(feature).tolist() for feature in data.features}
    # scikit-learn takes labels with a decimal point for a regression target.
    labels = [str(label) if isinstance(label, float) else label for label in data.classes or ()]
    columns[data.target_name] = [labels[t] for t in data.target] if labels else data.target.tolist()
    lines = [
        f"    {name!r}: [{', '.join('nan' if pd.isna(cell) else repr(cell) for cell in cells)}],"
        for name, cells in columns.items()
    ]
    return "\n".join(
        ["from math import nan", "", "import pandas as pd", "", "table = pd.DataFrame({", *lines, "})\n"]
    )


def model_code(
    data: Dataset, options: Options, random_state: int, held_out: tuple[float, int, bool] | None
) -> str:
    """The second cell. `held_out` is the test share, its seed and whether it is stratified."""
    kind = "DecisionTreeRegressor" if data.classes is None else "DecisionTreeClassifier"
    arguments = ", ".join(
        f"{name}={value!r}" for name, value in model_arguments(options, random_state).items()
    )
    lines = [f"from sklearn.tree import {kind}, export_text", ""]
    lines += [f"y = table[{data.target_name!r}]", "X = table.drop(columns=y.name)"]
    if any(feature.categories for feature in data.features):
        lines.append(f"X = pd.get_dummies(X{', dummy_na=True' * has_blank_categories(data)})")
    if held_out:
        share, seed, stratify = held_out
        lines.insert(0, "from sklearn.model_selection import train_test_split")
        split = f"X, y, test_size={share!r}, random_state={seed}{', stratify=y' * stratify}"
        lines.append(f"X, X_test, y, y_test = train_test_split({split})")
    lines += ["", *textwrap.wrap(f"model = {kind}({arguments})", 100, subsequent_indent="    ")]
    lines += ["model.fit(X, y)", "print(export_text(model, feature_names=list(X.columns), max_depth=50))"]
    return "\n".join([*lines, *["print(model.score(X_test, y_test))"] * bool(held_out), ""])
