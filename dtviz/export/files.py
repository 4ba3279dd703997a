"""Every kind of file that a tree can be taken away as, by its ending."""

import json
from collections.abc import Callable
from functools import partial

from dtviz.export.latex import working_latex
from dtviz.export.moment import Moment
from dtviz.export.picture import tree_dot
from dtviz.export.replay import replay_html
from dtviz.export.text import text_rules
from dtviz.export.trace_format import tree_to_dict
from dtviz.story.board import check_size
from dtviz.story.layout import render
from dtviz.text import Words


def _dot(moment: Moment, say: Words) -> str:
    tree, waiting = moment.so_far()
    return tree_dot(tree, say, waiting)


def _picture(kind: str, moment: Moment, say: Words) -> bytes:
    check_size(moment.so_far()[0])
    source = _dot(moment, say)
    return render(source.replace("{", "{dpi=144;", 1) if kind == "png" else source, kind)


def _latex(moment: Moment, say: Words) -> str:
    tree, waiting = moment.so_far()
    check_size(tree)
    return working_latex(tree, say, waiting)


WRITERS: dict[str, Callable[[Moment, Words], str | bytes]] = {
    "html": replay_html,
    **{kind: partial(_picture, kind) for kind in ("svg", "png", "pdf")},
    "dot": _dot,
    "txt": lambda moment, say: text_rules(moment.finished, say),
    "tex": _latex,
    "json": lambda moment, _: json.dumps(tree_to_dict(moment.finished), ensure_ascii=False, allow_nan=False),
}


def exported(ending: str, moment: Moment, say: Words) -> bytes:
    content = WRITERS[ending](moment, say)
    return content.encode(errors="replace") if isinstance(content, str) else content
