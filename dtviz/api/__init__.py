"""All that `import dtviz` offers, with the checks of its arguments."""
