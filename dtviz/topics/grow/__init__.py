"""Watch the tree grow, one decision at a time."""
