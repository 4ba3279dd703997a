"""The numbers on the Prune page, against scikit-learn."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold, StratifiedKFold, train_test_split, validation_curve
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtviz.session import links
from tests.frames import about, csv_of, noisy, numbers_in, xy
from tests.pages import open_link, rows_in

SEED, FOLDS = 4, 3


class Pruning:
    """The page on the noisy table, and scikit-learn's view of the same rows."""

    def __init__(self, regression=False, method="alpha", folds=FOLDS):
        frame = noisy(regression)
        how = "pruning=reduced_error&validation=third" if method == "reduced_error" else f"method={method}"
        self.page = open_link(f"/prune?test_share=0.25&{how}", table=csv_of(frame), seed=SEED, folds=folds)
        self.board, self.regression, self.folds = self.page.board, regression, folds
        self.train, self.test = train_test_split(frame, test_size=0.25, random_state=SEED)
        self.kind = DecisionTreeRegressor if regression else DecisionTreeClassifier

    @property
    def alphas(self):
        """Just past each step, so that rounding cannot leave a branch uncut."""
        return [frame["alpha"] * (1 + 1e-7) for frame in self.board["frames"]]

    def fitted(self, **limits):
        return self.kind(**limits).fit(*xy(self.train))

    def score(self, model, rows):
        features, target = xy(rows)
        answers = model.predict(features)
        return np.mean((answers - target) ** 2 if self.regression else answers == target)

    def validated(self, limit, values):
        """Scores by (value, fold)."""
        folds = (KFold if self.regression else StratifiedKFold)(self.folds, shuffle=True, random_state=SEED)
        scoring = "neg_mean_squared_error" if self.regression else "accuracy"
        features, target = (part.to_numpy() for part in xy(self.train))
        curve = validation_curve(
            self.kind(), features, target, param_name=limit, param_range=values, cv=folds, scoring=scoring
        )
        return abs(curve[1])


@pytest.fixture(scope="module", params=[False, True], ids=["classes", "regression"])
def pruning(request):
    return Pruning(request.param)


def test_the_steps_are_scikit_learns_pruning_path(pruning):
    path = pruning.kind().cost_complexity_pruning_path(*xy(pruning.train))
    costs = dict(zip(path.ccp_alphas.round(9), path.impurities, strict=True))
    frames = pruning.board["frames"]
    assert [frame["alpha"] for frame in frames] == pytest.approx(list(costs), abs=1e-8)
    for frame, alpha, cost in list(zip(frames, pruning.alphas, costs.values(), strict=True))[1:]:
        leaves = pruning.fitted(ccp_alpha=alpha).get_n_leaves()
        assert numbers_in(frame["headline"]) == about(alpha, leaves, rel=1e-3)
        assert numbers_in(frame["detail"])[:1] == about(cost, rel=1e-3)


def test_each_step_is_scored_on_the_training_rows_and_on_the_test_rows(pruning):
    models = [pruning.fitted(ccp_alpha=alpha) for alpha in pruning.alphas]
    for name, rows in (("training", pruning.train), ("test", pruning.test)):
        line, scores = pruning.board["chart"]["lines"][name], [pruning.score(model, rows) for model in models]
        assert line["values"] == pytest.approx(scores, abs=1e-9)
        assert [numbers_in(text)[0] for text in line["texts"]] == about(*scores, rel=5e-3)


def test_cross_validation_scores_each_fold_with_a_tree_that_never_saw_it(pruning):
    scores, chart = pruning.validated("ccp_alpha", [*pruning.alphas[:-1], 1e18]), pruning.board["chart"]
    means, errors = scores.mean(axis=1), scores.std(axis=1, ddof=1) / np.sqrt(FOLDS)
    line = chart["lines"]["validated"]
    assert (line["values"], line["margins"]) == (pytest.approx(means), pytest.approx(errors))
    assert [numbers_in(text)[0] for text in line["texts"]] == about(*means, rel=5e-3)

    losses = means if pruning.regression else 1 - means
    best = np.flatnonzero(losses <= losses.min() + 1e-9)[-1]
    simplest = np.flatnonzero(losses <= losses.min() + errors[best] + 1e-9)[-1]
    marks = {mark["kind"]: mark["at"] for mark in chart["marks"]}
    assert (marks["best"], marks.get("simplest", best)) == (best, simplest)


def test_another_number_of_folds_gives_its_own_scores():
    for pruning in (Pruning(folds=2), Pruning(folds=4)):
        means = pruning.validated("ccp_alpha", [*pruning.alphas[:-1], 1e18]).mean(axis=1)
        assert pruning.board["chart"]["lines"]["validated"]["values"] == pytest.approx(means)


