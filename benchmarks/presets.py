"""Each preset beside the tool that it follows. Weka and R time their own growing, with no start-up or reading."""

import re
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import dtviz
from benchmarks import tables
from benchmarks.measure import RUNS, compared, seconds

WEKA = ["java", "-cp", "/usr/share/java/weka.jar"]
R = """
library(rpart)
rows <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE)
cat(system.time(rpart(y ~ ., rows, xval = as.integer(commandArgs(TRUE)[2])))[["elapsed"]])
"""


def rows() -> Iterator[str]:
    numbers = tables.classes(10_000, 10)
    numbers["y"] = "c" + numbers["y"].astype(str)
    features = numbers.drop(columns="y")
    blanks = features.mask(np.random.default_rng(0).random(features.shape) < 0.1).assign(y=numbers["y"])
    # Weka's ID3 takes only categories.
    groups = numbers.assign(
        **{str(name): pd.qcut(cells, 4, [*"abcd"]).astype(str) for name, cells in features.items()}
    )
    with TemporaryDirectory() as folder:
        file = Path(folder) / "rows.csv"

        def beside(work: str, algorithm: str, frame: pd.DataFrame, theirs: Callable[[], float]) -> str:
            frame.to_csv(file, index=False, na_rep="NA" if algorithm == "rpart" else "?")
            grow = partial(dtviz.grow, frame, "y", algorithm=algorithm)
            times = [(seconds(grow), theirs()) for _ in range(RUNS)]
            return compared(work, median(own for own, _ in times), median(other for _, other in times), 2)

        fit = partial(
            DecisionTreeClassifier(random_state=0).fit, features.to_numpy(), numbers["y"].to_numpy()
        )
        yield beside("id3 on categories, beside Weka's Id3", "id3", groups, partial(_weka, "Id3", file))
        yield beside("cart, beside scikit-learn", "cart", numbers, partial(seconds, fit))
        for how, frame in (("", numbers), (", a tenth of the cells missing", blanks)):
            yield beside(f"c4.5{how}, beside J48", "c4.5", frame, partial(_weka, "J48", file))
            yield beside(f"rpart{how}, beside rpart's defaults", "rpart", frame, partial(_rpart, file, 10))
            yield beside("The same, beside xval = 0", "rpart", frame, partial(_rpart, file, 0))


def _weka(name: str, file: Path) -> float:
    printed = subprocess.check_output(
        [*WEKA, f"weka.classifiers.trees.{name}", "-t", file, "-no-cv"], text=True, stderr=subprocess.DEVNULL
    )
    return float(re.findall(r"Time taken to build model: ([\d.]+)", printed)[0])


def _rpart(file: Path, folds: int) -> float:
    return float(
        subprocess.check_output(["Rscript", "-e", R.strip().replace("\n", ";"), file, str(folds)], text=True)
    )
