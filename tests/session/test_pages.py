"""Every page on hard tables and odd links, without a browser."""

import io
import math
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest

from dtviz.text import translator_for
from tests.frames import DATA, frame_of
from tests.pages import open_link, rows_in
from tests.samples import awkward_csv

ID, BAYES, SKLEARN = (f"/compare?view={name}" for name in ("id", "bayes", "sklearn"))
COMPARISONS = [
    f"/compare?view={name}" for name in ("impurity", "trees", "id", "bayes", "sklearn", "resample")
]
CHANGED = "/compare?view=bayes&log=1&rescale=1&duplicate=1&blank=1"
EXERCISE = "/practice?practice=new&source=table&exercise=feature"
REDUCED = "/prune?pruning=reduced_error&validation=third&test_share=usual"
VIEWS = [
    "/",
    "/data",
    "/data?tab=rows",
    "/build",
    "/build?finished=1",
    "/prune?test_share=usual",
    REDUCED,
    "/prune?method=early",
    *(
        f"/predict?test_share=usual&show={name}"
        for name in ("row", "scores", "importances", "rules", "node", "file")
    ),
    *COMPARISONS,
    CHANGED,
    "/compare?view=trees&right_depth=2&left_categorical=binary",
    EXERCISE,
]
TABLES = {
    "awkward": awkward_csv(),
    "one row": b"a,b,y\n1,x,p\n",
    "two rows": b"a,y\n1.5,2.5\n2.5,7\n",
    "one class": b"a,b,y\n1.5,x,p\n2,z,p\n7,x,p\n4,x,p\n",
    "constant": b"a,b,y\n" + b"1,x,p\n1,x,q\n" * 20,
    "blanks": b"a,b,y\n" + b"1.5,,p\n,x,q\n-2,z,p\n,,q\n3,w,\n" * 9 + b"4,v,rare\n",
    "huge": b"a,y\n" + b"".join(b"%de300,%d\n" % (n % 9, 10**9 + n % 7) for n in range(40)),
    "huge classes": b"a,y\n"
    + b"".join(b"%de300,%s\n" % (n % 9, b"pq"[n % 2 : n % 2 + 1]) for n in range(40)),
}
NEEDS_CLASSES = {ID: "id_trap.needs_classes", BAYES: "bayes.needs_classes", CHANGED: "bayes.needs_classes"}
TOO_FEW = {REDUCED: "reduced.needs_rows", "/prune?method=early": "folds.too_few_rows"}
# The refusals that are right, by their key in the catalogue. Only the awkward table also suits an exercise.
REFUSALS = {
    "one row": TOO_FEW | {ID: "id_trap.nothing"},
    "two rows": TOO_FEW,
    "constant": {ID: "id_trap.nothing"},
    "huge": NEEDS_CLASSES | {SKLEARN: "versus.too_large"},
    "huge classes": {
        BAYES: "bayes.extreme",
        CHANGED: "bayes.extreme",
        SKLEARN: "versus.too_large",
    },
}


def rows_used(link, count):
    """A quarter is held out of thirty rows or more, and reduced-error pruning keeps a third of the rest aside."""
    if "test_share" not in link:
        return count
    count -= math.ceil(count / 4) if count >= 30 else 0
    return count - math.ceil(count / 3) if "reduced_error" in link else count


