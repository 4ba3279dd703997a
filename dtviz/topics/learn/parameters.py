"""The Learn page's link parameters."""

from dtviz.session.settings import frame


class Parameters:
    screen, step = frame(), frame()
