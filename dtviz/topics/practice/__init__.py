"""Solve exercises that mark themselves, or print some."""
