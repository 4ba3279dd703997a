"""The lesson, one idea at a time."""
