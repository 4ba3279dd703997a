"""The `dtviz` command. docs/reference.md describes it."""

import io
import os
import sys
from collections.abc import Sequence

from dtviz import registry
from dtviz.cli.commands import COMMANDS
from dtviz.cli.flags import language_of, parser
from dtviz.text import DtvizError, translator_for

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help", "--version")):
        given.insert(0, "serve")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    translate = translator_for(language_of(given))
    try:
        of_topics = registry.parts("command")
        options = parser(translate, {command.NAME: command.FLAGS for command in of_topics}).parse_args(given)
        (COMMANDS | {command.NAME: command.run for command in of_topics})[options.command](options, translate)
        sys.stdout.flush()
    except DtvizError as error:
        print(f"dtviz: {' '.join(translate.message(error.message).splitlines())}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
