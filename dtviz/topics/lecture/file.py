"""A lecture's TOML file, with the tables that are packed in it or lie beside it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import tomli_w

from dtviz.session import packing
from dtviz.session.hosting import ENDINGS
from dtviz.session.sources import Source, own_key
from dtviz.session.store import Store, held_key
from dtviz.session.study import Study
from dtviz.tables import MAX_BYTES
from dtviz.tables.bundled import BUNDLED
from dtviz.tables.read import content_of
from dtviz.text import DtvizError, shorten
from dtviz.topics.lecture.lecture import Lecture, Stop, lecture_from, link_to

# The link parameters that name a file.
NAMING = (Study.data.name, Study.held_file.name)


@dataclass(frozen=True)
class LectureFile:
    lecture: Lecture
    # By the name that its links use.
    tables: Mapping[str, Source] = field(default_factory=dict)

    def stored(self, store: Store) -> tuple[Lecture, Store]:
        """Its tables as a visitor's own, and the lecture with links that name them so."""
        stops = []
        for stop in self.lecture.stops:
            link, named = stop.parameters, dict[str, str]()
            for parameter in NAMING:
                if source := self.tables.get(link.get(parameter, "")):
                    held = held_key(f"{(link | named).get('data')}", source)
                    named[parameter] = key = own_key(source) if parameter == "data" else held
                    store = store.with_received(key, source)
            stops.append(replace(stop, link=link_to(stop.page, link | named)) if named else stop)
        return replace(self.lecture, stops=tuple(stops)), store


def table_names(stop: Stop) -> Iterator[str]:
    return (name for parameter in NAMING if (name := stop.parameters.get(parameter)))


def read_toml(content: bytes) -> LectureFile:
    try:
        given = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise DtvizError("lecture.not_utf8", line=content[: error.start].count(b"\n") + 1) from None
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise DtvizError(
            "lecture.not_toml", line=int(line[1]) if line else len(content.splitlines())
        ) from None
    return LectureFile(lecture_from(given), dict(_packed_tables(given.get("table", {}))))


def _packed_tables(given: Any) -> Iterator[tuple[str, Source]]:
    room = MAX_BYTES
    try:
        for key, table in given.items():
            content = packing.unpack(table["packed"], room, 2 * MAX_BYTES)
            room -= len(content)
            yield key, Source.uploaded(str(table["name"]), content)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise DtvizError("lecture.damaged_table") from None


def read_file(path: Path) -> LectureFile:
    """With the tables beside it that its links name. It reaches no file outside its own folder."""
    if path.is_file() and not path.stat().st_size:
        raise DtvizError("lecture.no_format")
    read, folder = read_toml(content_of(path)), path.resolve().parent
    tables = dict(read.tables)
    for number, stop in enumerate(read.lecture.stops, start=1):
        for name in table_names(stop):
            if name not in tables and name not in BUNDLED and (found := _beside(folder, name, number)):
                tables[name] = Source.uploaded(found.name, content_of(found))
    if sum(len(one.content) for one in tables.values() if isinstance(one.content, bytes)) > MAX_BYTES:
        raise DtvizError("lecture.large_tables")
    return replace(read, tables=tables)


def _beside(folder: Path, name: str, number: int) -> Path | None:
    for ending in [""] if name.lower().endswith(ENDINGS) else ENDINGS:
        try:
            path = (folder / f"{name}{ending}").resolve()
            if not path.is_relative_to(folder):
                raise DtvizError("lecture.outside", number=number, name=shorten(name))
            if path.is_file():
                return path
        except (OSError, ValueError, RuntimeError):
            break
    return None


def write_toml(file: LectureFile) -> str:
    tables = {
        key: {"name": source.name, "packed": packing.pack(content_of(source.content))}
        for key, source in file.tables.items()
    }
    head = file.lecture.to_dict()
    # Each stop under its own heading, which the library gives only to long ones.
    stops = [f"[[stop]]\n{tomli_w.dumps(stop, multiline_strings=True)}" for stop in head.pop("stop")]
    return "\n".join([tomli_w.dumps(head), *stops, tomli_w.dumps({"table": tables} if tables else {})])
