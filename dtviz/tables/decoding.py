"""A text file's bytes as UTF-8, with one kind of line end."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import islice

import chardet

from dtviz.tables.first_edition import first_encoding
from dtviz.tables.table import Reading
from dtviz.text import ENGLISH, DtvizError, Message, shorten

# Those that the app offers. Any other that Python knows can be named.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257"),
    *("gb18030", "cp932", "cp949"),
)
ACCENTED_WORD = re.compile(r"\w*[^\x00-\x7f]+(?:\d+(?:[.,]\d{3})+(?!\d)|\w*)")
BETWEEN_WORDS = re.compile(rb'[\d\s,;"]+')
TELLING_LINES, REPEATS, SAMPLE_BYTES, SHOWN_WORDS = 200, 8, 2000, 3


def as_utf8(content: bytes, encoding: str | None, reading: Reading) -> bytes:
    """Unless the file is in Unicode, an encoding that `reading` already has stands in for the guess."""
    telling = b"".join(islice((line for line in io.BytesIO(content) if not line.isascii()), TELLING_LINES))
    guess = (
        encoding or chardet.detect(_sample(telling) or content[:4000], should_rename_legacy=True)["encoding"]
    )
    if telling and not encoding and not _is_unicode(guess):
        if reading.encoding and not _is_unicode(reading.encoding):
            guess = encoding = reading.encoding
        elif not reading.revises():
            guess = first_encoding(content)
    if guess is None:
        raise DtvizError("read_error.not_text")
    try:
        reading.encoding = codecs.lookup(guess).name
        if not (encoding or telling or reading.encoding.startswith("utf-16")):
            # Plain letters are the same in every encoding, so name the one that people expect.
            reading.encoding = "utf-8"
        same = not telling and reading.encoding == "utf-8"
        text = content if same else content.decode(guess).removeprefix("\ufeff").encode()
    except UnicodeError:
        raise DtvizError("read_error.undecodable", encoding=guess) from None
    except (LookupError, ValueError):
        raise DtvizError("read_error.no_encoding", value=shorten(guess), options=ENCODINGS) from None
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if (at := text.find(b"\0")) >= 0:
        raise DtvizError("read_error.control_character", line=text.count(b"\n", 0, at) + 1)
    if not reading.encoding.startswith("utf-16"):
        found = ACCENTED_WORD.findall(telling[:SAMPLE_BYTES].decode(guess, "ignore").lstrip("\ufeff"))
        # The sample may end inside its last word.
        words = dict.fromkeys(found[:-1] or found if len(telling) > SAMPLE_BYTES else found)
        reading.accented = [shorten(word, 20) for word in islice(words, SHOWN_WORDS)]
    if encoding is None and not reading.encoding.startswith("utf"):
        key = f"data.encodings.{reading.encoding}"
        name = Message(key) if key in ENGLISH.catalogue else guess
        reading.warn("encoding", encoding=name, words=reading.accented)
    elif reading.encoding == "utf-16":
        reading.note("utf16")
    return text


def _sample(lines: bytes) -> bytes:
    """Each word with an accent, once, since digits and repeats would drown them. UTF-16 cannot be cut so."""
    words = () if b"\0" in lines else dict.fromkeys(BETWEEN_WORDS.split(lines))
    return b"".join(word + b" " for word in words if not word.isascii()) * REPEATS


def _is_unicode(encoding: str | None) -> bool:
    return str(encoding).lower().startswith("utf")


def lines_of(text: bytes) -> Iterator[str]:
    """The lines as strings, each decoded only when it is asked for."""
    return map(bytes.decode, io.BytesIO(text))
