"""A threshold's working with blanks for its numbers. The player fills them from the curve as the line is dragged."""

from dtviz.engine import Criterion, Options
from dtviz.engine.criteria import SecondOrder
from dtviz.story.formula import Line, Working, over, tex
from dtviz.story.mathml import Typesetter
from dtviz.story.notation import branch_symbols, notation_for
from dtviz.story.parts import FormulaLine, Formulas
from dtviz.story.working.second_order import SIDES, gain_pieces, similarity
from dtviz.text import Translator

# A formula holds only numbers, so each blank is a number that no formula has of its own.
BEFORE, AFTER, GAIN, ROWS, KNOWN, ALL = 9001, 9002, 9003, 9004, 9005, 9006
COUNTS, SIZES, AMOUNTS, MEANS = (9010, 9011), (9020, 9021), (9030, 9031), (9040, 9041)


def blank_working(options: Options, formulas: Typesetter, translate: Translator) -> list[Formulas]:
    """The working for a feature with no missing value; then, if only known rows are scored, for one with some."""
    cases = (False, True) if options.algorithm.scores_known_rows else (False,)
    return [_blank(options.criterion, known, formulas, translate) for known in cases]


def _blank(criterion: Criterion, known: bool, formulas: Typesetter, translate: Translator) -> Formulas:
    """A blank is `{name}`, with 0 or 1 after the name for a side. A piece with `{counts}` comes once a class."""
    names = {BEFORE: "before", AFTER: "after", GAIN: "gain", ROWS: "rows", KNOWN: "known", ALL: "all"}
    if isinstance(criterion, SecondOrder):
        working, counted = _for_sums(criterion, translate), "gradient"
        names[KNOWN] = "gradient"
    elif criterion.task == "regression":
        working, counted = _for_values(known, translate), "counts"
    else:
        working = _for_classes(criterion, known, translate)
        counted = "counts" if len(criterion.written([2, 1])) > 2 else "most"
    for name, pair in {counted: COUNTS, "rows": SIZES, "impurity": AMOUNTS, "mean": MEANS}.items():
        names |= {number: f"{name}{side}" for side, number in enumerate(pair)}
    blanks: dict[int | str, str] = {str(number): f"{{{name}}}" for number, name in names.items()}

    def emptied(line: Line) -> FormulaLine:
        label, *pieces = formulas.line(line)
        return [label, *([blanks.get(part, part) for part in piece] for piece in pieces)]

    return {"lines": [*map(emptied, working.lines)], "details": [*map(emptied, working.details)]}


def _for_classes(criterion: Criterion, known: bool, translate: Translator) -> Working:
    notation = notation_for(criterion, translate)
    sides = [Line(translate("working.before"), (notation.impurity("S"), rf"\approx {BEFORE}"))]
    if known:
        sides.append(Line(translate("working.known"), (notation.impurity("K"), rf"\approx {KNOWN}")))
    for side, symbol in enumerate(branch_symbols(2, known)):
        start, term, *_ = criterion.written([COUNTS[side], SIZES[side] - COUNTS[side]])
        pieces = (f"{notation.impurity(symbol)} = {start}".rstrip(), term, rf"\approx {AMOUNTS[side]}")
        sides.append(Line(f"{{answer{side}}}", pieces))
    left, right = (rf"{over(size, ROWS)} \cdot {amount}" for size, amount in zip(SIZES, AMOUNTS, strict=True))
    if known:
        pieces = (rf"{notation.gain} = {over(ROWS, ALL)} \cdot ({KNOWN}", f"- {left}", f"- {right})")
        last = _what_is_left(translate)
    else:
        pieces = (f"{notation.gain} = {BEFORE}", f"- {left}", f"- {right}")
        last = Line(translate("working.after"), (*notation.after, left, f"+ {right}", rf"\approx {AFTER}"))
    return Working((Line("", (*pieces, rf"\approx {GAIN}")),), (*sides, last))


def _for_values(known: bool, translate: Translator) -> Working:
    sides = [Line(translate("working.before"), ("R(S)", rf"\approx {BEFORE}"))]
    if known:
        sides.append(Line(translate("working.known"), ("R(K)", rf"\approx {KNOWN}")))
    for side, symbol in enumerate(branch_symbols(2, known)):
        error = (f"R({symbol}) =", r"\sum \left(y - \hat{y}\right)^2", rf"\approx {AMOUNTS[side]}")
        sides += [Line(f"{{answer{side}}}", (r"\hat{y}", rf"\approx {MEANS[side]}")), Line("", error)]
    left, right = AMOUNTS
    added = Line(translate("working.added"), (str(left), f"+ {right}", rf"\approx {AFTER}"))
    gain = (rf"\Delta R = {KNOWN if known else BEFORE}", f"- ({left}", f"+ {right})", rf"\approx {GAIN}")
    return Working((Line("", gain),), (*sides, _what_is_left(translate) if known else added))


def _for_sums(criterion: SecondOrder, translate: Translator) -> Working:
    """The blanks of the class counts hold G, and those of the sizes H."""
    reg_lambda, sums = tex(translate.exact(criterion.reg_lambda)), [*zip(COUNTS, SIZES, strict=True)]
    terms = (similarity(f"({G})", H, reg_lambda) for G, H in (*sums, (KNOWN, ROWS)))
    sides = [
        Line(f"{{answer{at}}}", (rf"G{SIDES[at]} \approx {G},", rf"H{SIDES[at]} \approx {H}"))
        for at, (G, H) in enumerate(sums)
    ]
    before = Line(translate("working.before"), ("R(S)", rf"\approx {BEFORE}"))
    gain = Line(translate("player.gain"), (*gain_pieces(*terms), rf"\approx {GAIN}"))
    after = Line(translate("working.left"), ("R", rf"\approx {AFTER}"))
    return Working((gain,), (before, *sides, after))


def _what_is_left(translate: Translator) -> Line:
    return Line(translate("working.left"), (str(BEFORE), f"- {GAIN}", rf"\approx {AFTER}"))
