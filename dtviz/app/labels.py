"""Users' text as the label of a widget."""

import re


def as_label(text: str) -> str:
    """A widget's label is Markdown. In a code span, nothing in a user's text is formatted or fetched."""
    if re.fullmatch(r"[^\W_][\w ,'’“”≤?()…]*(\.\d+|\.)?", text) and "__" not in text and " _" not in text:
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"
