"""The app and its pages. Run it with `dtviz` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from dtviz.app.keeping import file_routes
from dtviz.app.page import apologise, begin
from dtviz.app.routes import asset_routes
from dtviz.app.visit import current_visit
from dtviz.registry import TOPICS


def main() -> None:
    visit, folder = current_visit(), Path(__file__).resolve().parent / "pages"
    # What a link means depends on its page, which is known only once the menu is there, in the link's language.
    translate = visit.say_for(st.query_params.get("lang"))
    pages = {
        name: st.Page(
            folder / f"{name}.py",
            title=translate("pages.start" if name == "learn" else f"pages.{name}"),
            default=name == "grow",
        )
        for name in TOPICS
    }
    page = st.navigation(list(pages.values()), position="top")
    visit.page = next(name for name in pages if pages[name] is page)
    visit.read_address()
    begin()
    bound_for, visit.bound_for = visit.bound_for, None
    if bound_for in pages:
        st.switch_page(pages[bound_for])
    page.run()


app = st.App(main, routes=[*asset_routes(), *file_routes()], on_script_error=apologise)
