"""Run dtviz from a checkout with nothing but Python: `python3 run.py [test [--quick] | check | benchmark]`.

The first run makes a virtual environment in .venv. Any other arguments go to the `dtviz` command.
"""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
QUICK = ["-m", "not slow", "--ignore=tests/browser"]
# What pip's log may say, and what then helps. dtviz's own messages are not installed yet.
REMEDIES = {
    r"No space left|not enough space": "The disk is full. Free 1 GB, and run this again.",
    r"(?i)(error|failed).*pygraphviz|graphviz/cgraph\.h": (
        "pygraphviz has no ready-made package for Python {python} on this computer. If that Python is too new,"
        " install the version before it from python.org; on Windows on ARM, install the x64 Python. Then delete the"
        " folder .venv, and run this with that Python. Or install a C compiler and Graphviz with its headers"
        " (libgraphviz-dev on Debian), and run this again."
    ),
    r"Connection|ProxyError|SSLError|timed out": (
        "The packages could not be downloaded. Check your internet connection or proxy, and run this again."
    ),
    r"No matching distribution|Failed (building wheel|to build)|metadata-generation-failed|ResolutionImpossible": (
        "A package that dtviz needs is not ready for Python {python} on this computer, most likely because that"
        " Python is too new. Install the version before it from python.org, delete the folder .venv, and run this"
        " with that Python."
    ),
    "": "Delete the folder .venv and run this again.",
}


def install(extras: str) -> None:
    """Install the checkout, unless it has been since its dependencies last changed."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = ENVIRONMENT / f"installed{extras}-{hashlib.sha256(lists + bytes(ROOT)).hexdigest()[:12]}"
    if stamp.exists():
        return
    tell("Setting dtviz up in .venv. This is done once, and takes a minute or two.")
    try:
        has_pip = any(PYTHON.parent.glob("pip*")) and PYTHON.exists()
        venv.create(ENVIRONMENT, with_pip=not has_pip, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"The folder {ENVIRONMENT} could not be set up: {error}\n"
            "Check that you may write there. On Debian or Ubuntu, also run: sudo apt install python3-venv"
        )
    pip_install(f".{extras}")
    stamp.touch()
    tell("Done.")


def pip_install(wanted: str) -> None:
    """pip's own lines go to a log."""
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--editable", wanted]
    log, lines = ENVIRONMENT / "install.log", []
    tell("Downloading packages...")
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as pip:
        for line in pip.stdout or ():
            lines.append(line)
            if line.startswith("Installing collected packages"):
                tell("Installing them...")
    printed = "".join(lines)
    log.write_text(printed, encoding="utf-8")
    if pip.returncode:
        errors = [line.strip()[:200] for line in lines if line.lstrip().lower().startswith("error")]
        remedy = next(text for sign, text in REMEDIES.items() if re.search(sign, printed))
        remedy = remedy.format(python=dotted(sys.version_info))
        sys.exit("\n".join(["The install failed.", *errors[-1:], remedy, f"pip's full log is in {log}"]))


def dotted(version: tuple[object, ...]) -> str:
    return f"{version[0]}.{version[1]}"


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(program: str, *arguments: str) -> None:
    """Run one of the environment's programs in the checkout."""
    subprocess.run([PYTHON.with_name(program), *arguments], cwd=ROOT, check=True)


def main(arguments: list[str]) -> None:
    # This file avoids newer syntax, such as `match`, so that an old Python gets as far as here.
    if sys.version_info < OLDEST:
        sys.exit(
            f"dtviz needs Python {dotted(OLDEST)} or later, and this is Python {dotted(sys.version_info)}.\n"
            "Install a newer one from python.org, and run this with it."
        )
    if arguments[:1] == ["test"]:
        install("[test]")
        chosen = [part for given in arguments[1:] for part in (QUICK if given == "--quick" else [given])]
        run("pytest", "--numprocesses=2", "--dist=worksteal", *chosen)
    elif arguments == ["check"]:
        install("[check]")
        for check in CHECKS:
            run(*check)
    elif arguments[:1] == ["benchmark"]:
        install("[benchmark]")
        run(PYTHON.name, "-m", "benchmarks", *arguments[1:])
    else:
        install("")
        subprocess.run([PYTHON, "-m", "dtviz", *arguments], check=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
