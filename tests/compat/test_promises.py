"""What worked in a release still works, and gives the same values."""

import json
from pathlib import Path

import pytest

from tests.compat.cases import CASES, LINKS, follow, result_of

RECORDS = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*.json"))
}


def broken(old, new, path=""):
    """Each place where `new` no longer gives what `old` did. It may have more keys."""
    if old == "DtvizError" and isinstance(new, dict):
        return  # What was refused may come to work.
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from broken(old[key], new.get(key, "no such key"), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from broken(*pair, f"{path}[{at}]")
    elif isinstance(old, bool) != isinstance(new, bool) or new != close_to(old):
        yield f"{path} was {old}, and is {new}"


def close_to(value):
    return pytest.approx(value, rel=1e-9, abs=1e-12) if isinstance(value, float) else value


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "name"), [(release, name) for release in RECORDS for name in RECORDS[release]]
)
def test_a_call_command_or_link_gives_what_the_release_gave(release, name):
    assert not list(broken(RECORDS[release][name], result_of(name)))


@pytest.mark.slow
@pytest.mark.parametrize("link", LINKS)
def test_a_link_means_without_the_marker_what_it_meant_with_it(link):
    assert not list(broken(RECORDS["787de61"][link], json.loads(json.dumps(follow(link)))))


def test_every_case_is_on_record():
    assert set(CASES) == {name for record in RECORDS.values() for name in record}


@pytest.mark.parametrize("new", [{}, {"a": [1.5]}, {"a": [1.5001, True]}, {"a": [1.5, 1]}, "DtvizError"])
def test_a_lost_key_or_another_value_breaks_a_promise_and_a_new_key_does_not(new):
    old = {"a": [1.5, True]}
    assert list(broken(old, new))
    assert not list(broken(old, old | {"b": new}))
