"""Calls, commands and links that docs/reference.md promises, each reduced to the part that must not change.

Sentences and the layout of pages may change, so no result holds any.
"""

import io
import json
import re
import shlex
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from dtviz.cli import main
from dtviz.text import ENGLISH
from tests.pages import ROOT, open_link, pack, rows_in

# Numbers and categories with blanks, and both kinds of target.
MIXED = (
    b"size,colour,price,sold\n"
    + "".join(
        f"{'' if n % 9 == 4 else n * 7 % 11 / 2},{('red', 'blue', 'green', 'red', '')[n * 3 % 5]},"
        f"{n * n % 13 + n * 7 % 11},{'yes' if (n * 7 % 11 > 4) != (n % 5 == 2) else 'no'}\n"
        for n in range(36)
    ).encode()
)
SHEET = (
    "Marks\n\nId;Oră;Zi;Admis\n1;2,5;Luni;nu\n2;abs;luni;nu\n3;7;?;da\n4;8,5;Joi;da\n5;1;Joi;nu\n".encode()
)
FILES = {"mixed.csv": MIXED, "sheet.csv": SHEET, "empty.csv": b""}
WIDE_PETALS = {"feature": "petal width", "kind": "threshold", "threshold": 0.8}
COOL_OR_NOT = {"feature": "Temperature", "kind": "groups", "groups": [["Cool"], ["Hot", "Mild"]]}

