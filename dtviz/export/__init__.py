"""Trees as files and text to take away."""
