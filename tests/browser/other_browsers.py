"""The lecture in Firefox and WebKit. It runs only when it is named: docs/architecture.md has the command."""

import pytest

import dtviz
from dtviz.cli import main
from tests.browser import webdrivers
from tests.browser.driving import serving
from tests.samples import bundled


@pytest.fixture(scope="module")
def address():
    with serving() as started:
        yield started


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def other(request):
    with getattr(webdrivers, request.param)() as started:
        yield started


def at_frame(other, frame):
    other.wait(f"$('.dtviz-player')?.dataset.frame === '{frame}'")


def says(other, selector, text):
    other.wait(f"$({selector!r})?.textContent.includes({text!r})")


def step_and_drag(other):
    """On the study hours, whose best threshold is 5 and whose last, 7.5, gains 2/25."""
    at_frame(other, 0)
    other.press("PageDown")
    at_frame(other, 1)
    assert other.value("$('.dtviz-curve-dots').getAttribute('d')").count("M") == 4
    other.drag("[data-panel=search] .dtviz-plot", 0.5, 0.97)
    says(other, "[data-panel=working]", "0.080")
    assert other.value("String(getSelection())") == ""
    other.press("PageDown")
    says(other, ".dtviz-headline", "Split on Study Hours ≤ 5")


def test_steps_drags_and_full_screen(other, address):
    other.open(f"{address}/?data=study_pass&lang=en")
    step_and_drag(other)
    other.press("f")
    other.wait("!!document.fullscreenElement && $('.dtviz-player').offsetHeight === innerHeight")
    other.press("PageDown")
    at_frame(other, 3)
    other.press("f")
    other.wait("!document.fullscreenElement")


def test_alpha_reaches_the_study(other, address):
    other.open(f"{address}/prune?data=moons&lang=en")
    at_frame(other, 0)
    other.drag(".dtviz-range", 0.01, 0.999)
    says(other, ".dtviz-headline", "1 leaf is left")
    says(other, ".dtviz-tree-line", "1 leaf")


def test_the_offline_file(other, tmp_path):
    table = bundled("study_pass")
    (file := tmp_path / "tree.html").write_text(dtviz.grow(table, table.target).to_html(), "utf-8")
    other.open(file.as_uri())
    step_and_drag(other)


def test_a_sites_progress_adds_up_from_disk(other, tmp_path, monkeypatch):
    monkeypatch.setattr("dtviz.topics.practice.site.POOL", 1)
    monkeypatch.setattr("dtviz.cli.site.BUNDLED", {})
    assert not main(["site", "-o", str(tmp_path)])
    for page in ("en/practice-impurity.html", "ro/practice-gain.html"):
        other.open((tmp_path / page).as_uri())
        other.wait("!!$('.dtviz-answers input')")
        other.value("($('.dtviz-answers input').value = 7, $('.dtviz-check-button').click())")
    other.open((tmp_path / "en/practice-course.html").as_uri())
    says(other, ".dtviz-progress-fold summary", "0 solved of 2 tried")
