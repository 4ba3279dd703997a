"""A table and its settings as scikit-learn code. A user's text enters only through `repr`, so it stays text."""

import json
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from math import nan

import pandas as pd

from dtviz.engine import Dataset, Label, Options
from dtviz.evaluation.versus import has_blank_categories, model_arguments, plain_column
from dtviz.text import Message

MAX_CELLS_SHOWN = 50_000
SCRIPT, ROWS_FILE = "tree.py", "table.json"

# The test share, its seed and whether it is stratified; or the test rows themselves; or none.
HeldOut = tuple[float, int, bool] | Dataset | None


@dataclass(frozen=True)
class Cell:
    title: Message
    code: str
    # A cell of rows is long, and not worth colouring.
    holds_rows: bool = False


@dataclass(frozen=True)
class File:
    label: Message
    name: str
    content: Callable[[], str]


@dataclass(frozen=True)
class Code:
    """The cells run in order. The script runs alone."""

    cells: list[Cell]
    files: list[File]


def sklearn_code(
    data: Dataset, options: Options, random_state: int, held_out: HeldOut = None, comment: str = ""
) -> Code:
    """Code that grows the tree of `fit_sklearn(tree, data, random_state)`.

    With a share, `data` has all the rows. With test rows, it has the training rows. `comment` heads the model's cell.
    """
    test = held_out if isinstance(held_out, Dataset) else None
    head = "".join(f"# {line}\n" for line in textwrap.wrap(comment, 98))
    model = Cell(Message("versus.model_cell"), head + model_code(data, options, random_state, held_out))
    script = File(Message("versus.download"), SCRIPT, lambda: f"{table_code(data, test)}\n{model.code}")
    if (len(data) + len(test or ())) * len(data.features) <= MAX_CELLS_SHOWN:
        table = Cell(Message("versus.table_cell"), table_code(data, test), holds_rows=True)
        return Code([table, model], [script])
    lines = ["import json", "", "import pandas as pd", ""]
    lines += [f"with open({ROWS_FILE!r}) as file:", "    rows = json.load(file)"]
    names = ("table", "test") if test else ("table",)
    lines += [f"{name} = pd.DataFrame(rows[{name!r}])" for name in names]
    reading = Cell(Message("versus.file_cell", name=ROWS_FILE), "\n".join([*lines, ""]))
    label = Message("versus.download_rows", name=ROWS_FILE)
    rows = File(label, ROWS_FILE, lambda: json.dumps(_tables(data, test)))
    return Code([reading, model], [rows, script])


def table_code(data: Dataset, test: Dataset | None = None) -> str:
    """The rows themselves, so that the code needs no file."""
    lines = ["from math import nan", "", "import pandas as pd"]
    for name, columns in _tables(data, test).items():
        listed = (f"    {column!r}: {cells!r}," for column, cells in columns.items())
        lines += ["", f"{name} = pd.DataFrame({{", *listed, "})"]
    return "\n".join([*lines, ""])


def model_code(data: Dataset, options: Options, random_state: int, held_out: HeldOut) -> str:
    test = held_out if isinstance(held_out, Dataset) else None
    kind = "DecisionTreeRegressor" if data.classes is None else "DecisionTreeClassifier"
    lines = [f"from sklearn.tree import {kind}, export_text", ""]
    labels, coded, names = _labels(test or data), "", ""
    if labels != sorted(labels):
        # scikit-learn sorts "10" before "5", and their order decides tied leaves and stratified rows.
        lines.append(f"classes = {labels!r}")
        coded, names = ".map(classes.index)", ", class_names=[str(classes[k]) for k in model.classes_]"
    weights = [name for name in [data.weights_name] if name]
    lines += [f"weights = table.pop({name!r})" for name in weights]
    tested = weights if test and test.weights_name else []
    lines += [f"test_weights = test.pop({name!r})" for name in tested]
    lines += [f"y = table[{data.target_name!r}]{coded}", "X = table.drop(columns=y.name)"]
    if test:
        lines += [f"y_test = test[y.name]{coded}", "X_test = test.drop(columns=y.name)"]
    if categories := [feature.name for feature in data.features if feature.categories]:
        blanks = ", dummy_na=True" if has_blank_categories(data) else ""
        lines.append(f"X = pd.get_dummies(X{blanks})")
        if test:
            lines.append(f"X_test = pd.get_dummies(X_test, columns={categories!r}{blanks})")
            lines.append("X_test = X_test.reindex(columns=X.columns, fill_value=False)")
    if isinstance(held_out, tuple):
        share, seed, stratify = held_out
        lines.insert(0, "from sklearn.model_selection import train_test_split")
        split = f"X, y, test_size={share!r}, random_state={seed}{', stratify=y' if stratify else ''}"
        lines.append(f"X, X_test, y, y_test = train_test_split({split})")
    given = model_arguments(options, random_state)
    if isinstance(asked := options.plain()["class_weight"], dict):
        keys = dict(zip(map(str, data.classes or ()), range(len(labels)) if coded else labels, strict=False))
        asked = {key: asked.get(name, 1.0) for name, key in keys.items()}
    given |= {"class_weight": asked} if asked else {}
    arguments = ", ".join(f"{name}={value!r}" for name, value in given.items())
    call = f"model = {kind}({arguments})"
    # A class's name must not be broken over two lines.
    lines += ["", *([call] if asked else textwrap.wrap(call, 100, subsequent_indent="    "))]
    lines += [
        f"model.fit(X, y{', sample_weight=weights' if weights else ''})",
        f"print(export_text(model, feature_names=list(X.columns){names}, max_depth=50))",
    ]
    if held_out:
        lines.append(f"print(model.score(X_test, y_test{', test_weights' if tested else ''}))")
    return "\n".join([*lines, ""])


def _labels(data: Dataset) -> list[Label]:
    """scikit-learn takes labels with a decimal point for a regression target, and cannot sort mixed ones."""
    classes = data.classes or ()
    return list(classes) if all(isinstance(label, int) for label in classes) else list(map(str, classes))


def _tables(data: Dataset, test: Dataset | None) -> dict[str, dict[str, list[Label]]]:
    # Test rows have the training rows' classes, and may have more.
    labels = _labels(test or data)

    def columns(rows: Dataset) -> dict[str, list[Label]]:
        cells = {f.name: [nan if pd.isna(c) else c for c in plain_column(f).tolist()] for f in rows.features}
        if rows.weights_name and rows.weights is not None:
            cells[rows.weights_name] = rows.weights.tolist()
        cells[rows.target_name] = [labels[t] for t in rows.target] if labels else rows.target.tolist()
        return cells

    return {"table": columns(data)} | ({"test": columns(test)} if test else {})
