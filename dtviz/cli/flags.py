"""The command line's flags. Their help comes from the catalogue, under `flag`."""

import argparse
import json
import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NoReturn

from dtviz.api.arguments import TASKS, listed_names, read_class_weight
from dtviz.engine.options import DECLARED, AtLeast, OneOf, Switch
from dtviz.export.tool_text import STYLES
from dtviz.story.conditions import read_path
from dtviz.tables.dates import DATE_ORDERS
from dtviz.tables.delimited import SIGN_NAMES
from dtviz.text import DtvizError, Translator, languages, shorten
from dtviz.text.translator import DECIMALS, NOTATIONS

SIGNS = {name: sign for sign, name in SIGN_NAMES.items()} | {"\\t": "\t", "space": " "}


# argparse names a value that it cannot read by the function that it tried.
def names(text: str) -> list[str]:
    return listed_names(text)


def class_weight(text: str) -> str | dict[str, float]:
    return read_class_weight(text)


def number(text: str) -> float:
    """With either decimal mark. `1,500` reads two ways, and is refused."""
    return float(text if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text) else text.replace(",", "."))


def sign(text: str) -> str:
    return SIGNS.get(text, text)


def kind(text: str) -> tuple[str, str]:
    name, found = text.rsplit("=", 1)
    return name, found


# Choices are nested four deep. Python itself gives up on JSON that is nested a thousand deep.
MAX_NESTING = 50


def choices(text: str) -> dict[tuple[int, ...], Any]:
    """`{"root": SPLIT, "root.1": null}`."""
    if max(accumulate((mark in "[{") - (mark in "]}") for mark in text), default=0) > MAX_NESTING:
        raise ValueError(text)
    given = json.loads(text)
    if not isinstance(given, dict):
        raise ValueError(text)
    return {read_path(path): split for path, split in given.items()}


def frames(text: str) -> tuple[int, int | None]:
    """`4`, `4-9` or `4-`."""
    first, dash, last = text.partition("-")
    return int(first), int(last or first) if last or not dash else None


Flags = dict[str, dict[str, Any]]
SWITCH = {"action": "store_true"}
READING: Flags = {
    "file": {"metavar": "FILE"},
    "--sheet": {},
    "--encoding": {},
    "--separator": {"type": sign},
    "--decimal": {"type": sign},
    "--header": {"type": int, "metavar": "LINE"},
    "--missing": {"type": names, "action": "extend", "metavar": "A,B"},
    "--kind": {"type": kind, "action": "append", "default": [], "metavar": "NAME=KIND"},
    "--no-merge-case": SWITCH,
    "--strays-as-missing": {"type": names, "action": "extend", "default": [], "metavar": "A,B"},
    "--date-order": {"choices": DATE_ORDERS},
    "--counts": {"type": names, "metavar": "A,B"},
    "--target": {},
    "--features": {"type": names, "metavar": "A,B"},
}


def _growth_flag(name: str) -> dict[str, Any]:
    """argparse's arguments for a growth option. One that is not given is left to the algorithm, or to the task."""
    rule, details = DECLARED[name], dict[str, Any](default=argparse.SUPPRESS)
    if isinstance(rule, OneOf):
        return details | {"choices": tuple(rule.named)}
    if isinstance(rule, AtLeast):
        whole = isinstance(rule.lowest, int)
        return details | {"type": int if whole else number, "metavar": "N" if whole else "X"}
    return details | (
        SWITCH if isinstance(rule, Switch) else {"type": class_weight, "metavar": "balanced|A=2,B=1"}
    )


GROWING: Flags = {
    "--task": {"choices": TASKS},
    "--weights": {"metavar": "COLUMN"},
    **{f"--{name.replace('_', '-')}": _growth_flag(name) for name in DECLARED},
    "--choices": {"type": choices, "metavar": "JSON"},
    "--ccp-alpha": {"type": number, "default": 0.0, "metavar": "A"},
    "--test-share": {"type": number, "default": 0.0, "metavar": "X"},
    "--seed": {"type": int, "default": 0, "metavar": "N"},
    "--stratify": SWITCH,
}
OUTPUT: Flags = {"-o --output": {"type": Path, "required": True, "metavar": "OUT"}}
STYLE: Flags = {
    "--notation": {"choices": NOTATIONS, "default": NOTATIONS[0]},
    "--decimals": {"type": int, "choices": DECIMALS, "metavar": "N"},
}
FRAMES: Flags = {
    "--frames": {"nargs": "?", "const": "1-", "type": frames, "metavar": "FIRST-LAST"},
    "--pace": {"choices": ("usual", "detailed"), "default": "usual"},
    "--node": {},
    "--phase": {"choices": ("look", "search", "split")},
}
PRINTING: Flags = {"--json": SWITCH, "--all": SWITCH, "--style": {"choices": tuple(STYLES)}}
FLAGS: dict[str, Flags] = {
    "serve": {
        "tables": {"nargs": "*", "metavar": "FILE|FOLDER"},
        "--port": {"type": int, "metavar": "N"},
        "--no-browser": SWITCH,
        "--classroom": SWITCH,
        "--address": {"metavar": "URL"},
        "--base-path": {"default": "", "metavar": "PATH"},
    },
    "inspect": READING | {"--json": SWITCH},
    "grow": READING | GROWING | PRINTING | STYLE,
    "predict": READING
    | {"new_rows": {"metavar": "NEW_ROWS"}}
    | GROWING
    | {"-o --output": {"type": Path, "metavar": "OUT.csv"}},
    "site": {
        "tables": {"nargs": "*", "metavar": "FILE|FOLDER"},
        "--target": {"action": "append", "metavar": "[TABLE=]COLUMN"},
        "--missing": READING["--missing"],
        "-o --output": OUTPUT["-o --output"] | {"metavar": "FOLDER"},
        **STYLE,
    },
    "export": READING | GROWING | OUTPUT | FRAMES | STYLE,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise DtvizError("cli.usage", problem=shorten(message, 300), command=self.prog)


def parse(given: Sequence[str], translate: Translator, more: Mapping[str, Flags]) -> argparse.Namespace:
    """Files and options may come in any order. `more` has the flags of the topics' commands."""
    top = _Parser(prog="dtviz", description=translate("cli.about"), allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"dtviz {version('dtviz')}")
    commands = top.add_subparsers(dest="command", required=True)
    for command, flags in {**FLAGS, **more}.items():
        about = translate(f"cli.commands.{command}")
        own = commands.add_parser(command, help=about, description=about, allow_abbrev=False)
        for flag, details in (flags | {"--lang": {"choices": languages()}}).items():
            spellings = flag.split()
            own.add_argument(*spellings, help=translate(f"flag.{spellings[-1].lstrip('-')}"), **details)
    # A file after a bare --frames is not its value.
    words = [
        "--frames=1-" if word == "--frames" and after.strip("0123456789-") else word
        for word, after in pairwise([*given, ""])
    ]
    options, left = top.parse_known_args(words)
    if not left:
        return options
    # This way cannot be the only one: it takes no subcommands, and before Python 3.12 it loses `--`.
    own = commands.choices[options.command]
    return own.parse_intermixed_args(words[1:], argparse.Namespace(command=options.command))


def language_of(arguments: Sequence[str]) -> str:
    """`--lang`, found before the other flags so that their errors and help can use it."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    asked = words[words.index("--lang") + 1 :][:1] if "--lang" in words else []
    return asked[0] if asked and asked[0] in languages() else "en"
