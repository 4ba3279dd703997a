"""Which of a table's names a picture cannot show, because no font at hand has their letters."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from unicodedata import category

from dtviz.engine import Tree
from dtviz.text import Translator, shorten

# Any usual font has the Latin letters, which come before this one.
FIRST_UNUSUAL = "\u0250"


def picture_warnings(tree: Tree, translate: Translator) -> list[str]:
    """Warnings about a PNG or PDF, which is drawn with any of this computer's fonts."""
    return _warnings("export.no_font", _names(tree, tree.used_features), translate, installed=True)


def slide_warnings(tree: Tree, translate: Translator) -> list[str]:
    """Slides name every feature, in Matplotlib's own font."""
    return _warnings("export.no_slide_font", every_name(tree), translate, installed=False)


def every_name(tree: Tree) -> Iterator[str]:
    """The names of its table's columns, classes and categories."""
    return _names(tree, range(len(tree.data.features)))


def _names(tree: Tree, features: Iterable[int]) -> Iterator[str]:
    yield from map(str, (tree.data.target_name, *(tree.data.classes or ())))
    for feature in (tree.data.features[at] for at in sorted(features)):
        yield from map(str, (feature.name, *(feature.categories or ())))


def fallback_fonts(tree: Tree) -> list[str]:
    """The families of this computer's fonts that have the letters which Matplotlib's own lacks."""
    return _search(frozenset().union(*map(_unusual, _names(tree, tree.used_features))), installed=True)[0]


def _unusual(name: str) -> set[str]:
    return {letter for letter in name if letter >= FIRST_UNUSUAL and category(letter)[0] in "LNPS"}


def _warnings(key: str, names: Iterable[str], translate: Translator, *, installed: bool) -> list[str]:
    letters = {name: _unusual(name) for name in names}
    _, absent = _search(frozenset().union(*letters.values()), installed=installed)
    lacking = [translate("read.quoted", text=shorten(name, 20)) for name in letters if letters[name] & absent]
    return [translate(key, names=translate.some(lacking))] if lacking else []


@lru_cache(maxsize=32)
def _search(letters: frozenset[str], *, installed: bool) -> tuple[list[str], frozenset[str]]:
    """The fonts that have some of the letters, and the letters that none has."""
    if not letters:
        return [], letters
    # Imported here, since Matplotlib is slow to load.
    from matplotlib import font_manager, ft2font

    families = []
    for path in [
        font_manager.findfont("DejaVu Sans"),
        *sorted(font_manager.findSystemFonts() if installed else []),
    ]:
        # A file that is no font has no letters.
        with suppress(OSError, RuntimeError):
            font = ft2font.FT2Font(path)
            if found := {letter for letter in letters if font.get_char_index(ord(letter))}:
                font_manager.fontManager.addfont(path)
                families.append(font.family_name)
                letters -= found
        if not letters:
            break
    return families, letters
