"""The Build page's link parameters."""

from dtviz.session.moves import Moves, read_moves, write_moves
from dtviz.session.settings import Setting, frame


class Parameters:
    # The leaf that is being worked on, the place of the picked feature among those on offer, and the hints given.
    node, picked, threshold, hints = (frame() for _ in range(4))
    # A grouping of categories that is being tried.
    trial = Setting[Moves]("columns", (), read_moves, write_moves)
