"""A lecture as students get it: one offline file, or slides."""

from itertools import islice
from pathlib import Path

from dtviz import progress, registry
from dtviz.export.replay import offline_document
from dtviz.session.state import Shared, State
from dtviz.session.store import Store
from dtviz.story.board import as_json
from dtviz.text import DtvizError, Translator
from dtviz.topics.lecture.deck import deck, handed_out
from dtviz.topics.lecture.file import read_file
from dtviz.topics.lecture.lecture import Lecture
from dtviz.topics.lecture.printing import lecture_slides

MAX_SLIDES = 500


def student_deck(state: State, lecture: Lecture) -> dict[str, object]:
    if not lecture.stops:
        raise DtvizError("lecture.empty")
    lecture, sights = handed_out(state, lecture)
    return deck(sights, state.translate, lecture)


def lecture_html(state: State, lecture: Lecture) -> str:
    translate = state.translate
    return offline_document(
        as_json(student_deck(state, lecture)).decode(),
        "topics/lecture/offline.js",
        lecture.title or translate("pages.lecture"),
        translate("lecture.holds_rows"),
        translate,
        # For the stops on pages that have no player.
        "\n".join(path.read_text(encoding="utf-8") for path in registry.page_styles()),
    )


def lecture_pdf(state: State, lecture: Lecture) -> bytes:
    # Imported here, since ReportLab is slow to load.
    from dtviz.export.slide_pages import draw_pdf

    if not lecture.stops:
        raise DtvizError("lecture.empty")
    with progress.part(0, 0.5):
        slides = list(islice(lecture_slides(*handed_out(state, lecture), state.translate), MAX_SLIDES + 1))
    if len(slides) > MAX_SLIDES:
        raise DtvizError("lecture.many_slides", most=MAX_SLIDES)
    with progress.part(0.5, 1):
        return draw_pdf(enumerate(progress.each(slides), start=1))


def from_file(path: Path, translate: Translator) -> tuple[State, Lecture]:
    """A visitor who has the file's tables, and its lecture."""
    lecture, store = read_file(path).stored(Store(loaded=True))
    state = State(store=store, locale=translate.language).having(Shared.notation, translate.notation)
    return state.having(Shared.decimals, translate.decimals), lecture
