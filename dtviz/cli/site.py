"""`dtviz site`."""

import re
import unicodedata
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count
from pathlib import Path

from dtviz.api.trace import grow
from dtviz.cli.output import note, save
from dtviz.export.site import SiteTable, site_files
from dtviz.session.hosting import usable_files
from dtviz.tables import SAMPLE_ROWS, read_table, sample
from dtviz.tables.bundled import BUNDLED
from dtviz.text import DtvizError, Translator, shorten

# Lists what was written, so that writing the site again leaves no page of a table that has gone.
MANIFEST = "dtviz-site.txt"
SITE_FILE = re.compile(r"(assets/|[a-z]{2,3}/)?[\w.-]+")


def site(options: Namespace, translate: Translator) -> None:
    folder: Path = options.output
    if (folder / "index.html").exists() and not (folder / MANIFEST).exists():
        raise DtvizError("site.occupied", name=shorten(str(folder), 80))
    own = list(_own_tables(options.tables, translate))
    bundled = [
        SiteTable(name, grow(read_table(one.path, target=one.target), one.target)._tree)
        for name, one in BUNDLED.items()
    ]
    files = dict(site_files([*own, *bundled], translate.language))
    with suppress(OSError):
        for name in filter(SITE_FILE.fullmatch, (folder / MANIFEST).read_text(encoding="utf-8").split()):
            (folder / name).unlink(missing_ok=True)
    for name, content in {MANIFEST: "\n".join(files).encode(), **files}.items():
        with suppress(OSError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        save(folder / name, content)
    note(translate, translate("site.wrote", name=str(folder / "index.html")), translate("site.readable"))
    if own:
        note(translate, translate("site.holds_rows", names=translate.some([table.own for table in own], 12)))


def _own_tables(paths: list[str], translate: Translator) -> Iterator[SiteTable]:
    taken = {*BUNDLED, "practice"}
    for title, path in usable_files(paths, partial(note, translate)).items():
        whole = read_table(path)
        table = sample(whole, SAMPLE_ROWS) if len(whole.frame) > SAMPLE_ROWS else whole
        try:
            if table.target is None:
                raise DtvizError("app.no_target")
            tree = grow(table, table.target)._tree
        except DtvizError as error:
            note(translate, translate("cli.hosted_skipped", name=shorten(path.name), why=error.message))
            continue
        notes = table.notes
        if table is not whole:
            notes.append(translate("status.sampled", count=len(whole.frame)))
        note(translate, *(translate("cli.in_file", name=shorten(path.name), why=why) for why in notes))
        letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
        stem = "_".join(re.findall("[a-z0-9]+", letters))[:40] or "table"
        name = next(name for name in chain([stem], (f"{stem}_{n}" for n in count(2))) if name not in taken)
        taken.add(name)
        yield SiteTable(name, tree, shorten(title))
