"""The textbooks' algorithms by name."""

from dtviz.text import Words


def algorithm_key(algorithm: str | None) -> str:
    """Its section of the catalogue. None is dtviz's own mix of rules."""
    return f"algorithm.{(algorithm or 'usual').replace('.', '')}"


def algorithm_name(algorithm: str | None, say: Words) -> str:
    return say(f"{algorithm_key(algorithm)}.name")
