"""The numbers in the lesson, against hand calculations, scikit-learn and the figures beside them."""

import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from tests.frames import about, frame_of, numbers_in, xy
from tests.pages import open_link, rows_in


def said(page, text):
    return numbers_in(next(line for line in page.lines if text in line))


@pytest.mark.parametrize(
    ("screen", "text", "numbers"),
    [
        ("tree", "leaves from a table", [5, 14]),
        ("gini", "Play Tennis has", [1, 5, 9, 45 / 98]),
        ("entropy", "The formula is", [5, 9, 0.940286]),
        ("feature", "Outlook lowers", [45 / 98, 12 / 35, 57 / 490]),
        ("threshold", "the middle of each", [3, 5, 6.5, 7.5]),
        ("threshold", "Its lowest point", [5, 12 / 25, 0]),
        ("regression", "the mean of its rows", [7.4]),
        ("regression", "Square them", [17.2]),
        ("regression", "The best split", [4.5, 2.5, 14.7]),
        ("sklearn", "iris flowers", [120]),
        ("sklearn", "The root shows", [39, 37, 44]),
        ("sklearn", "exactly as good", [3]),
    ],
)
def test_a_screen_quotes_the_numbers_of_the_course(screen, text, numbers):
    assert said(open_link("/learn", screen=screen), text) == about(*numbers)


@pytest.mark.parametrize(
    ("screen", "right", "wrong"),
    [("gini", "3/8", "5/8"), ("feature", "18/49", "9/98"), ("threshold", "0.3", "0.18")],
)
def test_a_check_takes_the_answer_worked_by_hand(screen, right, wrong):
    page = open_link("/learn", screen=screen)
    for answer, mark in ((wrong, "Not yet"), (right, "Right")):
        page.widget("Your answer").element.set_value(answer)
        page = page.rerun()
        assert page.line(mark)


def test_the_pruning_screens_quote_the_chart_beside_them():
    overfit, alpha = (open_link("/learn", screen=screen) for screen in ("overfit", "alpha"))
    scores, frames = alpha.board["chart"]["lines"]["validated"]["values"], alpha.board["frames"]
    leaves = sum(node["split"] is None for node in alpha.board["tree"]["nodes"])
    assert said(overfit, "of its own rows") == about(leaves, 1, scores[0])
    assert rows_in(alpha.board["tree"]["nodes"][0]) == 150
    assert scores[0] < 0.9
    best = max(range(len(scores)), key=lambda at: (round(scores[at], 9), at))
    assert said(alpha, "the best average") == about(
        5, scores[best], *numbers_in(frames[best]["headline"]), leaves
    )


def test_the_best_depth_is_the_top_of_its_chart():
    page = open_link("/learn?screen=early")
    chart = page.board["charts"][0]
    score, depth = max(
        (round(s, 9), -x) for s, x in zip(chart["lines"]["validated"]["values"], chart["x"], strict=True)
    )
    assert said(page, "the best max_depth") == about(-depth, score)


def test_the_first_weakest_link_goes_at_scikit_learns_alpha():
    train, _ = train_test_split(frame_of("iris"), test_size=0.25, random_state=0)
    path = DecisionTreeClassifier(random_state=0).cost_complexity_pruning_path(*xy(train))
    assert said(open_link("/learn?screen=weakest"), "the first goes") == [round(path.ccp_alphas[1], 4)]


def test_the_two_models_are_cross_validated():
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    tree, bayes = (
        cross_val_score(model, *xy(frame_of("moons")), cv=folds).mean()
        for model in (DecisionTreeClassifier(max_depth=4, random_state=0), GaussianNB())
    )
    # Ties between the two features may move a row or two.
    expected = [pytest.approx(tree, abs=0.011), pytest.approx(bayes)]
    assert said(open_link("/learn?screen=models"), "cross-validated") == expected
