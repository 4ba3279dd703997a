"""The working of a threshold that was dragged to, for slides. player/panels/candidate.js fills the same blanks."""

from typing import Any

from dtviz.export.slide_parts import Json, Printer


def dragged_to(curve: Json, threshold: str) -> int:
    """The position on the curve of a link's threshold, or else of the best."""
    try:
        return int(curve["thresholds"].index(float(threshold)))
    except ValueError:
        return int(curve["best"])


def working_at(printer: Printer, search: Json, curve: Json, at: int) -> Json:
    """The main lines, from the storyboard's blank working."""
    board, translate = printer.board, printer.translate

    def amount(value: float) -> str:
        return translate.fixed(value, search["places"]) if board["classes"] else translate.exact(value)

    known, everything = curve["known"] or (0, 0)
    sizes, gradients = curve["sizes"][at], curve["gradients"][at] if curve["gradients"] else (0, 0)
    amounts = {
        "before": search["before"],
        "after": curve["after"][at],
        "gain": curve["gain"][at],
        "known": known,
    }
    weights = {"rows": sum(sizes), "all": everything, "gradient": sum(gradients)}
    for side in (0, 1):
        amounts[f"impurity{side}"] = curve["impurities"][at][side]
        weights |= {f"rows{side}": sizes[side], f"gradient{side}": gradients[side]}
    filling = {f"{{{name}}}": amount(value) for name, value in amounts.items()}
    filling |= {f"{{{name}}}": translate.number(value, 12) for name, value in weights.items()}

    def filled(label: str, *pieces: list[Any]) -> list[Any]:
        return [label, *([filling.get(part, part) for part in piece] for piece in pieces)]

    return {"lines": [filled(*line) for line in board["blankWorking"][bool(curve["known"])]["lines"]]}
