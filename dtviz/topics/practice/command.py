"""`dtviz worksheet`."""

from argparse import Namespace

from dtviz.cli.flags import OUTPUT, Flags, names
from dtviz.cli.output import ending_of, note, save
from dtviz.text import DtvizError, Words, shorten
from dtviz.topics.practice.catalogue import KINDS, LEVELS

NAME = "worksheet"
FLAGS: Flags = OUTPUT | {
    "--seed": {"type": int, "default": 1, "metavar": "N"},
    "--variants": {"type": int, "default": 1, "metavar": "K"},
    "--level": {"type": int, "default": 1, "choices": LEVELS},
    "--kinds": {"type": names, "default": KINDS, "metavar": "A,B"},
}


def run(options: Namespace, say: Words) -> None:
    from dtviz.topics.practice.catalogue import MOST_VARIANTS
    from dtviz.topics.practice.worksheet import worksheet

    ending_of(options.output, ["html"])
    if not options.kinds or not set(options.kinds) <= set(KINDS):
        asked = shorten(",".join(options.kinds))
        raise DtvizError("grow_error.not_an_option", name="--kinds", value=asked, options=KINDS)
    if not 1 <= options.variants <= MOST_VARIANTS:
        raise DtvizError("cli.bad_variants", most=MOST_VARIANTS)
    sheets, key = worksheet(options.kinds, options.level, options.variants, options.seed, say)
    key_file = options.output.with_stem(f"{options.output.stem}-key")
    save(options.output, sheets.encode())
    save(key_file, key.encode())
    note(say, say("cli.wrote_key", name=str(key_file)))