READINGS = [
    ("penguins.csv", {}),
    ("study_pass.csv", {}),
    ("mixed.csv", {"target": "price", "features": ["size"]}),
    ("sheet.csv", {}),
    ("sheet.csv", {"encoding": "utf-8", "separator": ";", "decimal": ",", "header": 3, "missing": ["abs"]}),
    ("sheet.csv", {"merge_case": False, "strays_as_missing": ["Oră"], "kinds": {"Id": "number"}}),
    ("sheet.csv", {"target": "nothing"}),
    ("empty.csv", {}),
]
GROWINGS = [
    ("play_tennis.csv", "Play Tennis", {}),
    ("play_tennis.csv", "Play Tennis", {"criterion": "entropy", "order": "breadth"}),
    ("play_tennis.csv", "Play Tennis", {"criterion": "gain_ratio", "categorical": "binary", "max_depth": 2}),
    ("play_tennis.csv", "Play Tennis", {"choices": {(): COOL_OR_NOT}, "max_depth": 1}),
    ("study_pass.csv", "Pass?", {}),
    ("study_grade.csv", "Grade", {}),
    ("study_grade.csv", "Grade", {"task": "classification", "max_depth": 1}),
    ("iris.csv", "species", {}),
    ("iris.csv", "species", {"choices": {(): WIDE_PETALS, (1, 0): None}, "min_samples_split": 50}),
    ("iris.csv", "species", {"features": ["sepal width", "sepal length"], "min_samples_leaf": 30}),
    ("penguins.csv", "species", {"min_impurity_decrease": 0.02}),
    ("sine.csv", "y", {"order": "best", "max_leaf_nodes": 5}),
    ("mixed.csv", "sold", {"max_depth": 3}),
    ("mixed.csv", "price", {"criterion": "squared_error", "categorical": "binary", "max_depth": 2}),
    ("mixed.csv", "sold", {"algorithm": "c4.5", "confidence": 0.4}),
    ("mixed.csv", "price", {"algorithm": "rpart", "min_samples_split": 8, "min_samples_leaf": 3, "cp": 0.05}),
    ("play_tennis.csv", "Play Tennis", {"algorithm": "id3", "class_weight": "balanced"}),
    ("mixed.csv", "sold", {"algorithm": "cart", "weights": "price", "criterion": "error", "max_depth": 2}),
    ("iris.csv", "colour", {}),
    ("iris.csv", "species", {"criterion": "chance"}),
    ("iris.csv", "species", {"task": "regression"}),
    ("iris.csv", "species", {"max_depth": -1}),
    ("iris.csv", "species", {"choices": {(5,): None}}),
]
ENSEMBLES = [
    ("grow_forest", "iris.csv", "species", {"trees": 3, "max_depth": 2, "seed": 1}),
    ("grow_forest", "sine.csv", "y", {"trees": 2, "max_depth": 1, "max_features": None}),
    ("boost", "moons.csv", "moon", {"rounds": 3}),
    ("boost", "sine.csv", "y", {"method": "gradient", "rounds": 2, "max_depth": 1, "learning_rate": 0.5}),
]
MODELS = [
    ("moons.csv", DecisionTreeClassifier, {"max_depth": 2}),
    ("sine.csv", DecisionTreeRegressor, {"max_leaf_nodes": 4}),
    ("moons.csv", DecisionTreeClassifier, {"class_weight": {"upper": 2}}),
]
COMMANDS = [
    "inspect penguins --json",
    "inspect sheet.csv --json --lang ro",
    "inspect sheet.csv --json --encoding utf-8 --separator ';' --decimal , --header 3 --missing abs",
    "inspect sheet.csv --json --kind Id=number --no-merge-case --strays-as-missing Oră --target Zi",
    "inspect iris",
    "grow iris",
    "grow play_tennis --json --criterion entropy --categorical binary --order breadth --max-depth 2",
    "grow iris --json --test-share 0.2 --seed 3 --stratify --ccp-alpha 0.05",
    "grow iris --json --test-share 0.2 --choices '{\"root.1\": null}'",
    "grow mixed.csv --json --target price --features size,colour --task regression --max-leaf-nodes 3",
    "grow moons --json --min-samples-split 60 --min-samples-leaf 20 --min-impurity-decrease 0.02",
    "export study_grade --ccp-alpha 0.2 -o out.json",
    *(f"export study_pass --node root --phase split -o out.{kind}" for kind in ("txt", "tex", "dot", "svg")),
    "export study_pass --lang ro -o out.html",
    "worksheet --seed 3 --variants 2 --level 2 --kinds gain,stop -o out.html",
    "grow penguins --json --algorithm rpart --cp 0.1 --class-weight balanced",
    "grow iris --algorithm c4.5 --unpruned --style j48 --all",
    "predict mixed.csv mixed.csv --target sold -o out.csv",
    "export study_pass --frames 1-2 --pace detailed -o out.pdf",
    "worksheet play_tennis --kinds gain -o out.xml",
    "--help",
    "serve --help",
    "grow nothing.csv",
    "grow empty.csv",
    "grow iris --max-depth deep",
    "grow iris --target colour",
    "export iris -o out.zip",
    "worksheet --kinds riddles -o out.html",
]
# MIXED and SHEET stand for those tables, packed.
LINKS = [
    "/",
    "/prune",
    "/predict",
    "/build",
    "/?data=iris&criterion=entropy&max_depth=3&node=root.1.0&phase=search&lang=ro",
    *(f"/?data={name}" for name in ("play_tennis", "study_pass", "study_grade", "wine", "lookahead", "xor")),
    "/?data=breast_cancer",
    "/?data=penguins",
    "/?data=penguins&max_depth=none&all_rows=1&hide_settings=1&guess=1",
    "/?data=penguins&target=island&left_out=species,sex",
    "/?data=play_tennis&criterion=gain_ratio&categorical=binary&order=breadth",
    "/?data=study_grade&task=classification",
    "/?data=sine&criterion=squared_error&order=best&max_leaf_nodes=5",
    "/?data=moons&min_samples_split=20&min_samples_leaf=5&min_impurity_decrease=0.01",
    "/?test_share=0.2",
    "/?test_share=usual&seed=3&stratify=1",
    "/?choices=root~3~t~0.8_root.1.0~leaf",
    "/?data=play_tennis&choices=root~1~g~0~1.2",
    "/?data=upload&table=MIXED",
    "/?table=MIXED&target=price&max_depth=2",
    "/?table=MIXED&choices=root~0~m_root.0~1~g~0.m~1.2_root.0.0~0~t~2.25~0&max_depth=3",
    '/?table=SHEET&reading={"strays_as_missing":["Oră"],"merge_case":false}',
    "/prune?data=breast_cancer&alpha=0.015",
    "/prune?data=sine&alpha=0.01&folds=3&test_share=0",
    "/prune?data=iris&test_share=usual&choices=root~0~t~5.5&alpha=0.03",
    "/prune?data=iris&pruning=reduced_error&validation=third",
    "/prune?data=play_tennis&method=early",
    "/prune?table=MIXED&seed=2",
    "/predict?data=wine&alpha=0.05",
    "/predict?data=play_tennis&show=row",
    "/predict?data=sine&max_depth=2&test_share=0.5",
    "/predict?built=root~0~t~5.5&use_built=1",
    "/predict?built=root~0~t~5.5&finished=1&use_built=1&alpha=0.03",
    "/build?built=root~2~t~2.45_root.0~leaf_root.1~3~t~1.75",
    "/build?data=play_tennis&built=root~1~g~0~1~2&finished=1",
    "/build?data=lookahead&finished=1",
    "/build?table=MIXED&built=root~0~t~2.25~0",
    "/compare?view=trees",
    "/compare?view=trees&data=play_tennis&left=gain_ratio&right=gini&left_categorical=binary&left_depth=2",
    "/compare?view=trees&data=play_tennis&right_categorical=binary&right_depth=1",
    "/compare?view=sklearn&test_share=0.2&random_state=20",
    "/compare?view=resample&data=wine",
    "/?data=moons&alpha=0.02&pace=detailed&panel=algorithm&node=root.1&step=2",
    "/prune?data=moons&alpha=0.02",
    "/?data=penguins&algorithm=c4.5&confidence=0.1",
    "/?data=sine&algorithm=rpart&cp=0.05",
    "/?data=play_tennis&algorithm=id3&class_weight=No%3D2",
    "/?table=MIXED&target=sold&weights=price&max_depth=2",
    "/predict?table=MIXED&target=sold&held_from=column&held_column=colour&held_value=red&which=test",
    "/predict?table=MIXED&target=sold&held_from=file&held_table=MIXED&pruning=reduced_error",
    "/compare?view=algorithms&data=play_tennis&left_algorithm=id3&right_algorithm=cart",
    "/ensembles?data=moons&ensemble=forest&trees=3&max_features=1&draws=4&member=2",
    "/ensembles?data=sine&ensemble=gradient&rounds=3&learning_rate=0.5&member_depth=2&member=3",
    "/ensembles?data=moons&ensemble=adaboost&stumps=gini&rounds=3&member=2",
    # These need only open.
    "/practice?practice=sheets&kinds=gain,stop&variants=3&solution=never&source=made_up",
    "/learn",
    "/learn?screen=threshold",
    "/data?table=MIXED",
    *(f"/predict?show={name}" for name in ("scores", "importances", "rules", "node", "file")),
    "/practice?practice=course&number=3",
    "/practice?practice=new&exercise=gain&level=2&variant=7&source=made_up",
    "/practice?practice=new&exercise=threshold&source=table",
    "/practice?practice=sheets",
    "/compare?view=impurity",
    "/compare?view=id",
    "/compare?view=bayes&changing=petal+width&rescale=1&log=1&duplicate=1&blank=1",
    # A wrong value falls back to its default, with a notice.
    "/?data=study_pass&max_depth=0",
    "/?data=study_pass&choices=root~9~m",
]


