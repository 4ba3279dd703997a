"""The topics. The rest of dtviz finds their parts here by name, so that none of it depends on any one topic."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType

from dtviz.paths import PACKAGE

# In the order of the menu. Each has a folder in dtviz/topics and a script in pages.
TOPICS = ("learn", "grow", "prune", "predict", "build", "practice", "compare", "ensembles", "data", "lecture")


def files(pattern: str, topics: Iterable[str] = ()) -> list[Path]:
    """The topics' files that match a glob pattern."""
    return [path for topic in topics or TOPICS for path in sorted((PACKAGE / "topics" / topic).glob(pattern))]


def page_styles() -> list[Path]:
    """The style sheets of all that a page shows outside a player: in the app, on a site and in a lecture's file."""
    return [*sorted((PACKAGE / "story").glob("*.css")), *files("page.css")]


def part(topic: str, name: str) -> ModuleType:
    return import_module(f"dtviz.topics.{topic}.{name}")


def parts(name: str, topics: Iterable[str] = ()) -> list[ModuleType]:
    """The module of that name, from each topic that has one, or from each of `topics`."""
    return [part(path.parent.name, name) for path in files(f"{name}.py", topics)]
