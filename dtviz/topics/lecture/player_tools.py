"""What this topic adds to every player of the app: "Add to my lecture" and "Ask the room"."""

from dtviz.session.hosting import HOSTING
from dtviz.text import Translator

MODULE = "lecture/tools"


def data(translate: Translator, *, pending: bool = False) -> object:
    """`pending` tells that the page holds typed text which its link lacks."""
    words = translate.section("room") | translate.section("adding")
    return {"words": words, "room": bool(HOSTING.address), "pending": pending}