def content(name):
    return FILES[name] if name in FILES else (ROOT / "data" / name).read_bytes()


def read(name, overrides):
    table = dtviz.read_table(content(name), **overrides)
    top = table.frame.head(5).astype(object)
    return {
        "target": table.target,
        "rows": len(table.frame),
        "columns": [[column.name, column.kind, column.missing] for column in table.columns],
        "top": top.where(top.notna(), None).to_numpy().tolist(),
    }


def grow(name, target, options):
    table = dtviz.read_table(content(name))
    return traced(dtviz.grow(table, target, **options), table.frame)


def ensemble(call, name, target, options):
    table = dtviz.read_table(content(name))
    made, rows = getattr(dtviz, call)(table, target, **options), table.frame.iloc[::30]
    stages = [stage.tolist() for stage in made.staged_predict(rows)]
    return {"to_dict": made.to_dict(), "staged_predict": stages, "oob_score": made.oob_score}


def from_sklearn(name, kind, options):
    frame = pd.read_csv(io.BytesIO(content(name)))
    features, target = frame.iloc[:, :-1], frame.iloc[:, -1]
    model = kind(random_state=0, **options).fit(features, target)
    return traced(dtviz.from_sklearn(model, features, target), features)


def traced(trace, frame):
    whole, path = trace.to_dict(), trace.pruning_path()
    pruned = trace.prune(path[len(path) // 2].alpha * 1.001)
    candidates = {name: trace.candidates(0, name).head(4) for name in whole["features"][:2]}
    return {
        "to_dict": whole,
        "predict": trace.predict(frame.iloc[:: 1 + len(frame) // 15]).tolist(),
        "candidates": {
            name: json.loads(found.to_json(orient="records", double_precision=15))
            for name, found in candidates.items()
        },
        "pruning_path": [[step.alpha, step.leaves, step.impurity] for step in path],
        "prune": [[node["id"], node["stop"]] for node in pruned.to_dict()["nodes"]],
    }


def run(line):
    out, errors = io.StringIO(), io.StringIO()
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(out), redirect_stderr(errors):
        for name, table in FILES.items():
            Path(name).write_bytes(table)
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        written = {path.name: path.read_bytes() for path in sorted(Path().glob("out*"))}
    result = {"status": status, "files": list(written)}
    if status:
        return result | {"lines of error": len(errors.getvalue().splitlines())}
    if "--json" in line or "out.json" in written:
        result["json"] = json.loads(written.get("out.json") or out.getvalue())
        if "notes" in result["json"]:
            result["json"]["notes"] = type(result["json"]["notes"]).__name__
    return result


def follow(link, **marker):
    """The release gave a link its one meaning if it had `study=1`, which a link may still have."""
    page = open_link(link.replace("MIXED", pack(MIXED)).replace("SHEET", pack(SHEET)), **marker)
    result = {"called wrong": any(map(calls_the_link_wrong, page.notices))}
    # Which trees the lesson shows is its own affair.
    if page.board is None or link.startswith("/learn"):
        return result
    # In other pairs, the second tree is scikit-learn's or grown on random rows.
    sides = page.board.get("sides", [page.board])[: 2 if "view=trees" in link else 1]
    return result | {"trees": [opened(side["tree"], page.board) for side in sides]}


def calls_the_link_wrong(notice):
    keys = (
        "link.wrong",
        "link.wrong_table",
        "link.wrong_choices",
        "link.wrong_moves",
        "link.unused",
        "upload.lost",
    )
    sentences = [
        type(ENGLISH)(language).catalogue[key]
        for language in ("en", "ro")
        for key in keys
        if key in ENGLISH.catalogue
    ]
    return any(max(re.split(r"{.*?}", sentence), key=len).strip() in notice for sentence in sentences)


def opened(picture, board):
    """Each node's path, rows and split, once the player has pruned to the alpha that it starts at."""
    alpha = float((board.get("start") or {}).get("alpha") or 0)
    cut = {node for frame in board["frames"] if 0 < frame.get("alpha", 0) <= alpha for node in frame["cut"]}
    names = [column["name"] for column in board["rows"]["columns"]]
    nodes = {node["id"]: node for node in picture["nodes"]}

    def listed(node):
        split = None if node["id"] in cut else node["split"]
        asked = [names[split["feature"]], split["groups"] or split["threshold"]] if split else []
        yield [node["path"], rows_in(node), *asked]
        for child in node["children"] if split else ():
            yield from listed(nodes[child])

    return list(listed(picture["nodes"][0]))


CASES = {
    **{f"read_table {name} {given}": partial(read, name, given) for name, given in READINGS},
    **{
        f"grow {name} {target} {given}": partial(grow, name, target, given)
        for name, target, given in GROWINGS
    },
    **{
        f"from_sklearn {name} {given}": partial(from_sklearn, name, kind, given)
        for name, kind, given in MODELS
    },
    **{f"{case[0]} {case[1]} {case[3]}": partial(ensemble, *case) for case in ENSEMBLES},
    **{f"dtviz {line}": partial(run, line) for line in COMMANDS},
    **{link: partial(follow, link, study=1) for link in LINKS},
}


def result_of(name):
    try:
        return json.loads(json.dumps(CASES[name]()))
    except dtviz.DtvizError:
        return "DtvizError"
