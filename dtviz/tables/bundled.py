"""The tables in data/. Their titles and what each teaches are in the message catalogue."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dtviz.paths import APP_ROOT

TARGETS = {
    "play_tennis": "Play Tennis",
    "study_pass": "Pass?",
    "study_grade": "Grade",
    "iris": "species",
    "wine": "cultivar",
    "breast_cancer": "diagnosis",
    "penguins": "species",
    "moons": "moon",
    "xor": "class",
    "sine": "y",
    "lookahead": "Light",
}
# How they are all written. Guessing it would load two libraries.
READING: dict[str, Any] = {"separator": ",", "encoding": "utf-8"}


@dataclass(frozen=True)
class Bundled:
    path: Path
    target: str


BUNDLED = {name: Bundled(APP_ROOT / "data" / f"{name}.csv", target) for name, target in TARGETS.items()}
