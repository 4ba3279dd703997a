"""The course's exercises, and results that others have published."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.model_selection import train_test_split

import dtviz
from tests.samples import bundled, splits_of, trace_of


def root_of(trace):
    return trace.to_dict()["nodes"][0]


@pytest.mark.parametrize(
    ("categorical", "outlook", "temperature"), [("multiway", 12 / 35, 37 / 84), ("binary", 5 / 14, 31 / 70)]
)
def test_exercise_1_gini_of_outlook_and_temperature(categorical, outlook, temperature):
    trace = trace_of("play_tennis", categorical=categorical)
    assert root_of(trace)["impurity"] == pytest.approx(45 / 98)
    assert trace.candidates(0, "Outlook").impurity.min() == pytest.approx(outlook)
    assert trace.candidates(0, "Temperature").impurity.min() == pytest.approx(temperature)
    assert root_of(trace)["split"]["feature"] == "Outlook"


def test_exercise_2_the_same_with_entropy():
    trace = trace_of("play_tennis", criterion="entropy")
    found = [trace.candidates(0, name).iloc[0] for name in ("Outlook", "Temperature")]
    assert root_of(trace)["impurity"] == pytest.approx(0.940286, abs=1e-6)
    assert [row.impurity for row in found] == pytest.approx([0.693536, 0.911063], abs=1e-6)
    assert [row.gain for row in found] == pytest.approx([0.246750, 0.029223], abs=1e-6)
    assert [split["feature"] for split in splits_of(trace)] == ["Outlook", "Humidity", "Windy"]


def test_exercise_3_the_best_threshold_for_passing():
    trace = trace_of("study_pass")
    found = trace.candidates(0, "Study Hours")
    assert root_of(trace)["impurity"] == pytest.approx(12 / 25)
    assert found.threshold.tolist() == [3, 5, 6.5, 7.5]
    assert found.impurity.tolist() == pytest.approx([3 / 10, 0, 4 / 15, 2 / 5])
    assert (root_of(trace)["split"]["feature"], root_of(trace)["split"]["threshold"]) == ("Study Hours", 5)


def test_exercise_4_the_best_threshold_for_a_grade():
    trace = trace_of("study_grade")
    found, root = trace.candidates(0, "Study hours"), root_of(trace)
    assert (root["value"], 5 * root["impurity"]) == pytest.approx((7.4, 17.2))
    assert found.threshold.tolist() == [1.5, 2.5, 4.5, 6.5]
    assert (5 * found.gain).tolist() == pytest.approx([7.2, 361 / 30, 14.7, 8.45])
    assert root["split"]["threshold"] == 4.5


def test_gain_ratio_shrinks_a_row_ids_lead_but_does_not_remove_it():
    frame = bundled("play_tennis").frame.assign(id=[f"d{n}" for n in range(14)])
    rivals = root_of(dtviz.grow(frame.astype({"id": "category"}), "Play Tennis", criterion="gain_ratio"))[
        "rivals"
    ]
    assert [rival["feature"] for rival in rivals] == ["id", "Outlook", "Humidity", "Windy", "Temperature"]
    assert rivals[0]["score"] == pytest.approx(0.247, abs=5e-4)
    assert [r["score"] for r in rivals[1:]] == pytest.approx(
        [0.156428, 0.151836, 0.048849, 0.018773], abs=1e-6
    )


def test_the_iris_example_has_17_nodes_and_three_ties():
    frame = train_test_split(load_iris(as_frame=True).frame, test_size=0.2, random_state=0)[0]
    nodes = dtviz.grow(frame.set_axis([0, 1, 2, 3, "y"], axis=1), "y").to_dict()["nodes"]
    best = [{(s["feature"], s["threshold"]) for s in [n["split"], *n["ties"]]} for n in nodes if n["split"]]
    assert (len(nodes), nodes[0]["value"]) == (17, [39, 37, 44])
    assert best == [
        {("2", 2.35), ("3", 0.8)},
        {("3", 1.75)},
        {("2", 4.95)},
        {("3", 1.65)},
        {("3", 1.55)},
        {("2", 5.45), ("0", 6.95)},
        {("2", 4.85)},
        {("1", 3.1), ("0", 5.95)},
    ]


def test_russell_and_norvigs_restaurant():
    # The book's twelve examples, a letter for each.
    columns = {
        "Alternate": "YYNYYNNNNYNY",
        "Bar": "NNYNNYYNYYNY",
        "Friday": "NNNYYNNNYYNY",
        "Hungry": "YYNYNYNYNYNY",
        "Patrons": "SFSFFSNSFFNF",
        "Price": "311132121311",
        "Rain": "NNNNNYYYYNNN",
        "Reservation": "YNNNYYNYNYNN",
        "Type": "FTBTFIBTBITB",
        "Wait": "acabdaaadbac",
        "WillWait": "YNYYNYNYNNNY",
    }
    frame = pd.DataFrame({name: list(cells) for name, cells in columns.items()})
    trace = dtviz.grow(frame, "WillWait", criterion="entropy")
    assert [split["feature"] for split in splits_of(trace)] == ["Patrons", "Hungry", "Type", "Friday"]
    assert splits_of(trace)[0]["gain"] == pytest.approx(0.5409, abs=1e-4)
    assert [len(node["ties"]) for node in trace.to_dict()["nodes"] if node["split"]][1] == 4


def test_rparts_kyphosis(public_tables):
    table = dtviz.read_table(public_tables / "kyphosis.csv")
    nodes = dtviz.grow(table, "Kyphosis", min_samples_split=20, min_samples_leaf=7).to_dict()["nodes"]
    gains = {(s["feature"], s["threshold"]): n["samples"] * s["gain"] for n in nodes if (s := n["split"])}
    published = {
        ("Start", 8.5): 6.76233,
        ("Start", 14.5): 1.020528,
        ("Age", 55): 1.246753,
        ("Age", 111): 1.714286,
    }
    assert gains == pytest.approx(published, abs=1e-6)


def test_the_hitters_tree_of_an_introduction_to_statistical_learning(public_tables):
    frame = dtviz.read_table(public_tables / "Hitters.csv").frame
    frame = frame.assign(Salary=np.log(frame.Salary))
    trace = dtviz.grow(frame, "Salary", features=["Years", "Hits"]).prune(0.05)
    assert [(s["feature"], s["threshold"]) for s in splits_of(trace)] == [("Years", 4.5), ("Hits", 117.5)]
    leaves = [node["value"] for node in trace.to_dict()["nodes"] if not node["split"]]
    assert leaves == pytest.approx([5.107, 5.998, 6.740], abs=5e-4)


def test_scikit_learns_pruning_example():
    features, target = load_breast_cancer(return_X_y=True)
    frame = train_test_split(pd.DataFrame(features).assign(y=target), random_state=0)[0]
    trace = dtviz.grow(frame, "y")
    alphas = [step.alpha for step in trace.pruning_path()]
    assert len(alphas) == 13
    assert [alphas[0], alphas[1], alphas[-1]] == pytest.approx([0, 0.0022664724, 0.3272984419], abs=1e-10)
    assert [len(trace.prune(alpha).to_dict()["nodes"]) for alpha in (0, 0.015)] == [31, 9]
