import io
import re
import shutil
import subprocess

import pandas as pd
import pytest
from pypdf import PdfReader

import dtviz
from dtviz.cli import main
from dtviz.export.files import exported
from dtviz.export.slide_pages import draw_pdf
from dtviz.export.slides import as_displayed, printer_for, slides_pdf
from dtviz.export.snapshot import Snapshot
from dtviz.text import ENGLISH, translator_for
from tests.pages import ROOT, open_link
from tests.samples import awkward_csv, tree_of


def pages(content):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]


@pytest.mark.slow
def test_frames_give_a_wide_page_each_with_the_courses_numbers(tmp_path):
    path = tmp_path / "a.pdf"
    assert (
        main(
            [
                "export",
                "play_tennis",
                "--criterion=entropy",
                "--max-depth=1",
                "--frames",
                "-o",
                str(path),
            ]
        )
        == 0
    )
    texts, box = pages(path.read_bytes()), PdfReader(path).pages[0].mediabox
    assert (len(texts), box.width / box.height) == (3 + 3 + 1, pytest.approx(16 / 9))
    assert "Outlook?" not in texts[0]
    assert all(
        part in texts[2] for part in ("Split on Outlook", "from 0.940 to 0.694", "0.247", "0.029", "Overcast")
    )
    assert "3 leaves" in texts[-1]


def test_a_range_gives_only_its_frames_and_a_wrong_one_is_refused(tmp_path, capsys):
    path = tmp_path / "a.pdf"
    command = ["export", "study_grade", "--lang=ro", "-o", str(path), "--frames"]
    assert main([*command, "2-3"]) == 0
    search, split = pages(path.read_bytes())
    assert ("14,7" in search, "Study hours ≤ 4,5" in split) == (True, True)
    assert (main([*command, "99-100"]), "de la 1 la 18" in capsys.readouterr().err) == (2, True)


def test_slides_plot_the_cuts_where_the_player_has_them_on_stage():
    def plotted(*features):
        frame = dtviz.read_table(ROOT / "data/iris.csv").frame
        tree = dtviz.grow(frame[[*features, "species"]], "species", max_depth=1)._tree
        return ["The cuts in the data" in text for text in pages(slides_pdf(Snapshot(tree), ENGLISH, 5, 6))]

    assert plotted("petal width", "sepal width") == [True, True]
    assert plotted("petal width", "sepal width", "sepal length") == [False, True]


def test_names_stay_text_on_slides():
    table = dtviz.read_table(awkward_csv())
    [text] = pages(slides_pdf(Snapshot(dtviz.grow(table, table.target)._tree), ENGLISH, 2, 2))
    assert all(name in text for name in ("<b>x</b>", "$$", 'a"b\\'))


