"""Compare measures, settings and models on the current table."""
