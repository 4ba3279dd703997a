"""Mark answers with the player's own JavaScript, in Node."""

import atexit
import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

import dtviz
from dtviz.story.answers import marking
from dtviz.text import ENGLISH

PLAYER = (Path(dtviz.__file__).parent / "player").as_uri()
SERVER = f"""
import {{ createInterface }} from "node:readline";
const functions = {{ ...(await import("{PLAYER}/marking.js")), ...(await import("{PLAYER}/typed.js")) }};
functions.verdicts = (marking, texts) => texts.map((text) => functions.mark(marking, text).verdict);
for await (const line of createInterface({{ input: process.stdin }})) {{
  const [name, ...values] = JSON.parse(line);
  console.log(JSON.stringify(functions[name](...values)));
}}"""


@cache
def _node():
    # Playwright carries a Node of its own, so the tests need none to be installed.
    program = shutil.which("node") or shutil.which(
        "node", path=Path(pytest.importorskip("playwright").__file__).with_name("driver")
    )
    command = [program, "--input-type=module", "--eval", SERVER]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(process.communicate)
    return process


def call(name, *values):
    """What a function of marking.js or typed.js returns."""
    print(json.dumps([name, *values]), file=_node().stdin, flush=True)
    return json.loads(_node().stdout.readline())


def verdicts(answer, texts):
    """Each text, with the verdict that it gets."""
    return dict(zip(texts, call("verdicts", marking(answer, ENGLISH), [*texts]), strict=True))


def verdict(answer, text):
    return verdicts(answer, [text])[text]