def test_the_latex_has_the_rivals_working():
    text = exported("tex", Snapshot(tree_of("play_tennis"), node="root", phase="split"), ENGLISH).decode()
    assert r"\frac{37}{84}" in text.partition("A rival: Temperature")[2]
    assert "{Outlook} & {0.343} & {0.116}" in text


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_the_latex_compiles_with_greek_cyrillic_and_other_names(engine, tmp_path):
    if not shutil.which(engine):
        pytest.skip(f"{engine} is not installed")
    frame = pd.DataFrame(
        {"Ώρες": [1, 2, 3, 4], "Погода": ["дождь", "ясно"] * 2, "花 ș": list("[[xx"), "y": list("aabb")}
    )
    (tmp_path / "a.tex").write_bytes(
        exported("tex", Snapshot(dtviz.grow(frame, "y")._tree), translator_for("ro"))
    )
    subprocess.run([engine, "-halt-on-error", "a.tex"], cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    lacking = [
        line
        for line in (tmp_path / "a.log").read_text("utf-8", "replace").splitlines()
        if "Missing character" in line
    ]
    assert [line for line in lacking if "花" not in line] == []


def test_slides_in_detail_work_each_rival_and_then_compare_them():
    moment = Snapshot(tree_of("play_tennis", criterion="entropy"), view={"pace": "detailed"})
    windy, compared = (page.replace(" ", "") for page in pages(slides_pdf(moment, ENGLISH, 6, 7)))
    assert all(part in windy for part in ("TryWindy", "0.811", "0.892", "0.048"))
    assert all(part in compared for part in ("Outlookwins", "0.694", "0.911", "0.788", "0.892"))


def test_slides_in_detail_give_no_gain_away_and_keep_a_headings_spaces():
    snapshot = Snapshot(tree_of("play_tennis", criterion="entropy"), view={"pace": "detailed"})
    (search,), (compared,) = (pages(slides_pdf(snapshot, ENGLISH, at, at)) for at in (2, 7))
    assert all(name in search for name in ("Outlook", "Temperature", "Humidity", "Windy"))
    assert not any(gain in search for gain in ("0.247", "0.029", "0.152", "0.048"))
    assert "Outlook wins" in compared


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        # By hand: 11 setosa lie left of 4.75, and 39, 50 and 50 right of it. The gain is 2/3 − 139/150 · 0.662.
        ("/?data=iris&rival=0&threshold=4.75", "0.667 11 150 0.000 139 150 0.662 0.053"),
        ("/?data=iris&rival=0&threshold=junk", None),
    ],
)
def test_a_slide_works_out_the_threshold_that_was_dragged_to(link, expected):
    page = open_link(link, node="root", phase="search")
    printer = printer_for(page.board, page.parcel["start"])
    [(_, pieces)] = printer.slide(printer.find(page.parcel["start"])).lines
    numbers = " ".join(re.findall("<mn>(.*?)</mn>", "".join(pieces)))
    details = "".join(
        piece for _, line in printer.slide(printer.find(page.parcel["start"])).details for piece in line
    )
    assert not expected or ("{" not in details and ">39<" in details)
    assert numbers == expected if expected else numbers.endswith("0.228")


def slide_text(link, ask=None):
    page = open_link(link)
    printer = printer_for(page.board, page.parcel["start"])
    frame = printer.find(page.parcel["start"])
    return pages(draw_pdf([(1, printer.question(ask, frame)[0] if ask else printer.slide(frame))]))[0]


def test_a_slide_has_the_axes_and_the_test_score_that_were_on_screen():
    grown, pruned = "/?data=iris&max_depth=1&phase=end", "/prune?data=iris&test_share=0.3"
    assert ["sepal width" in slide_text(grown + more) for more in ("", "&display=axes.1.2")] == [False, True]
    test = ENGLISH("score.test")
    assert [test in slide_text(pruned + more) for more in ("", "&display=test")] == [False, True]


def test_the_slide_that_asks_which_branch_goes_lists_the_branches():
    text = slide_text("/prune?data=iris&max_depth=2", "branch")
    assert re.findall(r"([A-H])\. .*?leaves: (\d)", text) == [("A", "3"), ("B", "2")]
    assert len(re.findall(r"\b[AB]\b(?!\.)", text)) == 2


def test_a_slide_that_looks_at_a_small_tables_node_has_its_rows():
    text = slide_text("/?data=play_tennis&node=root&phase=look")
    assert (text.count("Overcast"), text.count("Hot")) == (4, 4)


def test_a_question_slide_has_the_weights_and_the_shared_rows_that_its_answer_needs():
    table = b"a,b,w,y\nu,p,2,n\nu,q,1,y\nu,p,1.5,n\nu,q,1,y\nv,p,3,y\nv,q,1,y\nv,p,1,y\nv,q,0.5,y\n,p,4,n\n"
    page = open_link("/?algorithm=c4.5&unpruned=1", table=table, target="y", weights="w")
    printer = printer_for(page.board, {})
    slide, _ = printer.question("feature", printer.find({"node": "root.0"}))
    [text] = pages(draw_pdf([(1, slide)]))
    # Each branch has 5.5 of the known weight, so half of the last row's 4 comes here.
    assert re.findall("× ([\\d.]+)", text) == ["2", "1", "1.5", "1", "2"]


