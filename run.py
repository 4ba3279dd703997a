"""Run dtviz from a checkout with nothing but Python: `python3 run.py [test | check | benchmark]`.

The first run makes a virtual environment in .venv. Any other arguments go to the `dtviz` command.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def install(extras: str) -> None:
    """Install the checkout, unless it has been since its dependencies last changed."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = ENVIRONMENT / f"installed{extras}-{hashlib.sha256(lists + bytes(ROOT)).hexdigest()[:12]}"
    if not stamp.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        subprocess.run([PYTHON, "-m", "pip", "install", "--editable", f".{extras}"], cwd=ROOT, check=True)
        stamp.touch()


def run(program: str, *arguments: str) -> None:
    """Run one of the environment's programs in the checkout."""
    subprocess.run([PYTHON.with_name(program), *arguments], cwd=ROOT, check=True)


def main(arguments: list[str]) -> None:
    match arguments:
        case ["test", *rest]:
            install("[test]")
            run("pytest", "--numprocesses=2", "--dist=worksteal", *rest)
        case ["check"]:
            install("[check]")
            for check in CHECKS:
                run(*check)
        case ["benchmark", *rest]:
            install("[benchmark]")
            run(PYTHON.name, "-m", "benchmarks", *rest)
        case _:
            install("")
            subprocess.run([PYTHON, "-m", "dtviz", *arguments], check=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
