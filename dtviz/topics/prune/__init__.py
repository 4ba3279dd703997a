"""See a full tree overfit, and cut it back."""
