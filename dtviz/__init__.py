"""Watch a decision tree grow, one greedy decision at a time."""
