"""Long work reports often, and ends as soon as its listener says so."""

import gc
import io
import json
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import dtviz
from dtviz import progress
from dtviz.cli import main
from dtviz.engine import pruning_path
from dtviz.evaluation.crossval import validate_limit
from dtviz.evaluation.holdout import make_folds
from dtviz.evaluation.path import score_path
from dtviz.evaluation.resampling import resampled
from dtviz.export.files import exported
from dtviz.export.snapshot import Snapshot
from dtviz.session.cache import Cache
from dtviz.session.elements import Deferred, Player
from dtviz.session.study import Study
from dtviz.session.view import View
from dtviz.text import ENGLISH
from dtviz.topics.grow.board import grow_board
from dtviz.topics.predict.view import new_rows
from tests.frames import csv_of, frame_of, noisy
from tests.pages import open_link
from tests.samples import tree_of

JOBS = {
    "growing": lambda _: tree_of("wine", min_samples_leaf=2),
    "validating": lambda tree: score_path(tree, make_folds(tree.data, 5, 0), None),
    "limits": lambda tree: validate_limit(tree, "min_samples_leaf", make_folds(tree.data, 5, 0)),
    "resampling": lambda tree: resampled(tree, 0),
    "drawing": lambda tree: grow_board(tree, ENGLISH),
    "pruning": lambda _: pruning_path(tree_of("wine", min_samples_leaf=3)),
    "text": lambda tree: dtviz.Trace(tree).to_text(),
    "rules": lambda tree: dtviz.Trace(tree).rules(),
    "dict": lambda tree: dtviz.Trace(tree).to_dict(),
    **{
        ending: lambda tree, ending=ending: exported(ending, Snapshot(tree), ENGLISH)
        for ending in ("json", "txt", "dot")
    },
}


class LeftError(Exception):
    pass


def test_nested_loops_share_one_bar():
    heard = []
    with progress.listening(lambda *said: heard.append(said)), progress.job("work"):
        for _ in progress.each("ab"):
            for _ in progress.each("cd"):
                progress.report(0.5)
    assert heard == [("work", eighths / 8) for eighths in (0, 0, 1, 2, 3, 4, 4, 5, 6, 7, 8)]


@pytest.mark.parametrize("name", JOBS)
def test_a_job_can_be_ended_half_way_and_leaves_nothing_in_the_cache(name):
    tree, cache = tree_of("moons"), Cache(100)

    def leave(_, share):
        if 0.5 < share < 1:
            raise LeftError

    with progress.listening(leave), pytest.raises(LeftError):
        cache.get("key", lambda: JOBS[name](tree), lambda _: 1)
    assert cache.get("key", lambda: "made again", len) == "made again"


@pytest.mark.slow
def test_a_chain_takes_memory_in_step_with_its_rows():
    def peak(rows):
        frame = pd.DataFrame({"x": np.arange(rows) / 2, "y": np.resize(["a", "b"], rows)})
        # This empties Python's free lists, from which a small tree would take much of its memory uncounted.
        gc.collect()
        tracemalloc.start()
        assert dtviz.grow(frame, "y")._tree.depth == rows - 1
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(600) < 5 * peak(150)


def test_a_large_trees_scores_follow_its_first_picture(monkeypatch):
    at_once = open_link("/prune?seed=1&test_share=0.25", table=csv_of(noisy()))
    monkeypatch.setattr("dtviz.topics.prune.validation.QUICK_CELLS", 0)
    state = at_once.state.having(Study.folds, 4)

    def lines(view):
        return list(json.loads(view.find(Player)[0].parcel)["board"]["chart"]["lines"])

    first = View(state, defer=True)
    assert lines(first) == ["training"]
    first.find(Deferred)[0].work()
    second = View(state, defer=True)
    assert lines(second) == ["training", "validated"]
    chart = json.loads(second.find(Player)[0].parcel)["board"]["chart"]
    assert (chart["lines"]["validated"]["label"], chart["marks"]) == ("First fold (the others follow)", [])
    second.find(Deferred)[0].work()
    third = View(state, defer=True)
    assert (lines(third), third.find(Deferred)) == (["training", "validated", "test"], [])


def test_compare_says_that_a_tree_is_too_large_and_offers_a_depth(monkeypatch):
    monkeypatch.setattr("dtviz.topics.compare.view.trees.MAX_NODES", 20)
    monkeypatch.setattr("dtviz.topics.compare.view.trees.HALF_NODES", 7)
    page = open_link("/compare?view=sklearn&data=moons&max_depth=none")
    assert "too large to draw" in page.text
    page = page.press("Compare it to depth 2")
    assert [len(side["tree"]["nodes"]) for side in page.board["sides"]] == [7, 7]


def test_moving_alpha_does_not_read_the_new_rows_again(monkeypatch):
    reads, read = [], new_rows.read_for
    monkeypatch.setattr(new_rows, "read_for", lambda *given: reads.append(1) or read(*given))
    page = open_link("/predict?data=iris&show=file")
    page = page.enter("Predict new rows", ("new.csv", csv_of(frame_of("iris").tail(7))))
    answers = [page.tables[-1][1][1]]
    for alpha in ("0.3", "0,4"):
        page = page.enter("Prune at α (ccp_alpha)", alpha)
        answers.append(page.tables[-1][1][1])
    assert (answers, reads) == (["virginica", "versicolor", "setosa"], [1])


def test_a_picture_keeps_within_its_pixels(monkeypatch):
    monkeypatch.setattr("dtviz.export.tree_page.MAX_PIXELS", 200_000)
    width, height = Image.open(io.BytesIO(exported("png", Snapshot(tree_of("moons")), ENGLISH))).size
    assert 180_000 < width * height <= 200_000


@pytest.mark.parametrize("terminal", [True, False])
def test_a_call_and_a_command_show_a_bar_on_a_terminal_and_none_in_a_pipe(terminal, monkeypatch, capsys):
    monkeypatch.setattr("dtviz.api.progress_bar.QUIET_SECONDS", 0)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    for work in (lambda: dtviz.grow_forest(noisy(), "y", trees=3), lambda: main(["grow", "iris"])):
        work()
        shown = capsys.readouterr().err
        assert (ENGLISH("progress.growing") in shown, shown.endswith("\r")) == (terminal, terminal)


def test_an_ordinary_press_works_out_only_what_it_changed(monkeypatch):
    made, keep = [], Cache._keep
    monkeypatch.setattr(Cache, "_keep", lambda cache, *given: made.append(given[1]) or keep(cache, *given))

    def counted(press):
        made.clear()
        page = press()
        return page, sorted(type(result).__name__ for result in made)

    page = open_link("/?max_depth=3", table=csv_of(noisy().head(150)) + b"\n\n")
    page, work = counted(lambda: page.enter("Criterion", "entropy"))
    assert work == ["Tree", "bytes"]
    assert counted(lambda: page.enter("Criterion", "gini"))[1] == []
    assert counted(lambda: page.enter("Language", "ro"))[1] == ["bytes"]
    assert counted(lambda: page.dialog("share"))[1] == ["Source", "Table"]
