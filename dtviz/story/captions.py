"""What is said about a frame."""

from dataclasses import dataclass

from dtviz.engine import Split


@dataclass(frozen=True)
class Remark:
    """Something worth knowing about a frame. `offers` are labels and splits to take instead (None: greedy's)."""

    text: str
    offers: tuple[tuple[str, Split | None], ...] = ()


@dataclass(frozen=True)
class Caption:
    """One sentence for what just happened, one for why. `accent` is the part of the headline to colour."""

    headline: str
    detail: str
    accent: str = ""
    remarks: tuple[Remark, ...] = ()
