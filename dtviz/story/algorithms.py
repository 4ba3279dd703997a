"""The textbooks' algorithms by name."""

from dtviz.text import Translator


def algorithm_key(algorithm: str | None) -> str:
    """Its section of the catalogue. None is dtviz's own mix of rules."""
    return f"algorithm.{(algorithm or 'usual').replace('.', '')}"


def algorithm_name(algorithm: str | None, translate: Translator) -> str:
    return translate(f"{algorithm_key(algorithm)}.name")
