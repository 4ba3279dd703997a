"""The working of a threshold that was dragged to, for slides. player/panels/candidate.js fills the same blanks."""

from typing import Any

from dtviz.export.slide_parts import Json, Printer
from dtviz.export.slide_plots import in_unit
from dtviz.text import shorten


def dragged_to(curve: Json, threshold: str) -> int:
    """The position on the curve of a link's threshold, or else of the best."""
    try:
        return int(curve["thresholds"].index(float(threshold)))
    except ValueError:
        return int(curve["best"])


def working_at(printer: Printer, search: Json, rival: Json, at: int) -> Json:
    """The lines and the details, from the storyboard's blank working."""
    board, translate, curve = printer.board, printer.translate, rival["curve"]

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
    filling = {name: [amount(value)] for name, value in amounts.items()}
    filling |= {name: [translate.number(value, 12)] for name, value in weights.items()}
    column = board["rows"]["columns"][rival["feature"]]
    threshold = in_unit(column["unit"], translate)(curve["thresholds"][at])
    for side, value in enumerate(curve["values"][at]):
        answer = f"{board['signs'][side]} {threshold}"
        blanks = curve["missing"] and curve["missing"][at] == side
        filling[f"answer{side}"] = [translate("condition.or_missing", answer=answer) if blanks else answer]
        if isinstance(value, list):
            filling[f"counts{side}"] = [translate.number(count, 12) for count in value if count]
            filling[f"most{side}"] = [translate.number(max(value), 12)]
        else:
            filling[f"mean{side}"] = [translate.exact(value)]

    def pieces(shape: int, *slots: str) -> list[list[Any]]:
        """A piece with the classes' counts in it comes once for each."""
        lists = [filling.get(slot[1:-1], [slot]) for slot in slots]
        return [
            [shape, *(one[turn % len(one)] for one in lists)]
            for turn in range(max(map(len, lists), default=1))
        ]

    def filled(label: str, *rest: list[Any]) -> list[Any]:
        return [*filling.get(label[1:-1], [label])[:1], *(one for piece in rest for one in pieces(*piece))]

    blank = board["blankWorking"][bool(curve["known"])]
    working = {part: [filled(*line) for line in blank[part]] for part in ("lines", "details")}
    # The ranking beside it names the feature's best threshold, so the working says which one it is for.
    working["lines"][0][0] = f"{shorten(column['name'], 24)} {board['signs'][0]} {threshold}"
    return working
