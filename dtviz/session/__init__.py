"""One visitor's session, without Streamlit.

update(state, event) -> state        View(state): what the page shows        state <-> link
"""
