"""A formula on a sheet, laid out from its MathML. Lengths are in ems, and heights count up from the baseline."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from dtviz.export.sheet import INK, Face, Sheet, Text

# The height of a fraction's bar, its thickness, and the size of a subscript or a power.
AXIS, BAR, SMALL = 0.26, 0.05, 0.7
SPACED, OPENING = "=≈≤≥<>+−·⋅×∣", "([{"


class Formula(NamedTuple):
    width: float
    above: float = 0.7
    below: float = 0.2
    texts: Sequence[Text] = ()
    # Each bar's left end, height and length.
    bars: Sequence[tuple[float, float, float]] = ()

    def moved(self, right: float, up: float, size: float = 1.0) -> "Formula":
        texts = [
            one._replace(x=right + one.x * size, y=up + one.y * size, size=one.size * size)
            for one in self.texts
        ]
        bars = [(right + x * size, up + y * size, length * size) for x, y, length in self.bars]
        return Formula(right + self.width * size, self.above * size + up, self.below * size - up, texts, bars)

    def draw(self, sheet: Sheet, left: float, baseline: float, size: float) -> None:
        placed = self.moved(left, 0, size)
        sheet.texts += [one._replace(y=baseline - one.y) for one in placed.texts]
        for x, y, length in placed.bars:
            sheet.line([(x, baseline - y), (x + length, baseline - y)], INK, BAR * size)


def formula(pieces: Iterable[str], sheet: Sheet) -> Formula:
    """The pieces are MathML, and make one row."""
    row = Element("mrow")
    for piece in pieces:
        row.extend(fromstring(re.sub(' xmlns="[^"]*"', "", piece))[0])
    return _laid_out(row, sheet)


def _laid_out(element: Element, sheet: Sheet) -> Formula:
    if element.tag in ("mi", "mn", "mo", "mtext"):
        text = element.text or ""
        slanted = element.tag == "mi" and len(text) == 1 and (text.isascii() or text.islower())
        return _letters(text, "italic" if slanted and text.isalpha() else "maths", sheet)
    parts = [_laid_out(child, sheet) for child in element]
    match element.tag, parts:
        case "mfrac", [top, bottom]:
            width = max(top.width, bottom.width) + 0.2
            top = top.moved((width - top.width) / 2, AXIS + 0.12 + top.below)
            bottom = bottom.moved((width - bottom.width) / 2, AXIS - 0.2 - bottom.above)
            return _together([top, bottom, Formula(width, bars=[(0.05, AXIS, width - 0.1)])])
        case "msub" | "munder", [base, low]:
            return _together([base, low.moved(base.width, -base.below, SMALL)])
        case "msup", [base, high]:
            return _together([base, high.moved(base.width, base.above - 0.32, SMALL)])
        case "msubsup" | "munderover", [base, low, high]:
            scripts = (
                low.moved(base.width, -base.below, SMALL),
                high.moved(base.width, base.above - 0.3, SMALL),
            )
            return _together([base, *scripts])
        case "mover", [base, _]:
            hat = _letters("ˆ", "maths", sheet)
            return _together([base, hat.moved((base.width - hat.width) / 2 + 0.07, 0)])
        case "msqrt", _:
            inside = _row(element, parts)
            sign = _stretched(_letters("√", "maths", sheet), inside, 1.2)
            roof = Formula(0, inside.above + 0.1, bars=[(sign.width, inside.above + 0.08, inside.width)])
            return _together([sign, inside.moved(sign.width, 0), roof])
    return _row(element, parts)


def _letters(text: str, face: Face, sheet: Sheet) -> Formula:
    # The fonts of formulas have no narrow space.
    text = sheet.written(text).replace("\u202f", " ")
    return Formula(sheet.text_width(text, 1, face), texts=[Text(0, 0, text, 1, face=face)])


def _together(parts: Sequence[Formula]) -> Formula:
    width, above, below = map(max, zip(*(part[:3] for part in [Formula(0), *parts]), strict=True))
    texts, bars = [one for part in parts for one in part.texts], [one for part in parts for one in part.bars]
    return Formula(width, above, below, texts, bars)


def _row(row: Element, parts: Sequence[Formula]) -> Formula:
    whole, placed, x = _together(parts), [], 0.0
    for element, part, (before, after) in zip(row, parts, _spaces(row), strict=True):
        tall = element.get("fence") == "true" and whole.above > 1
        placed.append((_stretched(part, whole, 0.85) if tall else part).moved(x + before, 0))
        x = placed[-1].width + after
    return _together([*placed, Formula(x)])


def _stretched(sign: Formula, around: Formula, height: float) -> Formula:
    """A bracket or a root's sign, `height` tall as it is, made as tall as what it holds."""
    stretch, size = (around.above + around.below) / height, 1.25
    up = (around.above - around.below) / 2 - 0.29 * height * stretch
    texts = [one._replace(y=up, size=size, stretch=stretch / size) for one in sign.texts]
    return Formula(sign.width * size, around.above, around.below, texts)


def _spaces(row: Element) -> Iterator[tuple[float, float]]:
    """The room before and after each element. A minus that follows no value is a sign, and has none."""
    follows_value = False
    for element in row:
        text = next(element.itertext(), " ")
        operator = element.tag == "mo" and text in SPACED
        if operator and (follows_value or text != "−"):
            yield 0.24, 0.24
        elif text == ";":
            yield 0.0, 0.2
        elif text == "∑" or (len(text) > 1 and text.isalpha()):
            yield 0.15 if follows_value else 0.0, 0.15
        else:
            yield 0.0, 0.0
        follows_value = not (operator or (element.tag == "mo" and text in OPENING))
