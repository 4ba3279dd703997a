"""`dtviz worksheet`."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from dtviz.cli.commands import grown
from dtviz.cli.flags import GROWING, OUTPUT, READING, STYLE, Flags, names
from dtviz.cli.output import note
from dtviz.export.saving import ending_of, save
from dtviz.progress import in_turn
from dtviz.text import DtvizError, Translator, shorten
from dtviz.topics.practice.catalogue import KINDS, LEVELS, MAX_VARIANTS, Material

NAME = "worksheet"
# Fewer are made before a worker could start.
MANY_VARIANTS = 50
FLAGS: Flags = READING | GROWING | OUTPUT | STYLE
FLAGS |= {
    "file": {"metavar": "FILE", "nargs": "?"},
    "--seed": {"type": int, "default": 1, "metavar": "N"},
    "--variants": {"type": int, "default": 1, "metavar": "K"},
    "--level": {"type": int, "default": 1, "choices": LEVELS},
    "--kinds": {"type": names, "default": KINDS[:8], "metavar": "A,B"},
}


def run(options: Namespace, translate: Translator) -> None:
    from dtviz.session.cores import on_every_core
    from dtviz.topics.practice.moodle import question_bank
    from dtviz.topics.practice.variants import homework
    from dtviz.topics.practice.worksheet import worksheet

    ending = ending_of(options.output, ["html", "xml"])
    if not options.kinds or not set(options.kinds) <= set(KINDS):
        asked = shorten(",".join(options.kinds))
        raise DtvizError("grow_error.not_an_option", name="--kinds", value=asked, options=KINDS)
    if not 1 <= options.variants <= MAX_VARIANTS:
        raise DtvizError("cli.bad_variants", most=MAX_VARIANTS)
    key_file = options.output.with_stem(f"{options.output.stem}-key")
    if ending == "html" and key_file.is_file() and b'class="dtviz-paper"' not in _content(key_file):
        raise DtvizError("cli.not_ours", name=shorten(str(key_file), 80))
    material, notes = _material(options, translate)
    table = shorten(Path(options.file).stem) if options.file else ""
    kinds = [*dict.fromkeys(options.kinds)]
    runner = on_every_core if options.variants >= MANY_VARIANTS else in_turn
    made = homework(kinds, options.level, options.variants, options.seed, translate, material, table, runner)
    if ending == "xml":
        save({options.output: question_bank(made, translate)})
        note(translate, *notes, *made.notes, translate("bank.importing"))
        return
    sheets, key = (page.encode(errors="replace") for page in worksheet(made, translate))
    save({options.output: sheets, key_file: key})
    note(translate, *notes, *made.notes, translate("cli.wrote_key", name=str(key_file)))


def _content(file: Path) -> bytes:
    with suppress(OSError):
        return file.read_bytes()
    return b""


def _material(options: Namespace, translate: Translator) -> tuple[Material | None, list[str]]:
    """What the exercises are made from, and notes. With no table, a given criterion and algorithm still count."""
    if options.file:
        snapshot, notes = grown(options, translate)
        return Material(snapshot.whole.options, snapshot.finished, snapshot.test), notes
    rules = ("algorithm", "criterion", "categorical")
    given = {name: getattr(options, name) for name in rules if name in options}
    return Material.of_rules(**given) if given else None, []
