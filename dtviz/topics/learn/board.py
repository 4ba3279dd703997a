"""The whole lesson as one storyboard. The chapters have its pictures, and the catalogue its words."""

from collections.abc import Iterator

from dtviz.story.answers import Pick, marking
from dtviz.story.board import BoardWriter
from dtviz.story.questions import key_text
from dtviz.story.theme import class_style
from dtviz.text import Words
from dtviz.topics.learn.chapters import choosing, closing, impurity, library, many, meeting, numeric, pruning
from dtviz.topics.learn.examples import tennis
from dtviz.topics.learn.parts import LearnBoard, LearnFrame, Page
from dtviz.topics.learn.screen import Addresses, Screen, View

MOST_CLASSES = 4


def chapters(say: Words, address: Addresses) -> dict[str, list[Screen]]:
    return {
        "tree": meeting.a_tree(say),
        "cuts": meeting.cuts(say),
        "impurity": impurity.screens(say),
        "feature": choosing.screens(say),
        "threshold": numeric.thresholds(say),
        "regression": numeric.regression(say),
        "sklearn": library.screens(say),
        "overfit": pruning.overfitting(say),
        "pruning": pruning.post_pruning(say),
        "many": many.screens(say),
        "models": closing.models(say),
        "questions": closing.questions(say, address),
    }


def learn_board(say: Words, address: Addresses) -> LearnBoard:
    writer, pages, frames = BoardWriter(tennis(), say), list[Page](), list[LearnFrame]()
    for chapter, screens in chapters(say, address).items():
        for screen in screens:
            frames += _frames(screen, len(pages), writer)
            pages.append(_page(screen, say(f"learn.chapters.{chapter}"), say, address))
    way_out = frames[-1].copy()
    way_out["remark"] = say("learn.leaving")
    return {
        **writer.common("learn", "learn"),
        "frames": [*frames, way_out],
        "screens": pages,
        "marks": [(style.colour, style.symbol) for style in map(class_style, range(MOST_CLASSES))],
    }


def _page(screen: Screen, chapter: str, say: Words, address: Addresses) -> Page:
    page: Page = {
        "name": screen.name,
        "chapter": chapter,
        "paragraphs": say(f"learn.{screen.name}.text", **screen.facts).splitlines(),
        "link": closing.link(screen.tool, say, address),
    }
    if answer := screen.answer:
        key = answer.options[min(answer.right)] if isinstance(answer, Pick) else key_text(answer.value, say)
        prompt = say(f"learn.{screen.name}.ask", **screen.facts)
        page["quiz"] = {**marking(answer, say), "prompt": prompt, "key": say("learn.key", answer=key)}
    return page


def _frames(screen: Screen, position: int, writer: BoardWriter) -> Iterator[LearnFrame]:
    say = writer.say

    def remark(view: View) -> str:
        tells = screen.answer and view is screen.views[-1]
        return say(f"learn.{screen.name}.because", **screen.facts) if tells else view.remark

    for view in screen.views:
        yield {
            "headline": say(f"learn.{screen.name}.title", **screen.facts),
            "accent": "",
            "detail": "",
            "remarks": [],
            "screen": position,
            "stop": view.stop,
            "remark": remark(view),
            "legend": [str(name) for name in screen.legend],
            "stacked": screen.stacked,
            "pictures": list(view.pictures),
            "formulas": [writer.formulas.line(line) for line in view.formulas],
        }
