"""Record what a release gives for every case:

    python -m tests.compat.record CHECKOUT_OF_THE_RELEASE tests/compat/COMMIT.json

A record is only ever made from its own release. If today's code disagrees with one, the code is wrong.
"""

import json
import sys
from pathlib import Path

WIDTH = 400


def written(value, indent=""):
    """JSON with whatever fits on one line, so that a node or a split reads at a glance."""
    flat, inner = json.dumps(value, ensure_ascii=False), indent + " "
    if len(flat) <= WIDTH or not isinstance(value, dict | list):
        return flat
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + written(item, inner) for item in value) + f"\n{indent}]"
    items = (f"{inner}{written(key)}: {written(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(items) + f"\n{indent}}}"


def record(checkout, output):
    sys.path.insert(0, str(checkout))
    # Pages are opened by the release's own tests/pages.py, but the cases are today's.
    sys.modules["tests.compat"].__path__ = [str(Path(__file__).parent)]
    sys.modules["tests"].__path__.insert(0, str(checkout / "tests"))
    from tests.compat.cases import CASES, ROOT, result_of

    if checkout != ROOT:
        sys.exit(f"dtviz was imported from {ROOT}, not from {checkout}")
    results = json.dumps({name: result_of(name) for name in CASES})
    rounded = json.loads(results, parse_float=lambda text: float(f"{float(text):.12g}"))
    output.write_text(written(rounded) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(*(Path(argument).resolve() for argument in sys.argv[1:]))
