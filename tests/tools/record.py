"""Ask Weka and rpart about the tables in tables.py, and write their answers beside this file.

apt-get install weka r-cran-rpart
python -m tests.tools.record
"""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from tests.tools.tables import SEEDS, case, for_rpart

HERE = Path(__file__).parent
WEKA = ["java", "-XX:TieredStopAtLevel=1", "-cp", "/usr/share/java/weka.jar", "weka.classifiers.trees.J48"]
R = """
library(rpart)
for (file in commandArgs(TRUE)) {
  both <- read.csv(file, na.strings = "", stringsAsFactors = TRUE)
  fit <- rpart(y ~ ., both[both$own == 1, names(both) != "own"], xval = 0, na.action = na.pass)
  writeLines(capture.output(print(fit)), paste0(file, ".tree"))
  write.csv(fit$cptable, paste0(file, ".cp"), row.names = FALSE)
  answers <- if (is.factor(both$y)) predict(fit, both, type = "class") else signif(predict(fit, both), 7)
  writeLines(as.character(answers), paste0(file, ".answers"))
}
"""


def as_arff(frame):
    kinds = {
        name: "numeric" if cells.dtype.kind == "f" else "{" + ",".join(cells.cat.categories) + "}"
        for name, cells in frame.items()
    }
    head = ["@relation made", *(f"@attribute {name} {kind}" for name, kind in kinds.items()), "@data", ""]
    return "\n".join(head) + frame.to_csv(header=False, index=False, na_rep="?")


def j48_tree(file, *options):
    printed = subprocess.check_output([*WEKA, "-t", file, "-no-cv", *options], text=True)
    return re.search(r"J48 (un)?pruned tree.*Size of the tree : \t\d+\n", printed, re.DOTALL)[0]


def ask_weka(folder, seed):
    """The trees, and the pruned one's class (by its position) and that class's share for every row."""
    found, own, both = case(seed), folder / f"{seed}.arff", folder / f"{seed}-both.arff"
    own.write_text(as_arff(found.rows))
    both.write_text(as_arff(found.both))
    printed = subprocess.check_output([*WEKA, "-t", own, "-T", both, "-p", "0"], text=True)
    answers = re.findall(r"^ *\d+ +\d+:\S+ +(\d+):\S+ +\+? *([\d.]+) *$", printed, re.MULTILINE)
    return {
        "pruned": j48_tree(own),
        "unpruned": j48_tree(own, "-U"),
        "classes": "".join(str(int(place) - 1) for place, _ in answers),
        "shares": " ".join(share for _, share in answers[len(found.rows) :]),
    }


def ask_rpart(folder):
    files = [folder / f"{seed}.csv" for seed in SEEDS]
    for seed, file in zip(SEEDS, files, strict=True):
        found = for_rpart(seed)
        found.both.assign(own=(found.both.index < len(found.rows)).astype(int)).to_csv(file, index=False)
    (script := folder / "ask.R").write_text(R)
    subprocess.run(["Rscript", script, *files], check=True)
    return [
        {
            "tree": Path(f"{file}.tree").read_text(),
            "cp": pd.read_csv(f"{file}.cp").round(8).to_numpy().tolist(),
            "answers": " ".join(Path(f"{file}.answers").read_text().split()),
        }
        for file in files
    ]


def save(name, answers):
    (HERE / name).write_text("".join(json.dumps(answer) + "\n" for answer in answers))


if __name__ == "__main__":
    with TemporaryDirectory() as name, ThreadPoolExecutor(2) as pool:
        save("rpart.jsonl", ask_rpart(Path(name)))
        save("j48.jsonl", pool.map(lambda seed: ask_weka(Path(name), seed), SEEDS))