def assert_shows(page, link, frame, translate):
    """The page has what its view is for, and that is made of the frame's rows."""
    target, view = frame.columns[-1], dict(parse_qsl(urlsplit(link).query))
    labels = frame[target].dropna()
    count = rows_used(link, len(labels))
    match view.get("show") or view.get("view") or view.get("practice") or link:
        case "/data":
            assert page.text.count(translate("data.complete")) == frame.notna().all().sum()
        case "/data?tab=rows":
            assert (page.tables[0][0], len(page.tables[0]) - 1) == (list(frame.columns), len(frame))
        case "scores":
            assert translate("report.on_training", count=count) in page.lines
        case "importances":
            assert page.tables or translate("report.no_splits") in page.lines
        case "rules":
            assert len(page.tables[0]) > 1
        case "node":
            assert (page.tables[0][0][-1], len(page.tables[0]) - 1) == (target, count)
        case "file":
            assert page.widget(translate("predict.file")).kind == "file"
        case "impurity":
            counts = [widget.value for widget in page.widgets if widget.kind == "slider"][1:]
            classes = labels.value_counts().sort_index().tolist()
            # A table with no mix of classes to show gets a stock example.
            assert counts == classes or (
                counts == [30, 10] and (len(classes) == 1 or labels.dtype.kind in "if")
            )
        case "id":
            assert str(count) in [row[1] for row in page.tables[0][1:]]
        case "bayes":
            assert len(page.tables[-1][0]) - 1 == labels.nunique()
        case "new":
            assert page.tables[0][0][-1] == target
        case _:
            tree = page.board.get("sides", [page.board])[0]["tree"]
            assert (page.board["target"], rows_in(tree["nodes"][0])) == (target, count)


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_every_page_shows_a_hard_table_or_says_why_it_cannot(name):
    frame, translate = pd.read_csv(io.BytesIO(TABLES[name])), translator_for("ro")
    refusals = REFUSALS.get(name, {}) | ({} if name == "awkward" else {EXERCISE: "practice.unsuited"})
    if len(frame) < 30:
        refusals["/predict?test_share=usual&show=scores"] = "report.no_test"
    for link in VIEWS:
        page = open_link(link, table=TABLES[name], target=frame.columns[-1], lang="ro")
        assert page.notices == ([translate(refusals[link], name="a")] if link in refusals else []), link
        assert page.widget(translate("setting.data")).value == translate("share.table"), link
        if link not in refusals:
            assert_shows(page, link, frame, translate)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.stem for path in DATA.glob("*.csv")))
def test_every_comparison_opens_on_every_bundled_table(name):
    refusals, translate = NEEDS_CLASSES if name in ("sine", "study_grade") else {}, translator_for("en")
    for link in COMPARISONS:
        page = open_link(link, data=name)
        assert page.notices == ([translate(refusals[link])] if link in refusals else []), link
        if link not in refusals:
            assert_shows(page, link, frame_of(name), translate)


@pytest.mark.parametrize(
    ("link", "notice"),
    [
        ("/?data=../data/iris.csv", "data=../data/iris.csv"),
        ("/?max_depth=0", "max_depth=0"),
        ("/?target=colour", "target=colour"),
        ("/?node=root.9", "node=root.9"),
        ("/?choices=root~9~m", "do not fit this table"),
        ("/?rows=training", "rows=training, which has no effect"),
        ("/?screen=gini", "screen=gini, which has no effect"),
        ("/?cp=0.1", "cp=0.1, which has no effect"),
        ("/?held_column=species", "held_column=species, which has no effect"),
        ("/?validation=third", "validation=third, which has no effect"),
        ("/?features=petal+length,petal+width,sepal+length,colour", "features=colour"),
        ("/?phase=later", "phase=later"),
        ("/?task=regression", "Regression needs numbers"),
        ("/?data=upload", "This address needs a table"),
        ("/?data=upload&table=broken", "cut short"),
    ],
)
def test_a_link_that_does_not_fit_gets_one_notice_and_the_usual_tree(link, notice):
    page = open_link(link)
    (said,) = page.notices
    assert notice in said
    assert (page.board["target"], len(page.board["tree"]["nodes"])) == ("species", 17)
    assert page.address.keys() <= {"data", "features"}


def test_moves_that_do_not_fit_are_taken_back_and_the_others_kept():
    page = open_link("/build?built=root~2~t~2.45_root.0~2~t~9")
    (said,) = page.notices
    assert "took them back" in said
    assert (page.address["built"], len(page.board["tree"]["nodes"])) == ("root~2~t~2.45", 3)
