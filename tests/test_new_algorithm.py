"""An algorithm is one class and its messages, and nothing else knows it by name."""

import ast
from pathlib import Path

import pytest

from dtviz.engine import ALGORITHMS
from tests.test_structure import copy, printed  # noqa: F401

PACKAGE = Path(__file__).parents[1] / "dtviz"
STUMP = """

class Stump(Usual):
    name = "stump"
    defaults = {"criterion": "entropy"}
    sentences = {"leaf.max_depth": "algorithm.stump.leaf", "rules_of.algorithm": "algorithm.stump.taught"}

    def grow(self, S: Rows) -> Tree:
        tree = super().grow(S._replace(options=S.options.having("max_depth", 1)))
        return replace(tree, options=S.options)
"""
MESSAGES = """
[algorithm.stump]
name = "Stump"
taught = "It asks one question."
leaf = "A stump asks no more."
"""
TRIAL = """
table = dtviz.read_table("data/play_tennis.csv")
trace = dtviz.grow(table, table.target, algorithm="stump")
print(json.dumps(trace.to_dict()))
main(["grow", "play_tennis", "--algorithm=stump", "--json"])
for link in ("/?", "/prune?", "/compare?view=algorithms&"):
    page = open_link(link + "data=play_tennis&algorithm=stump")
    print(json.dumps([page.notices, [frame["detail"] for frame in page.board["frames"]]]))
"""
FILES = """
import contextlib, sys
with contextlib.redirect_stdout(sys.stderr):
    for name in ("tree.html", "tree.tex", "tree.svg"):
        assert not main(["export", "play_tennis", "--algorithm=stump", "-o", name])
    assert not main(["worksheet", "--algorithm=stump", "--kinds=feature", "-o", "sheet.html"])
"""


@pytest.mark.slow
def test_a_fifth_algorithm_is_one_class_and_its_messages(copy):  # noqa: F811
    for name, text in {"engine/algorithms.py": STUMP, "text/messages/en.toml": MESSAGES}.items():
        with (copy / "dtviz" / name).open("a", encoding="utf-8") as file:
            file.write(text)
    python, command, grow, prune, compare = printed(copy, TRIAL + FILES)
    for trace in (python, command):
        assert (trace["settings"]["algorithm"], trace["criterion"], len(trace["nodes"])) == (
            "stump",
            "entropy",
            4,
        )
    assert grow[0] == prune[0] == compare[0] == []
    assert "A stump asks no more." in grow[1]
    assert prune[1]
    assert any(detail.startswith("Stump has") for detail in compare[1])
    assert "A stump asks no more." in (copy / "tree.html").read_text("utf-8")
    assert "It asks one question." in (copy / "sheet.html").read_text("utf-8")


def names_in(node):
    """The words, identifiers and attributes within a piece of code."""
    return {getattr(part, field, None) for part in ast.walk(node) for field in ("id", "attr")} | {
        part.value for part in ast.walk(node) if isinstance(part, ast.Constant)
    }


@pytest.mark.slow
def test_no_other_source_asks_which_algorithm_it_has():
    names = {name for name in ALGORITHMS if name}
    classes = {type(algorithm).__name__ for algorithm in ALGORITHMS.values()}
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "engine" / "algorithms.py"}:
        source = ast.parse(path.read_text("utf-8"))
        tests = (node for node in ast.walk(source) if isinstance(node, ast.Compare | ast.MatchValue))
        assert not [node.lineno for node in tests if names_in(node) & names], path
        assert not names_in(source) & classes, path
