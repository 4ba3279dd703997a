"""See how the tree answers for a row, and how well it answers."""
