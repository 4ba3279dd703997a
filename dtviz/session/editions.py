"""A stored study names columns by name, and features and categories by position. Its table is read as it was then.

Where the reader's editions differ on a table, the study's `reading` names the edition. The first edition did not.
"""

from dtviz.session.overrides import arguments, overruled
from dtviz.session.sources import Source
from dtviz.session.study import Study
from dtviz.tables import Table
from dtviz.tables.table import EDITION
from dtviz.text import DtvizError


def with_edition(study: Study, source: Source, *, stored: bool) -> Study:
    """`stored` tells that the study has just come from a link or from the browser's store."""
    given = arguments(study.reading)
    source = source.overruled(**given)
    if "edition" in given or ((today := _read(source)) and not today.reading.revised):
        return study
    if stored and (first := _read(source.overruled(edition=1))):
        named = {
            study.target,
            study.weights,
            study.held_column,
            *study.features,
            *study.added,
            *study.left_out,
        }
        lost = today is None or named & {*first.frame.columns} - {*today.frame.columns}
        if study.choices or study.built or lost:
            return study.having(Study.reading, overruled(study.reading, edition=1))
    return study.having(Study.reading, overruled(study.reading, edition=EDITION)) if today else study


def _read(source: Source) -> Table | None:
    try:
        return source.read()
    except DtvizError:
        return None
