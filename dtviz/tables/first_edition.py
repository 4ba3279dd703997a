"""How the reader's first edition guessed an encoding. A stored tree needs its table's labels as they were then."""

import codecs
import re
from inspect import signature
from typing import Any

import chardet

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "gb18030", "cp932")


def first_encoding(content: bytes) -> str | None:
    first = len(re.split(rb"[\x80-\xff]", content, maxsplit=1)[0])
    words = re.split(rb'[\s,;"]', content[max(0, first - 20) : first + 200_000])
    whole = words if first + 200_000 >= len(content) else words[:-1]
    sample = b" ".join([word for word in dict.fromkeys(whole) if not word.isascii()][:500]) + b" "
    # chardet 5 takes no list of encodings.
    listed = "include_encodings" in signature(chardet.detect).parameters
    limits: dict[str, Any] = {"include_encodings": ENCODINGS} if listed else {"should_rename_legacy": True}
    guess = chardet.detect(sample * min(8, 1 + 4000 // len(sample)), **limits)["encoding"]
    return guess and {"shift_jis": "cp932", "gb2312": "gbk"}.get(codecs.lookup(guess).name, guess)
