"""This topic's pages on a site: the table of progress, the course's exercises, and a pool of each kind."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from dtviz.export.site import Site, SitePage, SiteTable
from dtviz.text import DtvizError
from dtviz.topics.practice.cards import Card, ProgressCell, card, exercise_set, progress_rows
from dtviz.topics.practice.catalogue import KINDS, LEVELS, Material, new_exercise
from dtviz.topics.practice.course import NUMBERS, TABLES, course_exercise

POOL = 8
SCRIPT = "practice/practice"
OWN_LEVEL = 2


def pages(site: Site) -> Iterator[SitePage]:
    """No worksheet has these seeds, so the site does not give a teacher's homework away."""
    translate, label = site.translate, site.translate("pages.practice")
    sets = {"practice-course": (translate("option.practice.course"), [*_course(site)])}
    sets |= {f"practice-{kind}": (translate(f"option.exercise.{kind}"), _pool(kind, site)) for kind in KINDS}
    progress = progress_rows(translate)
    for (_, cells), (page, (_, cards)) in zip(progress, sets.items(), strict=True):
        cells[:] = [_leading_to(page, cards, cell) for cell in cells]
    tables = {}
    for table in site.tables:
        if table.own and (cards := [*_on_table(table, site)]):
            page, title = f"{table.name}-practice", translate("practice.on_table", table=table.own)
            sets[page], tables[page] = (title, cards), table
            progress.append((title, [_leading_to(page, cards, {"start": "", "level": OWN_LEVEL})]))
    yield SitePage("practice", label, exercise_set([], progress, translate), SCRIPT, label)
    for page, (title, cards) in sets.items():
        content = exercise_set(cards, progress, translate)
        yield SitePage(page, title, content, SCRIPT, label if page in tables else "", tables.get(page))


def _leading_to(page: str, cards: list[Card], cell: ProgressCell) -> ProgressCell:
    """The cell, counting only exercises that are on the page which it leads to."""
    counted = [
        {"id": one["id"], "digest": one["digest"]} for one in cards if one["id"].startswith(cell["start"])
    ]
    return {**cell, "page": page, "cards": counted}


def _pool(kind: str, site: Site) -> list[Card]:
    translate, cards = site.translate, []
    for level, at in product(LEVELS, range(1, POOL + 1)):
        title = translate("practice.numbered", kind=translate(f"option.exercise.{kind}"), seed=at)
        exercise = new_exercise(kind, level, f"site {at}", translate)
        cards.append(card(exercise, (kind, level, f"site{at}"), title, "", translate))
    return cards


def _course(site: Site) -> Iterator[Card]:
    for number in NUMBERS:
        exercise, (table, criterion) = course_exercise(number, site.translate), TABLES.get(number, ("", ""))
        title, link = site.translate("practice.course", number=number), {"data": table, **exercise.place}
        address = "" if criterion == "entropy" else site.address(exercise.page, link)
        yield card(exercise, ("course", 1, number), title, address, site.translate)


def _on_table(table: SiteTable, site: Site) -> Iterator[Card]:
    """One of each kind that suits it."""
    translate, material = site.translate, Material(table.tree.options, table.tree)
    for kind in KINDS:
        with suppress(DtvizError):
            exercise = new_exercise(kind, OWN_LEVEL, "site", translate, material)
            title = translate(f"option.exercise.{kind}")
            yield card(exercise, (kind, OWN_LEVEL, table.name), title, "", translate)
