"""Build a tree by hand, and see how each move ranks."""
