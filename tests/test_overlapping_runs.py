"""Streamlit starts a tab's next run before the last one has ended."""

from streamlit.testing.v1 import AppTest


def two_runs():
    import streamlit as st

    from dtviz.app.page import _pages
    from dtviz.paths import APP_ROOT
    from dtviz.text import ENGLISH

    for chosen in [st.navigation([*_pages(APP_ROOT / "pages", ENGLISH).values()]) for _ in range(2)]:
        chosen.run()


def test_each_run_can_show_the_page_that_both_have_chosen(monkeypatch):
    shown = []
    monkeypatch.setattr("dtviz.app.page.show", lambda: shown.append(True))
    assert not AppTest.from_function(two_runs).run(timeout=60).exception
    assert len(shown) == 2
