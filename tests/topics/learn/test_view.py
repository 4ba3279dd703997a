"""The numbers in the lesson, against hand calculations and scikit-learn."""

import re

import pandas as pd
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from dtviz.topics.learn.examples import PENGUINS
from tests.frames import about, frame_of, numbers_in
from tests.pages import band_of, open_link
from tests.topics.learn.test_lesson import lesson

MEASURED = ["bill length", "flipper length"]
# In tenths of a millimetre: scikit-learn's float32 would move a penguin that lies on a threshold.
TRAIN, TEST = (
    ((10 * part[MEASURED]).round(), part["species"])
    for part in train_test_split(frame_of("penguins"), test_size=0.75, random_state=96)
)


def model(**options):
    return DecisionTreeClassifier(random_state=0, **options).fit(*TRAIN)


def pictures(name, frame=-1):
    return lesson()[name]["frames"][frame]["pictures"]


def cells(sheet):
    return [[cell.get("text") for cell in row] for row in sheet["rows"]]


@pytest.mark.parametrize(
    ("name", "text", "numbers"),
    [
        ("gini", "ways that this can go", [25, 12]),
        ("squares", "Answer", [45 / 98, 45 / 98]),
        ("feature", "Gini was", [45 / 98, 12 / 35]),
        ("gain", "more than any other", [57 / 490]),
        ("regression", "we predict the mean", [7.4]),
        ("regression", "Square the errors", [17.2]),
        ("steps", "lowers R most", [4.5]),
        ("steps", "R has fallen", [9, 10, 17.2, 2.5]),
        ("sklearn", "iris flowers", [120]),
    ],
)
def test_a_screen_quotes_the_numbers_of_the_course(name, text, numbers):
    screen = lesson()[name]
    lines = [*screen["paragraphs"], screen["frames"][-1]["remark"], screen.get("quiz", {}).get("key", "")]
    found = numbers_in(next(line for line in lines if text in line).replace("45/98", str(45 / 98)))
    assert found == about(*numbers)


def test_each_pick_has_the_one_answer_that_its_picture_shows():
    picks = {
        name: screen["quiz"] for name, screen in lesson().items() if screen.get("quiz", {}).get("options")
    }
    right = {
        name: [option for option in quiz["options"] if band_of(quiz, option)["verdict"] == "right"]
        for name, quiz in picks.items()
    }
    assert right == {
        "tree": ["No"],
        "cut": ["B"],
        "boxes": ["Chinstrap"],
        "mixed": ["B"],
        "bits": ["2"],
        "threshold": ["t = 5"],
        "sklearn": ["37"],
        "unseen": ["3 leaves"],
        "weakest": ["bill ≤ 45.9"],
        "best": ["0.05"],
    }


def test_the_first_screen_has_every_day():
    days = frame_of("play_tennis").astype(str).to_numpy().tolist()
    assert [row[1:] for row in cells(pictures("rows")[0])[:-1]] == days


def test_the_pictures_hold_the_courses_exercises():
    assert [float(row[2]) for row in cells(pictures("gain")[0])] == about(12 / 35, 18 / 49, 3 / 7, 37 / 84)
    assert [float(label["text"]) for label in pictures("gaps")[0]["labels"]] == about(
        3 / 10, 0, 4 / 15, 2 / 5
    )
    assert {"0.459", "0.940"} < {label["text"] for label in pictures("entropy")[0]["labels"]}
    printed = [row[0] for row in cells(pictures("sklearn")[0])]
    assert printed[:4] == ["x[2] <= 2.35", "gini = 0.665", "samples = 120", "value = [39, 37, 44]"]


def test_the_full_tree_does_worse_on_new_penguins_and_each_mistake_has_a_ring():
    for frame, rows in enumerate((TRAIN, TEST)):
        for plot, tree in zip(pictures("unseen", frame), (model(max_leaf_nodes=3), model()), strict=True):
            assert numbers_in(plot["title"]) == about(tree.get_n_leaves(), tree.score(*rows))
            measured, wrong = rows[0].notna().all(axis=1), tree.predict(rows[0]) != rows[1]
            assert (len(plot["dots"]), len(plot["rings"])) == (sum(measured), sum(measured & wrong))


def test_the_page_that_a_screen_opens_has_the_screens_test_score():
    [score] = set(re.findall(r"test rows: ([\d.]+%)", str(lesson()["best"])))
    assert score in open_link("/predict?show=scores&alpha=0.05", **PENGUINS).text


def test_each_depth_has_scikit_learns_scores():
    for depth, frame in enumerate(lesson()["early"]["frames"], 1):
        tree = model(max_depth=depth)
        assert numbers_in(frame["remark"]) == about(
            depth, tree.get_n_leaves(), tree.score(*TRAIN), tree.score(*TEST)
        )


def test_the_links_go_at_scikit_learns_alphas():
    alphas = model().cost_complexity_pruning_path(*TRAIN).ccp_alphas[1:]
    assert [float(frame["stop"]) for frame in lesson()["price"]["frames"]] == pytest.approx(alphas, rel=1e-3)
    worth = {box["title"]: float(box["notes"][0]) for box in pictures("weakest")[0]["boxes"] if box["notes"]}
    assert (min(worth, key=worth.get), min(worth.values())) == (
        "bill ≤ 45.9",
        pytest.approx(alphas[0], rel=1e-3),
    )


def test_one_alpha_alone_is_best_in_cross_validation():
    rows = [numbers_in(" | ".join(row)) for row in cells(pictures("best")[0])]
    folds = StratifiedKFold(5, shuffle=True, random_state=96)
    for alpha, *shown in rows:
        tree = model(ccp_alpha=alpha)
        # Where splits tie in a fold, scikit-learn's choice depends on its seed.
        checked = (
            cross_val_score(tree.set_params(random_state=seed), *TRAIN, cv=folds).mean() for seed in range(9)
        )
        assert any(shown == about(tree.get_n_leaves(), tree.score(*TRAIN), one) for one in checked)
    assert [row[0] for row in rows if row[-1] == max(other[-1] for other in rows)] == [0.05]


def test_the_two_models_are_scored_on_the_test_rows():
    scores = [numbers_in(plot["title"])[0] for plot in pictures("models")]
    # A penguin that was not measured gets the commonest class.
    measured = TEST[0].notna().all(axis=1)
    guessed = pd.Series(GaussianNB().fit(*TRAIN).predict(TEST[0][measured]), TEST[1].index[measured])
    right = guessed.reindex(TEST[1].index, fill_value=TRAIN[1].mode()[0]) == TEST[1]
    assert scores == about(model(max_leaf_nodes=3).score(*TEST), right.mean())
