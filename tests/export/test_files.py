import csv
import io
import json
import re
from xml.etree import ElementTree

import pandas as pd
import pytest

import dtviz
from dtviz.export.files import exported
from dtviz.export.replay import replay_parcels
from dtviz.export.slides import slides_of
from dtviz.export.snapshot import Snapshot
from dtviz.export.spreadsheet import as_text, to_csv
from dtviz.text import ENGLISH, translator_for
from dtviz.topics.practice.catalogue import KINDS
from dtviz.topics.practice.variants import homework
from dtviz.topics.practice.worksheet import worksheet
from tests.pages import open_link
from tests.samples import awkward_csv, predicted, trace_of, tree_of

NAMES = ["<b>x</b>", 'a"b\\', "$$", "![](u)", "</script>", "_a_%", "<=50K"]


@pytest.fixture(scope="module")
def awkward():
    table = dtviz.read_table(awkward_csv())
    return Snapshot(dtviz.grow(table, table.target)._tree)


def svg_text(moment):
    return " ".join(ElementTree.fromstring(exported("svg", moment, ENGLISH)).itertext())


def test_names_stay_text_in_pictures_rules_and_json(awkward):
    rules, trace = exported("txt", awkward, ENGLISH).decode(), json.loads(exported("json", awkward, ENGLISH))
    for name in NAMES:
        assert name in svg_text(awkward)
        assert name in rules
        assert json.dumps(name) in json.dumps(trace)
    assert exported("png", awkward, ENGLISH).startswith(b"\x89PNG")
    assert exported("pdf", awkward, ENGLISH).startswith(b"%PDF")


def test_names_stay_text_in_latex(awkward):
    text = exported("tex", awkward, ENGLISH).decode()
    assert r"\_a\_\%" in text
    assert r"\$\$" in text
    assert r"b\symbol{92}" in text


def test_no_name_can_end_the_replays_script(awkward):
    page = exported("html", awkward, ENGLISH).decode()
    assert page.count("</script>") == page.count("<script")
    boards = json.loads(re.search(r'id="boards">(.*?)</script>', page)[1])
    assert "</script>" in [style["name"] for style in boards[0]["board"]["classes"]]


def test_the_replay_of_iris_is_under_six_megabytes_and_says_that_it_holds_rows():
    page = trace_of("iris").to_html(lang="ro")
    assert len(page.encode()) < 6_000_000
    assert "conține rânduri din tabel" in page


def test_a_picture_of_a_frame_or_an_alpha_shows_only_what_stands_then():
    tree = tree_of("play_tennis")
    assert "Outlook" not in svg_text(Snapshot(tree, node="root", phase="search"))
    halfway = svg_text(Snapshot(tree, node="root.1", phase="split"))
    assert ("Humidity" in halfway, "Windy" in halfway) == (True, False)
    assert "Outlook" not in svg_text(Snapshot(tree, alpha=1))


def test_latex_at_a_search_has_every_gain_and_no_decision():
    looked, searched = (
        exported("tex", Snapshot(tree_of("play_tennis"), node="root", phase=phase), ENGLISH).decode()
        for phase in ("look", "search")
    )
    assert [gain in searched for gain in ("0.116", "0.092", "0.031", "0.019")] == [True] * 4
    assert ("0.116" in looked, "Split on" in searched) == (False, False)


def test_latex_in_detail_has_only_the_rivals_that_were_tried():
    page = open_link("/?data=play_tennis").dialog(
        "export", node="root", phase="search", pace="detailed", step="2"
    )
    text = page.download("LaTeX").decode()
    # Outlook and Temperature come first in the table.
    assert [gain in text for gain in ("0.116", "0.019", "0.092", "0.031")] == [True, True, False, False]


def test_cells_that_a_spreadsheet_would_run_stay_text():
    cells = ["=1+1", " @a", "+x", "-2.5", "-A1", "plain"]
    [read] = csv.reader(io.StringIO(to_csv([cells]).decode("utf-8-sig")))
    assert [*map(as_text, ["-2°C", "-3,5 km/h", "-2+A1", "-1 SUM(A1)"])] == [
        "-2°C",
        "-3,5 km/h",
        "'-2+A1",
        "'-1 SUM(A1)",
    ]
    assert read == ["'=1+1", "' @a", "'+x", "-2.5", "'-A1", "plain"]


def test_a_file_of_new_rows_comes_back_as_typed_with_predictions():
    found = predicted(tree_of("study_pass"), b"Who;Study Hours\n007;4,5\nb;5,50\n")
    assert list(found.rows()) == [
        ["Who", "Study Hours", "predicted Pass?"],
        ["007", "4,5", "No"],
        ["b", "5,50", "Yes"],
    ]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ro"])
def test_a_worksheet_depends_on_its_seed_alone_and_prints_it(language):
    translate = translator_for(language)

    def printed(seed):
        return worksheet(homework(KINDS, 2, 2, seed, translate, None, ""), translate)

    sheets, key = printed(41)
    assert (sheets, key) == printed(41) != printed(42)
    assert (
        len(re.findall(r"seed 41 · code? \w{4} · dtviz 0\.", sheets))
        == len(re.findall(r"seed 41 · code? \w{4} · dtviz 0\.", key))
        == 2
    )
    assert ("<math" in sheets, "<math" in key) == (False, True)


@pytest.mark.parametrize("pruning", [{"alpha": 0.01}, {"significance": 0.001}])
def test_a_pruned_tree_has_an_offline_file_though_it_grew_too_big_to_replay(pruning):
    rows = pd.DataFrame({"x": range(1100), "y": [*"ab" * 300, *"c" * 500]})
    snapshot = Snapshot(dtviz.grow(rows, "y", features=["x"])._tree, folds=0, **pruning)
    assert (len(snapshot.whole.nodes), snapshot.finished.leaves) == (1201, 2)
    assert [parcel["title"] for parcel in replay_parcels(snapshot, ENGLISH)] == ["Prune"]
    with pytest.raises(dtviz.DtvizError, match=r"grows to 1,201 nodes.*\. Set max_depth"):
        slides_of(snapshot, ENGLISH)