def test_each_early_stop_is_cross_validated_and_the_best_is_named():
    pruning = Pruning(method="early")
    for chart, frame in zip(pruning.board["charts"][:3], pruning.board["frames"], strict=False):
        limit = chart["across"]
        values = [round(x if limit == "max_depth" else np.exp(x)) for x in chart["x"]]
        means = pruning.validated(limit, values).mean(axis=1)
        assert chart["lines"]["validated"]["values"] == pytest.approx(means)
        best = values[np.flatnonzero(means >= means.max() - 1e-9)[-1]]
        assert numbers_in(frame["title"]) == [best, pruning.fitted(**{limit: best}).get_n_leaves()]
        assert numbers_in(frame["detail"])[:1] == about(means.max())


def test_two_trees_of_one_size_with_different_scores_are_explained():
    frames = open_link("/prune?data=breast_cancer&method=early&seed=1").board["frames"][:3]
    alike = [numbers_in(frame["title"])[-1] == numbers_in(frame["pruned"])[-1] for frame in frames]
    assert ["yet the scores differ" in frame["detail"] for frame in frames] == alike == [True, False, False]


def test_reduced_error_pruning_judges_branches_on_a_third_of_the_training_rows():
    pruning = Pruning(method="reduced_error")
    growing, judging = train_test_split(pruning.train, test_size=1 / 3, random_state=SEED)
    model, board = DecisionTreeClassifier().fit(*xy(growing)), pruning.board
    assert numbers_in(board["frames"][0]["detail"]) == [len(growing), len(judging)]
    assert [rows_in(node) for node in board["tree"]["nodes"]] == model.tree_.n_node_samples.tolist()

    reaches, tree, expected = model.decision_path(judging[["x"]]).toarray().astype(bool), model.tree_, {}

    def mistakes(node):
        rows = judging.y[reaches[:, node]]
        as_leaf = (rows != model.classes_[tree.value[node].argmax()]).sum()
        if tree.children_left[node] < 0:
            return as_leaf
        as_branch = mistakes(tree.children_left[node]) + mistakes(tree.children_right[node])
        expected[node] = (as_leaf <= as_branch, [as_branch, as_leaf])
        return min(as_leaf, as_branch)

    left = mistakes(0)
    tried = [frame for frame in board["frames"] if frame["node"] is not None]
    assert {f["node"]: (f["cut"], [numbers_in(text)[0] for text, _ in f["sides"]]) for f in tried} == expected
    scores = board["chart"]["lines"]["validated"]["values"]
    assert [scores[0], scores[-1]] == about(model.score(*xy(judging)), 1 - left / len(judging))


def test_the_file_of_stopping_early_is_that_view_at_its_step_without_the_rows_names():
    frame = noisy(False).assign(Student=lambda rows: [f"Pupil number {at}" for at in range(len(rows))])
    page = open_link("/prune?method=early", table=csv_of(frame[["Student", *frame.columns[:-1]]]), target="y")
    file = page.dialog("export", step="2").download("Download the HTML file").decode()
    [parcel] = json.loads(file.partition('id="boards">')[2].partition("</script>")[0])
    assert (parcel["board"]["frames"], parcel["start"]) == (page.board["frames"], {"step": "2"})
    assert ("Pupil number" in json.dumps(page.board), "Pupil number" in file) == (True, False)


def test_an_alpha_that_is_not_rounded_to_the_nearest_says_so():
    # The root's Gini is 2 · 1/3 · 2/3 = 0.44444, and one question takes it all away.
    page = open_link("/prune", table=b"x,y\n1,a\n2,b\n3,b\n")
    assert page.board["frames"][0]["detail"].endswith("it goes at α = 0.4445 (rounded up).")


def test_a_large_alpha_that_is_rounded_up_says_so_too():
    # Two rows that are 222.24 apart have a mean squared error of 111.12² = 12,347.65.
    page = open_link("/prune?task=regression", table=b"x,y\n1,0\n2,222.24\n")
    assert page.board["frames"][0]["detail"].endswith("it goes at α = 12350 (rounded up).")


def leaves_on_screen(board, at):
    """As the player works them out: the frame's picture, less all that its frames so far have cut."""
    frame, leaves, open_nodes = board["frames"][at], 0, {None}
    past = [one for one in board["frames"][: at + 1] if one.get("picture", 0) == frame.get("picture", 0)]
    cut = {node for one in past for node in ([one["node"]] * one["cut"] if "node" in one else one["cut"])}
    for node in [board["tree"], *board.get("pictures", ())][frame.get("picture", 0)]["nodes"]:
        if node["parent"] in open_nodes and node["children"] and node["id"] not in cut:
            open_nodes.add(node["id"])
        else:
            leaves += node["parent"] in open_nodes
    return leaves