def displayed(link, **start):
    page = open_link(link)
    printer = printer_for(page.board, start)
    return pages(draw_pdf([(1, as_displayed(printer, printer.find(start)))]))[0]


def test_a_slide_has_the_working_and_the_panel_that_were_opened():
    texts = [
        displayed("/?data=play_tennis", phase="split", display=how) for how in ("", "steps", "large.tree")
    ]
    assert [("after, weighted" in text, "Humidity" in text) for text in texts] == [
        (False, True),
        (True, True),
        (False, False),
    ]


def test_a_slide_of_build_has_the_split_that_is_being_tried():
    text = displayed("/build?data=iris", node="root", picked="0", threshold="4.75")
    # By hand, the sides hold 50, 44, 1 and 0, 6, 49: the gain is 2/3 − 95/150 · 0.508 − 55/150 · 0.194.
    assert re.search("petal length ≤ 4.75.* 0.273", text)


def test_the_slide_of_a_cut_has_the_branch_cut():
    frames = open_link("/prune?data=iris&pruning=chi_squared").board["frames"]
    step = next(at for at, frame in enumerate(frames) if frame["cut"])
    before, after = (slide_text(f"/prune?data=iris&pruning=chi_squared&step={at}") for at in (step, step + 1))
    # In the tree before, and then only in the headline and the two lines of the table of counts.
    assert [text.count("6.95") for text in (before, after)] == [1, 3]


def test_the_slide_of_a_weakest_link_says_which_branch_its_formula_is_for():
    said = " ".join(slide_text("/prune?data=iris&max_depth=2").split())
    assert "what each extra leaf saves at petal width ≤ 1.75" in said


def test_a_slide_with_no_room_for_the_nodes_data_still_has_their_counts():
    said = slide_text("/?data=iris&max_depth=3&phase=end")
    assert all(counts in said for counts in ("■ 47 ◆ 1", "■ 2 ◆ 4", "■ 1 ◆ 2", "◆ 43"))


@pytest.mark.parametrize(
    ("link", "start", "has"),
    [
        ("/?data=play_tennis", {"phase": "split", "display": "large.data"}, "14 Sunny Mild High True No"),
        ("/?data=iris", {"phase": "search", "display": "large.data"}, "The cuts in the data"),
        ("/?data=play_tennis", {"phase": "split", "display": "large.working"}, "≈ 0.116"),
        ("/?data=iris", {"display": "large.algorithm python"}, "def grow("),
        ("/prune?data=iris", {"alpha": "0.02", "display": "large.data"}, "The cuts in the data"),
        ("/prune?data=iris&max_depth=2", {"display": "large.ranking"}, "0.2598"),
        ("/prune?data=iris&max_depth=2", {"alpha": "0.3", "display": "large.costs"}, "0.3333 + α × 2 0.8529"),
        ("/prune?data=iris&pruning=reduced_error&test_share=0.3", {"display": "large.data"}, "The cuts"),
        ("/prune?data=iris&algorithm=rpart", {"display": "large.cp"}, "nsplit"),
        ("/predict?data=iris", {"display": "large.data"}, "◎"),
        ("/build?data=play_tennis", {"display": "large.data"}, "14 Sunny Mild High True No"),
        ("/ensembles?data=moons&trees=2", {"display": "large.data"}, "● lower ■ upper"),
        ("/ensembles?data=moons&trees=2", {"display": "large.rows", "panel": "rows"}, "x1 x2"),
    ],
)
def test_a_slide_has_the_enlarged_panel_and_no_tree(link, start, has):
    page = open_link(link)
    printer = printer_for(page.board, start)
    [(_, [panel])] = as_displayed(printer, printer.find(start)).columns
    assert panel.name != "tree"
    assert has in displayed(link, **start)
