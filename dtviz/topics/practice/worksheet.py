"""Printable sheets of exercises, and their worked key, as HTML for A4 paper."""

from collections.abc import Iterator
from importlib.metadata import version

from markupsafe import Markup

from dtviz import progress
from dtviz.story import joined, tag
from dtviz.story.answers import Pick, Question
from dtviz.text import Translator
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.markup import STYLES, given, solution
from dtviz.topics.practice.variants import Homework, code_of

PAPER = """
@page { size: A4; margin: 16mm; }
@media screen { html { padding: 12px; } }
body { max-width: 178mm; margin: 0 auto; color: #000; background: #fff; font: 10.5pt / 1.35 system-ui, sans-serif; }
article + article { break-before: page; }
.dtviz-paper { width: 100%; border-collapse: collapse; table-layout: fixed; }
header { display: flex; flex-wrap: wrap; gap: 0 1em; align-items: baseline; justify-content: space-between; }
header { margin-bottom: 0.6em; border-bottom: 1.5px solid; }
h1 { margin: 0; font-size: 1.3em; }
h2 { margin: 1.1em 0 0.2em; font-size: 1.15em; }
h2, h2 + p { break-after: avoid; }
p, ol { margin: 0.4em 0; }
ol { padding-left: 1.5em; list-style: lower-alpha; }
li { break-inside: avoid; }
.dtviz-task { break-inside: avoid; }
.dtviz-beside { display: flex; flex-wrap: wrap; gap: 0.4em 1.2em; }
.dtviz-beside > ol { flex: 1 1 14em; margin: 0; }
.dtviz-beside > .dtviz-solution { max-width: 100%; }
/* Paper cannot scroll. */
@media print {
  body :is(.dtviz-grid, .dtviz-small-tree) { overflow: visible; }
  body .dtviz-small-tree ul { width: auto; max-width: 100%; justify-content: center; }
  body .dtviz-small-tree li { min-width: 0; overflow-wrap: anywhere; text-align: center; }
  body .dtviz-grid :is(th, td) { padding: 0.1em 0.45em; }
  .dtviz-grid:has(th:nth-child(8)) { font-size: 0.8em; overflow-wrap: anywhere; }
}
.dtviz-drawing { flex: 1 1 20em; min-height: 75mm; margin: 0; padding: 0.4em; border: 1px dotted; }
.dtviz-blank { display: block; height: 3em; margin-bottom: 0.6em; border-bottom: 1px dotted; }
.dtviz-options { display: flex; flex-wrap: wrap; gap: 0.2em 1.4em; margin: 0.4em 0 0.8em; }
"""


def worksheet(homework: Homework, translate: Translator) -> tuple[str, str]:
    """The sheets and the key."""
    level = translate(f"option.level.{homework.level}")
    facts = {"level": level, "seed": homework.seed, "version": version("dtviz")}
    sheets, keys = [], []
    for variant, exercises in enumerate(progress.each([*zip(*homework.exercises.values(), strict=True)]), 1):
        made = dict(zip(homework.exercises, exercises, strict=True))
        stamp = translate("sheet.stamp", code=code_of(made), **facts)
        stamp = " · ".join(filter(None, [homework.table, stamp]))
        title, key_title = (translate(f"sheet.{name}", variant=variant) for name in ("title", "key_title"))
        name = tag("p", translate("sheet.name"))
        sheets.append(_article(title, stamp, name, *_sections(made, translate, key=False)))
        keys.append(_article(key_title, stamp, *_sections(made, translate, key=True)))
    return _page(translate("sheet.sheets"), sheets, translate), _page(translate("sheet.key"), keys, translate)


def _article(title: str, stamp: str, *parts: Markup) -> Markup:
    """Browsers print a table's head on every page, so each page names its variant."""
    head = tag("thead", tag("tr", tag("td", tag("header", tag("h1", title), tag("p", stamp)))))
    body = tag("tbody", tag("tr", tag("td", *parts)))
    return tag("article", tag("table", head, body, classes="paper", role="presentation"))


def _sections(made: dict[str, Exercise], translate: Translator, *, key: bool) -> Iterator[Markup]:
    printed: dict[Markup, int] = {}
    for number, (kind, exercise) in enumerate(made.items(), 1):
        table, intro = given(exercise, translate), exercise.intro
        if not exercise.shows_tree and (first := printed.setdefault(table, number)) < number:
            table, intro = Markup(), f"{translate('sheet.same_table', number=first)} {intro}"
        questions = tag("ol", *(tag("li", q.prompt, " ", _answer(q, key)) for q in exercise.questions))
        if exercise.stepwise:
            # On paper, each question would give away the one before.
            questions = Markup() if key else tag("p", translate("sheet.draw"), classes="drawing")
        title = tag("h2", f"{number}. {translate(f'option.exercise.{kind}')}")
        both = tag("div", table, questions, classes="beside")
        yield tag("div", title, tag("p", intro), both, classes="task")
        if key:
            yield joined([tag("p"), solution(exercise, translate)])


def _answer(question: Question, key: bool) -> Markup:
    if key:
        return tag("strong", question.key)
    if isinstance(question.answer, Pick):
        boxes = (tag("span", f"☐ {option}") for option in question.answer.options)
        return tag("span", *boxes, classes="options")
    return tag("span", classes="blank")


def _page(title: str, articles: list[Markup], translate: Translator) -> str:
    meta = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    head = tag("head", Markup(meta), tag("title", title), tag("style", Markup(PAPER + STYLES)))
    return f"<!DOCTYPE html>\n{tag('html', head, tag('body', *articles), lang=translate.language)}\n"
