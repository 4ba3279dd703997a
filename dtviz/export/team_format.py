"""An ensemble as plain data. docs/trace-format.md describes every key."""

from typing import Any

from dtviz.engine.ensembles import AdaBoost, Forest, Gradient, Team
from dtviz.evaluation.teams import out_of_bag_score
from dtviz.export.trace_format import FORMAT, tree_to_dict


def team_to_dict(team: Team) -> dict[str, Any]:
    data = team.data
    return {
        "format": FORMAT,
        "method": team.method,
        "task": data.task,
        "target": data.target_name,
        "features": [feature.name for feature in data.features],
        "classes": None if data.classes is None else list(data.classes),
        "rows": data.row_numbers.tolist(),
        "members": [tree_to_dict(team.member(m)) for m in range(len(team))],
        "member_weights": list(team.weights),
        **_own(team),
    }


def _own(team: Team) -> dict[str, Any]:
    if isinstance(team, Forest):
        return {
            "max_features": team.max_features,
            "drawn": team.times.tolist(),
            "oob_score": out_of_bag_score(team),
        }
    if isinstance(team, AdaBoost):
        rounds = [
            {
                "weights": one.before.tolist(),
                "error": one.error,
                "Z": one.Z,
                "new_weights": one.after.tolist(),
            }
            for one in team.rounds
        ]
        return {"learning_rate": team.rate, "rounds": rounds}
    assert isinstance(team, Gradient)
    return {"learning_rate": team.rate, "start": team.start, "steps": [step.tolist() for step in team.steps]}
