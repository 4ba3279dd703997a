"""See how a table was read, and correct it."""
