"""This topic's pages on a site."""

from collections.abc import Iterator
from functools import lru_cache

from dtviz.engine import Tree
from dtviz.evaluation.holdout import make_folds
from dtviz.evaluation.path import ScoredPath, score_path
from dtviz.export.site import Site, SitePage
from dtviz.topics.prune.alpha_board import prune_board

FOLDS = 5


def pages(site: Site) -> Iterator[SitePage]:
    translate, label = site.translate, site.translate("pages.prune")
    for table in site.tables:
        board, title = prune_board(_scored(table.tree), translate), f"{table.title(translate)} · {label}"
        yield SitePage(f"{table.name}-prune", title, board, label=label, table=table)


@lru_cache(maxsize=64)
def _scored(tree: Tree) -> ScoredPath:
    """The scored pruning path, worked out once for all languages."""
    return score_path(tree, make_folds(tree.data, FOLDS, 0), None)
