"""The engine's numbers as a teacher would say and write them."""
