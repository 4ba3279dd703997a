"""A text file's bytes as UTF-8, with one kind of line end."""

import codecs
import io
import re
from collections.abc import Iterator
from inspect import signature
from typing import Any

import chardet
import numpy as np

from dtviz.tables.table import Reading
from dtviz.text import ENGLISH, DtvizError, Message, shorten

# With every encoding allowed, a short French file can pass for Thai.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "gb18030", "cp932")
# Colab's chardet 5 takes no such list, and installing must not replace it.
LIMITED: dict[str, Any] = (
    {"include_encodings": ENCODINGS}
    if "include_encodings" in signature(chardet.detect).parameters
    else {"should_rename_legacy": True}
)
# What Windows writes has a few more letters than the standard that it is named after.
WIDER = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030"}
SEEN_BYTES, TELLING_BYTES = 200_000, 4000


def as_utf8(content: bytes, encoding: str | None, reading: Reading) -> bytes:
    plain = content.isascii()
    guess = encoding or chardet.detect(_non_ascii_sample(content, plain), **LIMITED)["encoding"]
    if guess is None:
        raise DtvizError("read_error.not_text")
    try:
        if encoding is None:
            guess = WIDER.get(codecs.lookup(guess).name, guess)
        reading.encoding = codecs.lookup(guess).name
        if encoding is None and plain and not reading.encoding.startswith("utf-16"):
            # Plain letters are the same in every encoding, so name the one that people expect.
            reading.encoding = "utf-8"
        same = plain and reading.encoding == "utf-8"
        text = content if same else content.decode(guess).removeprefix("\ufeff").encode()
    except UnicodeError:
        raise DtvizError("read_error.undecodable", encoding=guess) from None
    except (LookupError, ValueError):
        raise DtvizError("read_error.no_encoding", value=shorten(guess), options=ENCODINGS) from None
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if (at := text.find(b"\0")) >= 0:
        raise DtvizError("read_error.control_character", line=text.count(b"\n", 0, at) + 1)
    if encoding is None and not reading.encoding.startswith("utf"):
        key = f"data.encodings.{reading.encoding}"
        reading.warn("encoding", encoding=Message(key) if key in ENGLISH.catalogue else guess)
    elif reading.encoding == "utf-16":
        reading.note("utf16")
    return text


def lines_of(text: bytes) -> Iterator[str]:
    """The lines as strings, each decoded only when it is asked for."""
    return map(bytes.decode, io.BytesIO(text))


def _non_ascii_sample(content: bytes, plain: bool) -> bytes:
    """The words that are not ASCII, several times over. A table has few, and its digits would drown them."""
    if plain or b"\0" in content[:TELLING_BYTES]:
        return content[:TELLING_BYTES]
    first = int((np.frombuffer(content, np.uint8) > 127).argmax())
    words = re.split(rb'[\s,;"]', content[max(0, first - 20) : first + SEEN_BYTES])
    whole = words if first + SEEN_BYTES >= len(content) else words[:-1]
    unusual = [word for word in dict.fromkeys(whole) if not word.isascii()]
    once = b" ".join(unusual[: TELLING_BYTES // 8]) + b" "
    return once * min(8, 1 + TELLING_BYTES // len(once))
