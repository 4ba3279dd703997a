"""This topic's pages on a site: the table of progress, the course's exercises, and a pool of each kind."""

from collections.abc import Iterator
from contextlib import suppress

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
    yield SitePage(
        "practice-course", translate("option.practice.course"), desk([*_course(site)], translate), SCRIPT
    )
    for kind in KINDS:
        title = translate(f"option.exercise.{kind}")
        cards = [
            card(
                exercise,
                (kind, level, f"site{at}"),
                translate("practice.numbered", kind=title, seed=at),
                "",
                translate,
            )
            for level in LEVELS
            for at in range(1, POOL + 1)
            for exercise in [new_exercise(kind, level, f"site {at}", translate)]
        ]
        yield SitePage(f"practice-{kind}", title, desk(cards, translate), SCRIPT)
    for table in site.tables:
        if table.own and (cards := [*_on_table(table, site)]):
            title = translate("practice.on_table", table=table.own)
            yield SitePage(f"{table.name}-practice", title, desk(cards, translate), SCRIPT, label, table)


def _course(site: Site) -> Iterator[Card]:
    for number in NUMBERS:
        exercise, (table, criterion) = course_exercise(number, site.translate), TABLES.get(number, ("", ""))
        address = (
            "" if criterion == "entropy" else site.address(exercise.page, {"data": table, **exercise.place})
        )
        yield card(
            exercise,
            ("course", 1, number),
            site.translate("practice.course", number=number),
            address,
            site.translate,
        )


def _on_table(table: SiteTable, site: Site) -> Iterator[Card]:
    """One of each kind that suits it."""
    translate, material = site.translate, Material(table.tree.options, table.tree)
    for kind in KINDS:
        with suppress(DtvizError):
            exercise = new_exercise(kind, OWN_LEVEL, "site", translate, material)
            yield card(
                exercise, (kind, OWN_LEVEL, table.name), translate(f"option.exercise.{kind}"), "", translate
            )
