"""Look up a sentence in a language's catalogue and fill it in.

A catalogue is `messages/<language>.toml`, here and in each topic's folder. In a sentence,

- `{name}` is a value: text as it is, a whole number with its thousands separated, a float as `number` writes
  it, a list joined with commas and "and";
- `{name:rows}` is a count with its noun, from the `[units]` table;
- `{name:plain}` is a whole number with no separators, such as a seed or a line number;
- a table of `one`, `few` and `other` in place of the sentence is chosen by the value named `count`.
"""

from __future__ import annotations

import copy
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from numbers import Integral, Real
from pathlib import Path
from string import Formatter
from typing import Any, Literal, TypeVar

from babel import Locale
from babel.lists import format_list

from dtviz import registry
from dtviz.text.numbers import Numbers

T = TypeVar("T")
MESSAGES = Path(__file__).parent / "messages"
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}

NOTATIONS = ("course", "information")
DECIMALS = range(2, 7)

Entry = str | Mapping[str, str]


class Phrase(str):
    """A string with the key and values that made it."""

    key: str
    values: Mapping[str, object]


class Translator(Numbers):
    """One language. Call it with a key and values: `translate("leaf.pure", count=50)`."""

    notation = NOTATIONS[0]

    def __init__(self, language: str) -> None:
        # British English, unlike American, puts no comma before the "and" of a list.
        super().__init__(Locale.parse("en_GB" if language == "en" else language))
        self.language = language
        paths = [MESSAGES / f"{language}.toml", *registry.files(f"messages/{language}.toml")]
        self.catalogue = {key: entry for path in paths for key, entry in entries(path)}
        self._plural_form = lru_cache(maxsize=1024, typed=True)(self.locale.plural_form)
        self._sections: dict[str, dict[str, str]] = {}

    @property
    def style(self) -> tuple[str, str, int | None]:
        """The arguments of `translator_for` that give it. Whatever is written with it is cached under these."""
        return self.language, self.notation, self.decimals

    def __call__(self, key: str, /, **values: Any) -> str:
        entry = self.catalogue[key]
        if not isinstance(entry, str):
            entry = entry.get(self._plural_form(values["count"]), entry["other"])
        if "{" not in entry and "}" not in entry:
            return entry
        filled = value = ""
        for text, name, spec in _pieces(entry):
            # A name such as "Nr. crt." or "Pass?" brings its own mark.
            doubled = value[-1:] + text[:2].rstrip() in ("..", "??", "?.") and value
            value = "" if name is None else self._fill(values[name], spec)
            filled += (text[1:] if doubled else text) + value
        return filled

    def message(self, text: str) -> str:
        """A `Message`, translated into this language. Any other text is returned as it is."""
        return self(text.key, **text.values) if isinstance(text, Phrase) else text

    def section(self, prefix: str) -> dict[str, str]:
        """The unfilled sentences under `prefix`, by the rest of their key."""
        if prefix not in self._sections:
            start = prefix + "."
            found = ((key, entry) for key, entry in self.catalogue.items() if key.startswith(start))
            self._sections[prefix] = {
                key.removeprefix(start): text for key, text in found if isinstance(text, str)
            }
        return dict(self._sections[prefix])

    def join(self, items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
        """`a, b and c`, or `a, b or c`."""
        return format_list([self._fill(item, None) for item in items], style, self.locale)

    def some(self, items: Sequence[object], limit: int = 4) -> str:
        """`a, b, c and 7 more`."""
        if len(items) <= limit:
            return self.join(items)
        return self.join([*items[: limit - 1], self("units.more", count=len(items) - limit + 1)])

    def _fill(self, value: object, spec: str | None) -> str:
        if isinstance(value, str):
            return self.message(value)
        if spec == "plain" or isinstance(value, bool):
            return str(value)
        if spec:
            return self(f"units.{spec}", count=value)
        if isinstance(value, int | Integral):
            return self.count(int(value))
        if isinstance(value, Real):
            return self.number(float(value))
        return self.join(value) if isinstance(value, list | tuple) else str(value)


def shorten(text: str, width: int = 40) -> str:
    """A user's text on one line, cut in the middle: long names often differ only at one end."""
    text = " ".join(text.split())
    if len(text) <= width:
        return text
    # The end of a word can be another word, as "agree" is, so the word stays whole if there is room.
    whole = len(text) - text.rfind(" ", 0, len(text) - width // 3 + 1) - 1
    tail = whole if whole <= 2 * width // 3 else width // 3
    return f"{text[: width - tail - 1]}…{text[-tail:]}"


def distinct(given: Mapping[T, str]) -> dict[T, str]:
    """Menus tell their options apart by label, so this numbers the labels that are equal."""
    seen, found, taken = dict[str, int](), {}, set(given.values())
    for name, label in given.items():
        seen[label] = seen.get(label, 0) + 1
        while seen[label] > 1 and f"{label} ({seen[label]})" in taken:
            seen[label] += 1
        found[name] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return found


@cache
def languages() -> tuple[str, ...]:
    """The code of every language that has a catalogue."""
    return tuple(sorted(path.stem for path in MESSAGES.glob("*.toml")))


@cache
def language_name(language: str) -> str:
    """`Română`. It needs no catalogue."""
    return str(Locale.parse(language).get_language_name()).capitalize()


@cache
def _plain_translator(language: str) -> Translator:
    return Translator(language)


@cache
def translator_for(language: str, notation: str = NOTATIONS[0], decimals: int | None = None) -> Translator:
    """The translator for one of `languages()`, with a way of writing formulas and results."""
    translate = _plain_translator(language)
    if (language, notation, decimals) != translate.style:
        translate = copy.copy(translate)
        translate.notation, translate.decimals = notation, decimals
    return translate


@cache
def _pieces(sentence: str) -> tuple[tuple[str, str | None, str | None], ...]:
    return tuple((text, name, spec) for text, name, spec, _ in Formatter().parse(sentence))


def entries(path: Path) -> Iterator[tuple[str, Entry]]:
    return _flatten(tomllib.loads(path.read_text(encoding="utf-8")))


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Entry]]:
    for name, entry in table.items():
        if isinstance(entry, str) or entry.keys() <= PLURAL_FORMS:
            yield prefix + name, entry
        else:
            yield from _flatten(entry, f"{prefix}{name}.")


ENGLISH = translator_for("en")
