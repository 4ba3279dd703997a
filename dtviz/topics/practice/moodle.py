"""Exercises as a Moodle question bank: a category for each kind, and a cloze question for each variant."""

import re
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dtviz.export.picture import NOT_IN_XML
from dtviz.story.answers import Answer, Band, Pick, feedback
from dtviz.story.markup import tag
from dtviz.text import Translator
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.markup import given, solution
from dtviz.topics.practice.variants import Homework

# What would open a blank, a formula or a file's link; and inside a blank, all that is not plainly a letter.
OUTSIDE, INSIDE = re.compile(r"[{}$\\@]"), re.compile(r"[^\w .,]")
# Moodle has none of our styles.
LOOKS = {
    "<table>": '<table border="1" cellpadding="4" style="border-collapse: collapse; margin-bottom: 1em">',
    '<tr class="dtviz-best">': '<tr style="font-weight: bold">',
    '<div class="dtviz-equation">': '<div style="margin: 0.5em 0">',
}


def question_bank(work: Homework, translate: Translator) -> bytes:
    quiz, level = Element("quiz"), translate(f"option.level.{work.level}")
    for kind, exercises in work.exercises.items():
        name = translate(f"option.exercise.{kind}")
        # A slash would start another category.
        path = [re.sub("[/<>]", " ", part) for part in ("dtviz", work.table, f"{name} ({level})") if part]
        _text(SubElement(quiz, "question", type="category"), "category", "/".join(["$course$", *path]))
        for variant, exercise in enumerate(exercises, 1):
            question = SubElement(quiz, "question", type="cloze")
            _text(
                question, "name", translate("bank.name", kind=name, seed=work.seed, variant=f"{variant:03}")
            )
            _fill(question, exercise, translate)
    indent(quiz)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(quiz, encoding="unicode").encode(
        errors="replace"
    )


def _fill(question: Element, exercise: Exercise, translate: Translator) -> None:
    typed = not all(isinstance(one.answer, Pick) for one in exercise.questions)
    text = [_html(tag("p", exercise.intro) + given(exercise, translate))]
    text += [
        f"<p>{_html(tag('span', one.prompt))} {_blank(one.answer, translate)}</p>"
        for one in exercise.questions
    ]
    if typed:
        text.append(_html(tag("p", translate("bank.decimals"))))
    keys = (tag("li", one.prompt, " ", tag("strong", one.key)) for one in exercise.questions)
    _text(question, "questiontext", "\n".join(text), format="html")
    _text(question, "generalfeedback", _html(tag("ul", *keys) + solution(exercise, translate)), format="html")
    _text(question, "hint", _html(tag("p", exercise.hint)), format="html")


def _text(parent: Element, name: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, name, attributes), "text").text = "\n".join(
        NOT_IN_XML.sub(" ", line) for line in text.split("\n")
    )


def _entities(signs: re.Pattern[str], text: str) -> str:
    return signs.sub(lambda sign: f"&#{ord(sign[0])};", NOT_IN_XML.sub(" ", text))


def _html(markup: str) -> str:
    text = _entities(OUTSIDE, str(markup))
    for plain, styled in LOOKS.items():
        text = text.replace(plain, styled)
    return text


def _blank(answer: Answer, translate: Translator) -> str:
    def option(text: str, band: Band | None) -> str:
        if band is None:
            return text
        return f"{'=' if band.verdict == 'right' else '%0%'}{text}#{_entities(INSIDE, feedback(band, translate))}"

    if isinstance(answer, Pick):
        bands = {band.low: band for band in reversed(answer.bands)}
        options = (option(_entities(INSIDE, text), bands.get(at)) for at, text in enumerate(answer.options))
        return f"{{1:MULTICHOICE:{'~'.join(options)}}}"
    spans = (
        option(f"{_plain(band.low / 2 + band.high / 2)}:{_plain(band.high / 2 - band.low / 2)}", band)
        for band in answer.bands
    )
    return f"{{1:NUMERICAL:{'~'.join(spans)}}}"


def _plain(value: float) -> str:
    return f"{Decimal(f'{value:.15g}'):f}"
