"""This topic's pages on a site: the table of progress, the course's exercises, and a pool of each kind."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from dtviz.export.site import Site, SitePage, SiteTable
from dtviz.text import DtvizError
from dtviz.topics.practice.cards import Card, card, desk
from dtviz.topics.practice.catalogue import KINDS, LEVELS, Material, new_exercise
from dtviz.topics.practice.course import NUMBERS, TABLES, course_exercise

POOL = 8
SCRIPT = "practice/practice"
OWN_LEVEL = 2


def pages(site: Site) -> Iterator[SitePage]:
    """No worksheet has these seeds, so the site does not give a teacher's homework away."""
    translate, label = site.translate, site.translate("pages.practice")
    yield SitePage("practice", label, desk([], translate), SCRIPT, label)
    course = desk([*_course(site)], translate)
    yield SitePage("practice-course", translate("option.practice.course"), course, SCRIPT)
    for kind in KINDS:
        title, cards = translate(f"option.exercise.{kind}"), []
        for level, at in product(LEVELS, range(1, POOL + 1)):
            exercise = new_exercise(kind, level, f"site {at}", translate)
            numbered = translate("practice.numbered", kind=title, seed=at)
            cards.append(card(exercise, (kind, level, f"site{at}"), numbered, "", translate))
        yield SitePage(f"practice-{kind}", title, desk(cards, translate), SCRIPT)
    for table in site.tables:
        if table.own and (cards := [*_on_table(table, site)]):
            title = translate("practice.on_table", table=table.own)
            yield SitePage(f"{table.name}-practice", title, desk(cards, translate), SCRIPT, label, table)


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
