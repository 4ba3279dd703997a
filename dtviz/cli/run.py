"""Parses the command line, runs the command, and turns what goes wrong into one line."""

import io
import os
import sys
from collections.abc import Sequence

from dtviz import registry
from dtviz.api.progress_bar import progress_bar
from dtviz.cli.commands import COMMANDS
from dtviz.cli.flags import language_of, parse
from dtviz.text import DtvizError, translator_for

BAD_INPUT = 2


def run(arguments: Sequence[str] | None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help", "--version")):
        given.insert(0, "serve")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    translate = translator_for(language_of(given))
    try:
        of_topics = registry.parts("command")
        options = parse(given, translate, {command.NAME: command.FLAGS for command in of_topics})
        if "notation" in options:
            translate = translator_for(translate.language, options.notation, options.decimals)
        with progress_bar(translate=translate):
            (COMMANDS | {command.NAME: command.run for command in of_topics})[options.command](
                options, translate
            )
        sys.stdout.flush()
    except DtvizError as error:
        print(f"dtviz: {' '.join(translate.message(error.message).splitlines())}", file=sys.stderr)
        return BAD_INPUT
    except OSError as error:
        # Files have their own messages, so this is standard output. Python would try it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # After a broken pipe the reader, such as `head`, has seen enough.
        if not isinstance(error, BrokenPipeError):
            print(f"dtviz: {translate('cli.output_failed', why=error.strerror)}", file=sys.stderr)
            return BAD_INPUT
    return 0
