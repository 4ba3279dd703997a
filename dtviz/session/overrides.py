"""A visitor's corrections to how a table is read: arguments of `read_table`, frozen, and as JSON in a link."""

import json
from typing import Any

Overrides = tuple[tuple[str, Any], ...]

# Each argument's JSON type. `read_table` checks the values.
TYPES = {
    "sheet": str,
    "encoding": str,
    "separator": str,
    "decimal": str,
    "header": int,
    "merge_case": bool,
    "missing": list,
    "strays_as_missing": list,
    "features": list,
    "kinds": dict,
    "target": str,
    "categories": dict,
    "counts": list,
    "weights": str,
    "date_order": str,
    "edition": int,
}


def overruled(overrides: Overrides, **changes: Any) -> Overrides:
    """With these arguments set, or unset by None."""
    merged = arguments(overrides) | changes
    return tuple((name, _frozen(value)) for name, value in sorted(merged.items()) if value is not None)


def arguments(overrides: Overrides) -> dict[str, Any]:
    return {name: TYPES[name](value) for name, value in overrides}


def write_overrides(overrides: Overrides) -> str:
    return json.dumps(arguments(overrides), ensure_ascii=False, separators=(",", ":"))


def read_overrides(text: str) -> Overrides:
    """Raises ValueError unless the text is an object of known arguments, each of its own type."""
    try:
        given = json.loads(text)
    except RecursionError as error:
        raise ValueError(text) from error
    if not isinstance(given, dict) or not all(_suits(name, value) for name, value in given.items()):
        raise ValueError(text)
    return overruled((), **given)


def _suits(name: str, value: object) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if name == "categories":
        return isinstance(value, dict) and all(_suits("features", order) for order in items)
    return type(value) is TYPES.get(name) and all(isinstance(item, str) for item in items)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return tuple(sorted((name, _frozen(item)) for name, item in value.items()))
    return tuple(value) if isinstance(value, list) else value
