"""Every page on hard tables and odd settings, without a browser."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from dtviz.teaching.conditions import read_path
from dtviz.teaching.lesson import ANSWERED_AT, SCREENS, taught
from dtviz.text import languages, words_for
from dtviz.ui.packing import pack
from dtviz.ui.settings import SETTINGS
from dtviz.views.grow_board import grow_board
from tests.samples import awkward_csv, trace_of, tree_of

PAGES = Path(__file__).parents[2] / "pages"
VIEWS = [
    ("grow", {}),
    ("data", {}),
    ("build", {}),
    ("build", {"finished": "1"}),
    *(("prune", {"method": name}) for name in SETTINGS["method"].options),
    *(("predict", {"show": name}) for name in SETTINGS["show"].options),
    *(("compare", {"view": name}) for name in SETTINGS["view"].options),
    ("compare", {"view": "bayes", "log": "1", "rescale": "1", "duplicate": "1", "blank": "1"}),
    ("compare", {"view": "trees", "right": "gain_ratio", "left_categorical": "binary"}),
    ("practice", {"practice": "new", "source": "table", "exercise": "feature"}),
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


@pytest.fixture(autouse=True)
def no_search_for_components(monkeypatch):
    """Each AppTest would read the metadata of every installed package, which takes longer than a page."""
    monkeypatch.setattr("streamlit.components.v2.manifest_scanner.scan_component_manifests", list)


def run(page, **link):
    script = f"import runpy\nfrom dtviz.ui.page import begin\nbegin()\nrunpy.run_path({str(PAGES / page)!r} + '.py')"
    app = AppTest.from_string(script, default_timeout=60)
    app.query_params.update(link)
    app.run()
    assert not app.exception, (page, link, app.exception[0].stack_trace, app.exception[0].message)
    return " ".join(element.proto.body for element in app.get("html")[1:])


@pytest.mark.parametrize("name", TABLES)
def test_no_table_breaks_a_page(name):
    for page, link in VIEWS:
        assert run(page, data="upload", table=pack(TABLES[name]), lang="ro", **link)


@pytest.mark.parametrize(
    ("link", "notice"),
    [
        ({"data": "../data/iris.csv"}, "data=../data/iris.csv"),
        ({"max_depth": "0"}, "max_depth=0"),
        ({"target": "colour"}, "target=colour"),
        ({"node": "root.9"}, "node=root.9"),
        ({"choices": "root~9~m"}, "do not fit this table"),
        ({"task": "regression"}, "Regression needs numbers"),
        ({"data": "upload"}, "Your own table is gone"),
    ],
)
def test_a_link_that_does_not_fit_says_so(link, notice):
    assert notice in run("grow", **link)


def test_a_damaged_table_in_a_link_gets_one_notice():
    said = run("grow", data="upload", table="broken")
    assert ("table=broken" in said, "is gone" in said) == (True, False)


def test_moves_that_do_not_fit_are_taken_back():
    assert "took them back" in run("build", built="root~2~t~2.45_root.0~2~t~9")


@pytest.mark.parametrize("language", languages())
def test_each_screen_of_the_lesson_is_short(language):
    for name, screen in SCREENS.items():
        paragraphs, question = taught(name, tree_of(screen.values["data"]), words_for(language))
        assert len(" ".join([*paragraphs, question.prompt]).split()) <= 120, name


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("no_split", "max_depth is 2"),
        ("same_class", "Every branch still predicts"),
        ("less_pure", "less pure than its parent"),
        ("above_one", "Entropy can be above 1"),
        ("missing", "We tried them on both sides"),
    ],
)
def test_a_learners_question_leads_to_the_frame_that_answers_it(question, said):
    _, values, place = ANSWERED_AT[question]
    tree = trace_of(values["data"], **{name: value for name, value in values.items() if name != "data"})._tree
    node = tree.at(read_path(place.get("node", "root")))
    frames = [frame for frame in grow_board(tree, words_for("en"))["frames"] if frame["node"] == node.id]
    assert said in str(frames[-1 if place.get("phase") else 0])
