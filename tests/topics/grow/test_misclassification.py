from fractions import Fraction

import pytest

from tests.pages import open_link
from tests.samples import trace_of


def test_play_tennis_by_misclassification_matches_a_count_by_hand():
    """Five days are No. Outlook and Humidity each leave four mistakes, and the other two leave all five."""
    root = trace_of("play_tennis", criterion="error").to_dict()["nodes"][0]
    gains = {rival["feature"]: Fraction(rival["gain"]).limit_denominator(99) for rival in root["rivals"]}
    assert gains == {"Outlook": Fraction(1, 14), "Humidity": Fraction(1, 14), "Temperature": 0, "Windy": 0}
    assert (root["impurity"], root["ties"][0]["feature"]) == (pytest.approx(5 / 14), "Humidity")


def test_it_is_offered_narrated_and_compared():
    page = open_link("/?data=play_tennis&criterion=error")
    assert page.widget("Criterion").value == "Misclassification"
    assert "lowers error from 0.357 to 0.286" in page.board["frames"][2]["detail"]
    sides = open_link("/compare?view=trees&right=error").board["sides"]
    assert sides[1]["title"].startswith("Misclassification")
    frames = open_link("/compare?view=sklearn&criterion=error&data=wine").board["frames"]
    assert any("so it uses Gini" in frame["detail"] for frame in frames)
