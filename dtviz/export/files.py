"""Every kind of file that a tree can be taken away as, by its ending."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from dtviz.export.latex import working_latex
from dtviz.export.picture import tree_dot
from dtviz.export.replay import replay_html
from dtviz.export.snapshot import Snapshot
from dtviz.export.text import text_rules
from dtviz.export.trace_format import tree_to_json
from dtviz.story import Wording
from dtviz.story.board import check_size
from dtviz.story.following import decision_path
from dtviz.text import Translator


def _way(snapshot: Snapshot, translate: Translator) -> tuple[list[int], str]:
    """The nodes that a followed row has passed at the player's step, its own last, and that way in words."""
    if snapshot.row is None:
        return [], ""
    tree, step = snapshot.finished, snapshot.view.get("step", "")
    count = max(1, int(step[:9])) if step.isdecimal() else 1
    steps = list(islice(decision_path(tree, snapshot.row, Wording(tree.data, translate)), count))
    passed = [above.id for node, _ in steps for above in tree.down_to(node.id)]
    return passed, " → ".join(caption.headline for _, caption in steps)


def _dot(snapshot: Snapshot, translate: Translator) -> str:
    tree, waiting = snapshot.so_far()
    return tree_dot(tree, translate, waiting, _way(snapshot, translate)[0])


def _picture(kind: str, snapshot: Snapshot, translate: Translator) -> bytes:
    # Imported here, since Matplotlib is slow to load.
    from dtviz.export.tree_page import trees_page

    tree, waiting = snapshot.so_far()
    check_size(tree)
    path, way = _way(snapshot, translate)
    return trees_page(kind, [(tree, waiting, way)], translate("player.waiting"), translate, path)


def _latex(snapshot: Snapshot, translate: Translator) -> str:
    tree, waiting = snapshot.so_far()
    check_size(tree)
    return working_latex(tree, translate, waiting, snapshot.tried())


WRITERS: dict[str, Callable[[Snapshot, Translator], str | bytes]] = {
    "html": replay_html,
    **{kind: partial(_picture, kind) for kind in ("svg", "png", "pdf")},
    "dot": _dot,
    "txt": lambda snapshot, translate: text_rules(snapshot.finished, translate, snapshot.with_blanks),
    "tex": _latex,
    "json": lambda snapshot, _: tree_to_json(snapshot.finished),
}


def exported(ending: str, snapshot: Snapshot, translate: Translator) -> bytes:
    content = WRITERS[ending](snapshot, translate)
    return content.encode(errors="replace") if isinstance(content, str) else content