@pytest.mark.parametrize(
    "how",
    ["pruning=reduced_error&validation=third", "pruning=chi_squared", "algorithm=c4.5", "algorithm=rpart"],
)
def test_a_picture_is_of_the_tree_at_the_step_on_screen(how):
    page = open_link(f"/prune?{how}", table=csv_of(noisy(False)))
    count, seen = len(page.board["frames"]), set()
    for at in {*range(0, count, 1 + count // 5), count - 1}:
        dot = page.dialog("export", step=str(at + 1)).download("DOT").decode()
        parents, children = zip(*re.findall(r"(\d+) -> (\d+)", dot) or [(None, 0)], strict=True)
        assert len({*children} - {*parents}) == leaves_on_screen(page.board, at), at
        seen.add(len(children))
    assert len(seen) > 1


def test_the_cross_validated_r_squared_follows_from_the_error_beside_it():
    y = [3, 9, 4, 12, 8, 15, 11, 20, 14, 19, 25, 22]
    table = "x,y\n" + "".join(f"{at * 1.5},{value + 0.5}\n" for at, value in enumerate(y))
    line = open_link("/prune?target=y", table=table.encode()).board["chart"]["lines"]["validated"]
    explained = [float(text.partition("R² ")[2].replace("−", "-")) for text in line["texts"]]
    assert explained == pytest.approx(1 - np.array(line["values"]) / np.var(y), abs=6e-4)


def test_stop_early_does_not_offer_to_use_a_tree_that_it_does_not_show():
    pages = [open_link("/prune?data=play_tennis", **more) for more in ({}, {"method": "early"})]
    assert ["onward" in page.handlers for page in pages] == [True, False]


@pytest.mark.parametrize("how", ["pruning=chi_squared", "algorithm=rpart"])
def test_where_a_step_does_not_choose_the_tree_the_button_says_which_goes_on(how):
    page = open_link(f"/prune?{how}&step=2", table=csv_of(noisy(False)))
    leaves = re.search(r"\d+ leaves", page.parcel["page"]["onward"])[0]
    assert leaves in page.send("onward").line("This tree")


@pytest.mark.parametrize("data", ["breast_cancer", "sine"])
def test_a_limit_that_is_taken_gives_the_tree_in_its_picture(data):
    page = open_link(f"/prune?data={data}&method=early")
    for frame in page.board["frames"][:-1]:
        leaves = re.search(r"\d+ leaves", frame["title"])[0]
        taken = page.send("limit", limit=frame["limit"], value=int(frame["accent"].split()[-1]))
        assert taken.line("This tree:").startswith(f"This tree: {leaves}")


def test_an_alpha_comes_back_from_another_tab_also_after_a_reload():
    page = open_link("/prune?data=iris&alpha=0.02").send("tab", name="chi_squared")
    assert "alpha" not in page.address
    reloaded = page.after(links.open_link("prune", page.address))
    assert reloaded.notices == []
    assert reloaded.send("tab", name="early").send("tab", name="alpha").address["alpha"] == "0.02"


@pytest.mark.parametrize("seed", range(6))
def test_a_validation_error_that_never_changes_is_a_level_line(seed):
    random = np.random.default_rng(seed)
    x = (random.random(100) * 100).round(1)
    table = (
        pd.DataFrame({"x": x, "y": (37 * x + random.normal(0, 9, 100)).round(1)}).to_csv(index=False).encode()
    )
    board = open_link("/prune?pruning=reduced_error&test_share=0.25&max_depth=2&target=y", table=table).board
    assert not any(frame["cut"] for frame in board["frames"])
    assert len(set(board["chart"]["lines"]["validated"]["values"])) == 1


def test_the_cp_in_a_headline_gives_the_leaves_that_it_names():
    link = "/prune?data=wine&algorithm=rpart&test_share=0"
    for frame in open_link(link).board["frames"][1:]:
        cp, leaves = numbers_in(frame["headline"])
        assert f"This tree: {leaves:g} lea" in open_link(link, cp=cp).text


def test_a_lone_leaf_does_not_win_on_the_score_of_a_split():
    rows = ["p,a"] * 27 + ["p,b"] * 7 + ["q,a"] * 10 + ["q,b"] * 26
    chart = open_link("/prune?target=y", table="\n".join(["x,y", *rows]).encode()).board["chart"]
    assert chart["lines"]["validated"]["values"] == pytest.approx([53 / 70, 37 / 70])


@pytest.mark.parametrize(("data", "overfits"), [("moons", True), ("breast_cancer", False)])
def test_a_tree_overfits_only_if_pruning_gains_more_than_a_standard_error(data, overfits):
    board = open_link(f"/prune?data={data}").board
    line, said = board["chart"]["lines"]["validated"], str(board["frames"][0]["remarks"])
    best = int(np.argmax(line["values"]))
    assert (line["values"][best] - line["values"][0] > line["margins"][best]) == overfits
    assert ("it overfits" in said, "may be chance" in said) == (overfits, not overfits)
