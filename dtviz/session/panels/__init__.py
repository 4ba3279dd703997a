"""The parts that stand around every page: the bar, the status line, warnings and dialogs."""
