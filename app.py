"""The app and its pages. Run it with `dtviz` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from dtviz.ui.page import apologise, begin
from dtviz.ui.routes import asset_routes
from dtviz.ui.visit import current_visit

PAGES = ("grow", "prune", "predict", "data")


def main() -> None:
    say = begin()
    folder = Path(__file__).resolve().parent / "pages"
    pages = [
        st.Page(folder / f"{name}.py", title=say(f"pages.{name}"), default=name == "grow") for name in PAGES
    ]
    page = st.navigation(pages, position="top")
    current_visit().page = page.url_path or "grow"
    page.run()


app = st.App(main, routes=asset_routes(), on_script_error=apologise)
