"""The app and its pages. Run it with `dtviz` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from dtviz.ui.page import apologise, begin
from dtviz.ui.routes import asset_routes

PAGES = ("grow", "prune", "predict", "data")


def main() -> None:
    say = begin()
    folder = Path(__file__).resolve().parent / "pages"
    pages = [
        st.Page(folder / f"{name}.py", title=say(f"pages.{name}"), default=name == "grow") for name in PAGES
    ]
    st.navigation(pages, position="top").run()


app = st.App(main, routes=asset_routes(), on_script_error=apologise)
