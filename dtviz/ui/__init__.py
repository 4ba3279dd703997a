"""The only package that imports Streamlit: state, links, caches and controls."""
