"""This topic's page on a site."""

from collections.abc import Iterator

from dtviz.export.site import Site, SitePage
from dtviz.topics.learn.board import learn_board


def pages(site: Site) -> Iterator[SitePage]:
    label = site.translate("pages.start")
    yield SitePage("learn", label, learn_board(site.translate, site.address), label=label)
