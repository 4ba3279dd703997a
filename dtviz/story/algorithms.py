"""The textbooks' algorithms by name."""

from dtviz.engine import Algorithm
from dtviz.text import Translator


def algorithm_name(algorithm: Algorithm, translate: Translator) -> str:
    return translate(f"{algorithm.section}.name")
