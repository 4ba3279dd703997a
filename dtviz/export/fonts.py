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
    """Warnings about a PNG or PDF, which Graphviz draws with any of this computer's fonts."""
    return _warnings("export.no_font", _names(tree, tree.used_features), translate, installed=True)


def slide_warnings(tree: Tree, translate: Translator) -> list[str]:
    """Slides name every feature, in Matplotlib's own font."""
    names = _names(tree, range(len(tree.data.features)))
    return _warnings("export.no_slide_font", names, translate, installed=False)


def _names(tree: Tree, features: Iterable[int]) -> Iterator[str]:
    yield from map(str, (tree.data.target_name, *(tree.data.classes or ())))
    for feature in (tree.data.features[at] for at in sorted(features)):
        yield from map(str, (feature.name, *(feature.categories or ())))


def _warnings(key: str, names: Iterable[str], translate: Translator, *, installed: bool) -> list[str]:
    letters = {name: {c for c in name if c >= FIRST_UNUSUAL and category(c)[0] in "LNPS"} for name in names}
    absent = _absent(frozenset().union(*letters.values()), installed)
    lacking = [translate("read.quoted", text=shorten(name, 20)) for name in letters if letters[name] & absent]
    return [translate(key, names=translate.some(lacking))] if lacking else []


@lru_cache(maxsize=32)
def _absent(letters: frozenset[str], installed: bool) -> frozenset[str]:
    if not letters:
        return letters
    # Imported here, since Matplotlib is slow to load.
    from matplotlib import font_manager, ft2font

    for path in font_manager.findSystemFonts() if installed else [font_manager.findfont("DejaVu Sans")]:
        # A file that is no font has no letters.
        with suppress(OSError, RuntimeError):
            font = ft2font.FT2Font(path)
            letters = frozenset(letter for letter in letters if not font.get_char_index(ord(letter)))
        if not letters:
            break
    return letters
