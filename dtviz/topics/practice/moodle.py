"""Exercises as a Moodle question bank: a category for each kind, and a cloze question for each variant."""

import re
from base64 import b64encode
from collections.abc import Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from markupsafe import Markup

from dtviz import progress
from dtviz.export.picture import NOT_IN_XML
from dtviz.export.regions import Regions
from dtviz.story.answers import Amount, Answer, Band, Cut, Pick, bands_of, feedback
from dtviz.story.formula import Line
from dtviz.story.markup import tag
from dtviz.text import Translator
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.markup import given, solution
from dtviz.topics.practice.variants import Homework

# What would open a blank, a formula or a file's link; and inside a blank, all that is not plainly a letter.
OUTSIDE, INSIDE = re.compile(r"[{}$\\@]"), re.compile(r"[^\w .,]")
# A formula, between the marks that `_formula` gives it. Users' text cannot hold a tag.
FORMULA = re.compile("<tex>(.*?)</tex>")
# Moodle has none of our styles, and its own way to name a file.
LOOKS = {
    '<img src="': '<img src="@@PLUGINFILE@@/',
    "</img>": "",
    "<table>": '<table border="1" cellpadding="4" style="border-collapse: collapse; margin-bottom: 1em">',
    '<tr class="dtviz-best">': '<tr style="font-weight: bold">',
    '<div class="dtviz-equation">': '<div style="margin: 0.5em 0">',
}


def question_bank(work: Homework, translate: Translator) -> bytes:
    quiz, level = Element("quiz"), translate(f"option.level.{work.level}")
    for kind, exercises in progress.each(work.exercises.items()):
        name = translate(f"option.exercise.{kind}")
        # A slash would start another category.
        path = [re.sub("[/<>]", " ", part) for part in ("dtviz", work.table, f"{name} ({level})") if part]
        _text(SubElement(quiz, "question", type="category"), "category", "/".join(path))
        for variant, exercise in enumerate(progress.each(exercises), 1):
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
    files: list[bytes] = []

    def draw(regions: Regions, translate: Translator) -> Markup:
        files.append(regions.png(translate))
        return tag("img", src=f"{len(files)}.png", alt=regions.label(translate), width=regions.width)

    text = [_html(tag("p", exercise.intro) + given(exercise, translate, _formula, draw))]
    for one in exercise.questions:
        in_full = isinstance(one.answer, Cut) or (isinstance(one.answer, Amount) and one.answer.exact)
        in_full = in_full and not one.prompt.endswith(translate("bank.in_full"))
        prompt = f"{one.prompt} {translate('bank.in_full')}" if in_full else one.prompt
        text.append(f"<p>{_html(tag('span', prompt))} {_blank(one.answer, translate)}</p>")
    if typed:
        text.append(_html(tag("p", translate("bank.decimals"))))
    keys = (tag("li", one.prompt, " ", tag("strong", one.key)) for one in exercise.questions)
    _text(question, "questiontext", "\n".join(text), files, format="html")
    files = []
    worked = tag("ul", *keys) + solution(exercise, translate, _formula, draw)
    _text(question, "generalfeedback", _html(worked), files, format="html")
    _text(question, "hint", _html(tag("p", exercise.hint)), format="html")


def _text(parent: Element, name: str, text: str, files: Sequence[bytes] = (), **attributes: str) -> None:
    """`files` are the pictures in it, by their numbers."""
    holder = SubElement(parent, name, attributes)
    SubElement(holder, "text").text = "\n".join(NOT_IN_XML.sub(" ", line) for line in text.split("\n"))
    for number, file in enumerate(files, 1):
        attached = SubElement(holder, "file", name=f"{number}.png", path="/", encoding="base64")
        attached.text = b64encode(file).decode()


def _formula(line: Line) -> Markup:
    """As TeX, which Moodle's MathJax filter draws. A site with `forceclean` would strip MathML."""
    label = tag("span", line.label, " ") if line.label else ""
    return tag("div", label, tag("tex", line.latex), classes="equation")


def _entities(signs: re.Pattern[str], text: str, start: str = "&#") -> str:
    return signs.sub(lambda sign: f"{start}{ord(sign[0])};", NOT_IN_XML.sub(" ", text))


def _html(markup: str) -> str:
    text = "".join(
        rf"\({part}\)" if at % 2 else _entities(OUTSIDE, part)
        for at, part in enumerate(FORMULA.split(str(markup)))
    )
    for plain, styled in LOOKS.items():
        text = text.replace(plain, styled)
    return text


def _inside(text: str) -> str:
    """Moodle decodes a blank's entities as it imports, and then shows the text as HTML. These wait until then."""
    return _entities(INSIDE, text, r"&\#")


def _blank(answer: Answer, translate: Translator) -> str:
    def option(text: str, band: Band | None) -> str:
        if band is None:
            return text
        return f"{'=' if band.verdict == 'right' else '%0%'}{text}#{_inside(feedback(band, translate))}"

    if isinstance(answer, Pick):
        bands = {band.low: band for band in reversed(answer.bands)}
        options = (option(_inside(text), bands.get(at)) for at, text in enumerate(answer.options))
        return f"{{1:MULTICHOICE:{'~'.join(options)}}}"
    spans = [
        option(f"{_plain(band.low / 2 + band.high / 2)}:{_plain(band.high / 2 - band.low / 2)}", band)
        for band in bands_of(answer, translate)
    ]
    if isinstance(answer, Cut):
        # Moodle shows the first right option as the correct answer, and a range's middle is a hair off.
        spans.insert(0, option(f"{_plain(sum(answer.ranges[0]) / 2)}:0", answer.bands[0]))
    return f"{{1:NUMERICAL:{'~'.join(dict.fromkeys(spans))}}}"


def _plain(value: float) -> str:
    return f"{Decimal(f'{value:.15g}'):f}"
