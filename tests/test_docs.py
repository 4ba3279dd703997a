"""What the manual and the lesson point to is there."""

import re
from urllib.parse import urlencode

import pytest

from dtviz.text import ENGLISH
from dtviz.topics.learn.board import learn_board
from tests.pages import ROOT, open_link

MANUAL = "\n".join(path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])


def links():
    found = re.findall(r"(?<=[` ])/[a-z]*\?[^`\s]+", MANUAL)
    learn_board(ENGLISH, lambda page, link: found.append(f"/{page}?{urlencode(link)}"))
    return sorted(set(found))


@pytest.mark.slow
@pytest.mark.parametrize("link", links())
def test_each_parameter_of_a_link_counts(link):
    assert open_link(link).notices == []


def test_each_source_file_that_the_manual_names_exists():
    files = [
        path.as_posix()
        for folder in ("dtviz", "tests", "benchmarks", "pages")
        for path in (ROOT / folder).rglob("*.*")
    ]
    files += [path.as_posix() for path in ROOT.glob("*.*")]
    named = set(re.findall(r"`([a-z_/0-9-]+\.(?:py|js|css|d\.ts))`", MANUAL))
    assert len(named) > 30
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
