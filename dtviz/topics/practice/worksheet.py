"""Printable sheets of exercises, and their worked key, as HTML for A4 paper."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version

from markupsafe import Markup

from dtviz.story.answers import Pick, Question
from dtviz.story.markup import joined, tag
from dtviz.text import Words
from dtviz.topics.practice.catalogue import new_exercise
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.markup import STYLES, given, solution

PAPER = """
@page { size: A4; margin: 16mm; }
@media screen { html { padding: 12px; } }
body { max-width: 178mm; margin: 0 auto; color: #000; background: #fff; font: 10.5pt / 1.35 system-ui, sans-serif; }
article + article { break-before: page; }
header { margin-top: 1em; border-bottom: 1.5px solid; }
h1 { margin: 0; font-size: 1.5em; }
h2 { margin: 1.1em 0 0.2em; font-size: 1.15em; }
h2, h2 + p { break-after: avoid; }
p, ol { margin: 0.4em 0; }
ol { padding-left: 1.5em; list-style: lower-alpha; }
li { break-inside: avoid; }
.dtviz-task { break-inside: avoid; }
.dtviz-beside { display: flex; flex-wrap: wrap; gap: 0.4em 1.2em; }
.dtviz-beside > ol { flex: 1 1 17em; margin: 0; }
.dtviz-blank { display: block; height: 3em; margin-bottom: 0.6em; border-bottom: 1px dotted; }
.dtviz-options { display: flex; flex-wrap: wrap; gap: 0.2em 1.4em; margin: 0.4em 0 0.8em; }
"""


def worksheet(kinds: Sequence[str], level: int, variants: int, seed: int, say: Words) -> tuple[str, str]:
    """The sheets and the key. A variant does not change when more variants or other kinds are asked for."""
    sheets, keys = [], []
    for variant in range(1, variants + 1):
        made = {kind: new_exercise(kind, level, f"{seed} {variant}", say) for kind in kinds}
        stamp = tag(
            "p", say("sheet.stamp", level=say(f"option.level.{level}"), seed=seed, version=version("dtviz"))
        )
        head = tag(
            "header", tag("h1", say("sheet.title", variant=variant)), stamp, tag("p", say("sheet.name"))
        )
        sheets.append(tag("article", head, *_sections(made, say, key=False)))
        head = tag("header", tag("h1", say("sheet.key_title", variant=variant)), stamp)
        keys.append(tag("article", head, *_sections(made, say, key=True)))
    return _page(say("sheet.sheets"), sheets, say), _page(say("sheet.key"), keys, say)


def _sections(made: dict[str, Exercise], say: Words, *, key: bool) -> Iterator[Markup]:
    for number, (kind, exercise) in enumerate(made.items(), 1):
        questions = tag("ol", *(tag("li", q.prompt, " ", _answer(q, key)) for q in exercise.questions))
        title = tag("h2", f"{number}. {say(f'option.exercise.{kind}')}")
        both = tag("div", given(exercise, say), questions, classes="beside")
        yield tag("div", title, tag("p", exercise.intro), both, classes="task")
        if key:
            yield joined([tag("p"), solution(exercise)])


def _answer(question: Question, key: bool) -> Markup:
    if key:
        return tag("strong", question.key)
    if isinstance(question.answer, Pick):
        return tag(
            "span", *(tag("span", f"☐ {option}") for option in question.answer.options), classes="options"
        )
    return tag("span", classes="blank")


def _page(title: str, articles: list[Markup], say: Words) -> str:
    meta = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    head = tag("head", Markup(meta), tag("title", title), tag("style", Markup(PAPER + STYLES)))
    return f"<!DOCTYPE html>\n{tag('html', head, tag('body', *articles), lang=say.language)}\n"
