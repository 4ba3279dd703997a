"""`dtviz site`."""

import os
import re
import unicodedata
from argparse import Namespace
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import chain, count
from pathlib import Path

from dtviz import registry
from dtviz.api.trace import grow
from dtviz.cli.lectures import split_off
from dtviz.cli.output import note
from dtviz.export.anonymous import anonymous
from dtviz.export.saving import save
from dtviz.export.site import SiteTable, site_files
from dtviz.session.cores import on_every_core
from dtviz.session.hosting import usable_files
from dtviz.tables import SAMPLE_ROWS, Table, read_table, sample
from dtviz.tables.bundled import BUNDLED, READING
from dtviz.tables.cells import spelling
from dtviz.text import DtvizError, Translator, shorten

# A line for each file that was written: its name and its digest. The format's first version has only names.
MANIFEST = "dtviz-site.txt"
MANIFEST_LINE = re.compile(r"^((?:assets/|[a-z]{2,3}/)?\.?\w[\w.-]*)(?: ([0-9a-f]{64}))?$", re.MULTILINE)


def site(options: Namespace, translate: Translator) -> None:
    folder: Path = options.output
    ours = _written_before(folder)
    _refuse_others(folder, ["index.html"], ours)
    given, tables = split_off(options.tables)
    lectures = dict[str, Path]()
    for title, path in given.items():
        note(translate, *registry.parts("lectures")[0].check(path, translate))
        lectures[_file_name(title, lectures)] = path
    own = list(_own_tables(tables, options.target or [], options.missing, translate))
    bundled = [
        SiteTable(name, grow(read_table(one.path, target=one.target, **READING), one.target)._tree)
        for name, one in BUNDLED.items()
    ]
    files = dict(site_files([*own, *bundled], translate, lectures, on_every_core))
    _refuse_others(folder, files, ours)
    manifest = "".join(f"{name} {sha256(content).hexdigest()}\n" for name, content in files.items())
    for parent in {(folder / name).parent for name in files}:
        with suppress(OSError):
            parent.mkdir(parents=True, exist_ok=True)
    save({folder / name: content for name, content in {**files, MANIFEST: manifest.encode()}.items()})
    for name in ours - files.keys():
        with suppress(OSError):
            (folder / name).unlink()
    note(translate, translate("site.wrote", name=str(folder / "index.html")), translate("site.readable"))
    if names := [*(table.own for table in own), *(path.name for path in given.values())]:
        note(translate, translate("site.holds_rows", names=translate.some(names, 12)))


def _written_before(folder: Path) -> set[str]:
    """The files that an earlier run wrote, and that nobody has changed since."""
    listed, ours = "", set()
    with suppress(OSError):
        listed = (folder / MANIFEST).read_text(encoding="utf-8", errors="replace")
    for name, digest in MANIFEST_LINE.findall(listed):
        with suppress(OSError):
            if digest in ("", sha256((folder / name).read_bytes()).hexdigest()):
                ours.add(name)
    return ours


def _refuse_others(folder: Path, names: Iterable[str], ours: set[str]) -> None:
    for name in names:
        if name not in ours and os.path.lexists(folder / name):
            raise DtvizError("cli.not_ours", name=shorten(str(folder / name), 80))


def _targets(tables: Mapping[str, Table], asked: list[str]) -> dict[str, str]:
    """Each table's target. `COLUMN` counts for every table that has it, unless `TABLE=COLUMN` names another."""
    found: dict[str, str] = {}
    for text in sorted(asked, key=lambda text: text.partition("=")[0] in tables and "=" in text):
        title, equals, column = text.partition("=")
        among, column = ([title], column) if equals and title in tables else (list(tables), text)
        if not (
            having := [one for one in among if spelling(column) in map(spelling, tables[one].frame.columns)]
        ):
            raise DtvizError("site.no_such_target", target=shorten(text, 80), tables=list(tables))
        found |= dict.fromkeys(having, column)
    return found


def _own_tables(
    paths: list[str], asked: list[str], missing: list[str] | None, translate: Translator
) -> Iterator[SiteTable]:
    taken, files = {*BUNDLED, "practice"}, usable_files(paths, partial(note, translate))
    tables = {title: read_table(path, missing=missing) for title, path in files.items()}
    targets = _targets(tables, asked)
    for title, path in files.items():
        whole = (
            read_table(path, target=targets[title], missing=missing) if title in targets else tables[title]
        )
        table = sample(whole, SAMPLE_ROWS) if len(whole.frame) > SAMPLE_ROWS else whole
        try:
            if table.target is None:
                raise DtvizError("app.no_target")
            if table.likely_targets:
                raise DtvizError("site.unsure", example=f"{title}={table.likely_targets[0]}")
            tree = grow(table, table.target)._tree
        except DtvizError as error:
            note(translate, translate("site.skipped", name=shorten(path.name), why=error.message))
            continue
        notes = table.notes
        if table is not whole:
            notes.append(translate("status.sampled", count=len(whole.frame)))
        note(translate, *(translate("cli.in_file", name=shorten(path.name), why=why) for why in notes))
        taken.add(name := _file_name(title, taken))
        yield SiteTable(name, anonymous(tree), shorten(title))


def _file_name(title: str, taken: Container[str]) -> str:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall("[a-z0-9]+", letters))[:40] or "table"
    return next(name for name in chain([stem], (f"{stem}_{n}" for n in count(2))) if name not in taken)
