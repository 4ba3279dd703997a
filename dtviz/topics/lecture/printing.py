"""A lecture's stops as slides: a page for each frame, and one more for a question."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

import orjson

from dtviz.export.slide_panels import words_panel
from dtviz.export.slide_parts import Printer, Slide, captioned
from dtviz.export.slides import as_displayed, printer_for, without_hidden
from dtviz.text import Translator, shorten
from dtviz.topics.lecture.card_slides import card_slides
from dtviz.topics.lecture.deck import key_of
from dtviz.topics.lecture.lecture import Lecture, Stop
from dtviz.topics.lecture.stops import Sight


def lecture_slides(lecture: Lecture, sights: Mapping[str, Sight], translate: Translator) -> Iterator[Slide]:
    board_of = cache(lambda parcel: orjson.loads(parcel)["board"])
    for stop in lecture.stops:
        sight = sights[key_of(stop)]
        # A question is answered with the best threshold, wherever the line had been dragged.
        start = {**sight.start, "threshold": ""} if stop.ask else sight.start
        printer = printer_for(board_of(sight.parcel), start) if sight.parcel else None
        if sight.problem or (printer and printer.find(sight.start) < 0):
            yield Slide(captioned(translate("show.broken"), sight.problem or translate("show.no_place")), [])
            continue
        first, *rest = _frames(stop, sight, printer) if printer else card_slides(sight.parts, translate)
        own = {"headline": stop.title, "accent": ""} if stop.title else {}
        # A title takes the headline's place, so a question to the room moves under it.
        asks = stop.title and printer and printer.question(stop.ask, printer.find(sight.start))
        detail = "\n".join(filter(None, (stop.text.strip(), first.caption["headline"] if asks else "")))
        own |= {"detail": detail} if detail else {}
        first = replace(first, caption={**first.caption, **own})
        slides = [first, *(_titled(slide, stop) for slide in rest)]
        if stop.question:
            # A player's later frames may give the answer away, but a page must be seen whole first.
            at = 0 if printer else len(rest)
            rounds = (False, True) if stop.answer else (False,)
            slides[at : at + 1] = (_with_question(slides[at], stop, told=told) for told in rounds)
        yield from slides


def _titled(slide: Slide, stop: Stop) -> Slide:
    headline = " · ".join(filter(None, (shorten(stop.title), slide.caption["headline"])))
    return replace(slide, caption={**slide.caption, "headline": headline})


def fault_of(stop: Stop, sight: Sight, translate: Translator) -> str:
    """What is amiss with a stop's frames or its question, as the Lecture page would say it."""
    if not sight.parcel:
        return ""
    printer = printer_for(orjson.loads(sight.parcel)["board"], sight.start)
    if (first := printer.find(sight.start)) < 0:
        return translate("show.no_place")
    if sight.end and printer.find(sight.end) < first:
        return translate("show.no_end")
    return translate("show.no_question") if stop.ask and not printer.question(stop.ask, first) else ""


def _frames(stop: Stop, sight: Sight, printer: Printer) -> Iterator[Slide]:
    first = printer.find(sight.start)
    last = printer.screen_end(first) if sight.end is None else max(first, printer.find(sight.end))
    if asked := printer.question(stop.ask, first):
        asking, told = asked
        yield without_hidden(printer, asking)
        first, last = max(first, told), max(last, told)
    yield from (as_displayed(printer, frame) for frame in range(first, last + 1))


def _with_question(slide: Slide, stop: Stop, *, told: bool) -> Slide:
    """The question stands beside the frame's own panels."""
    options = [
        (f"✓ {one}", "accent") if told and one in stop.answer else (f"○ {one}", "") for one in stop.options
    ]
    width = sum(share for share, _ in slide.columns)
    return replace(
        slide, columns=[*slide.columns, (0.36 * width, [words_panel([(stop.question, "bold"), *options])])]
    )
