"""Reading a tree that is typed as indented rules, or pasted as scikit-learn, Weka or dtviz prints it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from dtviz.evaluation.rule_tree import Branch, RuleNode, RuleTree, Test, Value
from dtviz.tables.cells import SAME_LETTERS, unaccented
from dtviz.tables.numbers import CURRENCY, SIGN
from dtviz.tables.units import THOUSANDS, WORD, written_in_full
from dtviz.text import DtvizError, shorten
from dtviz.text.numbers import read_number

MAX_LINES, MAX_LETTERS, MAX_DEPTH = 150, 12_000, 30
SIGNS = {"<=": "≤", "=<": "≤", "⩽": "≤", ">=": "≥", "⩾": "≥", "!=": "≠", "<>": "≠", "==": "=", "∈": "="}
SIGNS |= {" is not ": " ≠ ", " nu este ": " ≠ ", " is ": " = ", " este ": " = "}
INDENT = re.compile(r"(?:[\s|│├└─]|--+(?=\s)|[-*•](?=\s))*")
ARROW = re.compile(r"\s*(?:->|=>|→|:(?!\d\d\b)|(?<=\D):|\s(?:then|atunci)\b:?)\s*", re.IGNORECASE)
COMPARISON = re.compile(r"\s*([<≤>≥=≠])\s*")
# What tools print beside a node: its counts.
COUNTS = re.compile(r"\s+\([0-9][^()]*\)$|^weights: \[[^\]]*\]\s*")
# Weka prints its tree between a title and the tree's size, among much else.
WEKA = re.compile(r"\A.*^J48 (?:un)?pruned tree|^Number of Leaves\s*:.*|^Size of the tree\s*:.*", re.M | re.S)
UNIT = re.compile(rf"{SIGN}(?=[-−]?\d)|(?<=\d) ?(?:{SIGN}|{WORD})$")
# A decimal comma, or money, which has no three decimals.
AFTER_THOUSANDS = re.compile(rf",\d| ?{CURRENCY}")
IF = re.compile(r"^(?:else if|elif|if|dacă)\s+", re.IGNORECASE)
# What parts two values, unless it stands inside double quotes.
EITHER = re.compile(r'(?:\s(?:or|sau)\s|,\s|;)(?![^"]*"(?:[^"]*"[^"]*")*[^"]*$)')
OR_MISSING = re.compile(r"\s(?:or missing|or \?|sau lipsă)$")
ELSE, YES, NO = {"else", "otherwise", "altfel"}, {"yes", "true", "da"}, {"no", "false", "nu"}
LEAF_WORDS = {"class", "value", "predict", "return", "clasa"}


@dataclass
class _Line:
    number: int
    indent: int
    # What stands before its arrow, and after.
    condition: str
    answer: str
    below: list["_Line"] = field(default_factory=list)

    def error(self, key: str, **values: object) -> DtvizError:
        return DtvizError(f"typed_tree.{key}", line=self.number, **values)


def ungrouped(text: str, mark: str) -> str:
    """With `30,000` as `30000`, so that the drawing shows what was read. Programs print no such marks.

    People also write decimals with a point, but end none with 0. So one `2.500` makes `2.755` thousands too,
    as does one `3.612,5` or `4.325 lei`.
    """
    if re.search("[|├]", text):
        return text
    sure = (
        one[0].endswith("0") or one[0].count(mark) > 1 or AFTER_THOUSANDS.match(text, one.end())
        for one in _grouped(mark).finditer(text)
    )
    if mark == "." and not any(sure):
        return _grouped(mark).sub(lambda number: number[0].replace(mark, ",").replace(" ", ""), text)
    return _as_thousands(text, mark)


def as_near(text: str, mark: str, thresholds: Sequence[float]) -> str:
    """A row's number with no thousands marks. `2.750` is 2750 or 2,750, whichever is nearer in size to a threshold."""
    whole = _as_thousands(text, mark)

    def away(reading: str) -> float:
        size = abs(read_number(reading) or math.inf)
        return min((abs(math.log(size / abs(one))) for one in thresholds if one), default=math.inf)

    return min(whole, text.replace(mark, "," if mark == "." else "."), key=away) if whole != text else text


def _as_thousands(text: str, mark: str) -> str:
    return _grouped(mark).sub(lambda number: re.sub(r"\D", "", number[0]), text)


def _grouped(mark: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.,])[1-9]\d{{0,2}}(?:[{mark} ]\d{{3}})+(?!\d|{re.escape(mark)}\d)")


def read_amount(text: str) -> float | None:
    """A number, or a date as one that keeps its order and its digits: `2024-11-18 14:30` is 20241118.143."""
    if date := re.fullmatch(r"(\d{4}-\d\d-\d\d)? ?(\d\d:\d\d(?::\d\d)?)?", text):
        text = ".".join(re.sub(r"\D", "", part) for part in date.groups(""))
    return read_number(text)


def read_tree(text: str) -> RuleTree:
    # A name that is pasted from an old Romanian file has ţ, where the keyboard types ț.
    top = _outline(text.translate(SAME_LETTERS) if re.search("[șț]", text) else text)
    if not top.below:
        raise DtvizError("typed_tree.empty")
    tree = RuleTree(_node(top.below))
    if not tree.root.branches:
        raise top.below[0].error("no_condition", text=shorten(tree.root.text))
    spelt: dict[str, str] = {}
    for node in (node for node in tree.root.walk() if node.branches):
        if (first := spelt.setdefault(unaccented(node.text), node.text)) != node.text:
            names = {"first": shorten(first), "second": shorten(node.text)}
            raise DtvizError("typed_tree.two_spellings", line=node.line, **names)
    tree = RuleTree(_with_numbers(tree.root, tree.numeric))
    for name in tree.numeric:
        unit_of(tree, name)
    for node in (node for node in tree.root.walk() if node.branches):
        for value in (tree.cases(node.text)[at] for at in tree.reach[node][node.text]):
            if len(both := [one for one in node.branches if one.test and one.test.passes(value)]) > 1:
                texts = [shorten(f"{node.text} {one.text}") for one in both]
                key = (
                    "typed_tree.overlap_comma"
                    if ", " in both[0].text + both[1].text
                    else "typed_tree.overlap"
                )
                raise DtvizError(key, line=node.line, first=texts[0], second=texts[1])
    return tree


def unit_of(tree: RuleTree, feature: str) -> str:
    """The unit that a feature's thresholds are written in, or "". Two are refused, since none is converted."""
    branches = (branch for node in tree.root.walk() if node.text == feature for branch in node.branches)
    ends = (end for branch in branches for end in OR_MISSING.sub("", branch.text).split(", "))
    units = sorted({found[0].strip() for end in ends if (found := UNIT.search(end))})
    if units[1:]:
        raise DtvizError("typed_tree.two_units", feature=shorten(feature), units=units[:2])
    return "".join(units)


def read_cell(text: str, unit: str, thresholds: Sequence[float]) -> float | None:
    """A row's number, in the unit of these thresholds. Among thresholds such as 97.5K, 85000 is 85."""
    value = read_amount(text.replace(unit, "").strip())
    if value is None or unit in text:
        return value
    full = written_in_full(np.array([value]), np.array([True]), np.array(thresholds), unit)[0]
    return value / THOUSANDS[unit] if full else value


def _outline(text: str) -> _Line:
    text = WEKA.sub(lambda outside: "\n" * outside[0].count("\n"), text)
    lines = [
        (number, line)
        for number, line in enumerate(text.expandtabs(4).splitlines(), 1)
        if line.strip().strip("-")
    ]
    if len(lines) > MAX_LINES or len(text) > MAX_LETTERS:
        raise DtvizError("typed_tree.too_long", most=MAX_LINES)
    # dtviz prints a title and the root before its branches.
    drawn = next((at for at, (_, line) in enumerate(lines) if line.startswith("├─")), 0)
    open_lines = [_Line(0, -1, "", "")]
    for number, typed in lines[drawn:]:
        rest = INDENT.sub("", typed, 1)
        condition, *answer = ARROW.split(COUNTS.sub("", rest.rstrip()), 1)
        line = _Line(number, len(typed) - len(rest), IF.sub("", condition), "".join(answer))
        while open_lines[-1].indent >= line.indent:
            open_lines.pop()
        if len(open_lines) > MAX_DEPTH:
            raise line.error("too_deep", most=MAX_DEPTH)
        open_lines[-1].below.append(line)
        open_lines.append(line)
    return open_lines[0]


def _node(lines: list[_Line]) -> RuleNode:
    first, words = lines[0], [line.condition.lower() for line in lines]
    if len(lines) == 1 and not first.below and (words[0] in LEAF_WORDS or not first.answer):
        if first.answer or not _parts(first.condition)[1:]:
            return _leaf(first.answer or re.sub("^(?:return|predict) ", "", first.condition), first)
        raise first.error("no_answer")
    if len(lines) == 1 and first.below and not first.answer:
        return _question(first)
    feature, branches = "", list[Branch]()
    for line, word in zip(lines, words, strict=True):
        if word in ELSE and line is lines[-1] and branches:
            test = branches[0].test if len(branches) == 1 else None
            branches.append(Branch(_opposite(branches[0].text, test) or line.condition, None, _child(line)))
            continue
        name, text, test = _condition(line, line.condition)
        if feature and name != feature:
            raise line.error("two_features", first=shorten(feature), second=shorten(name))
        feature = feature or name
        branches.append(Branch(text, test, _child(line)))
    if len(branches) < 2:
        raise first.error("one_branch")
    return RuleNode(feature, tuple(branches), first.number)


def _question(line: _Line) -> RuleNode:
    """`x < 3?` over yes and no, or a feature's name over its values."""
    asked, words = line.condition.rstrip("? "), [one.condition.lower() for one in line.below]
    if not _parts(asked)[1:]:
        bare = [one.condition.lower() not in ELSE and not _parts(one.condition)[1:] for one in line.below]
        if len(bare) < 2 or not all(
            own or word in ELSE or not _parts(word)[0] for own, word in zip(bare, words, strict=True)
        ):
            raise line.error("no_condition", text=shorten(asked))
        return _node(
            [
                one
                if word in ELSE
                else replace(one, condition=f"{asked} {'= ' if own else ''}{one.condition}")
                for one, own, word in zip(line.below, bare, words, strict=True)
            ]
        )
    if len(words) != 2 or not ({*words} & YES and {*words} & NO):
        raise line.error("one_branch")
    yes, no = line.below if words[0] in YES else line.below[::-1]
    feature, text, test = _condition(line, asked)
    other = Branch(_opposite(text, test) or no.condition, None, _child(no))
    return RuleNode(feature, (Branch(text, test, _child(yes)), other), line.number)


def _child(line: _Line) -> RuleNode:
    if bool(line.answer) == bool(line.below):
        raise line.error("answer_and_branches" if line.answer else "no_answer")
    return _node(line.below) if line.below else _leaf(line.answer, line)


def _leaf(answer: str, line: _Line) -> RuleNode:
    # scikit-learn prints a number in square brackets.
    return RuleNode(re.sub(r"^\[(.+)\]$", r"\1", answer), line=line.number)


def _parts(condition: str) -> list[str]:
    """Texts and signs by turns: `x`, `≤`, `3`."""
    for spelling, sign in SIGNS.items():
        if not (spelling.startswith(" ") and COMPARISON.search(condition)):
            condition = condition.replace(spelling, sign, 1 if spelling.startswith(" ") else -1)
    return COMPARISON.split(condition.strip())


def _condition(line: _Line, condition: str) -> tuple[str, str, Test]:
    """The feature, the words on the branch, and its test."""
    match _parts(condition):
        case [name, "=" | "≠" as sign, values] if name and values:
            among = tuple(one.strip("\"' ") for one in EITHER.split(re.sub("[„“”]", '"', values).strip("{}")))
            return name, values if sign == "=" else _none_of(values), Test(among=among, negated=sign == "≠")
        case [name, "<" | "≤" as sign, end] if name:
            return name, f"{sign} {end}", Test(high=_threshold(line, end), closed=(False, sign == "≤"))
        case [name, ">" | "≥" as sign, end] if name:
            return name, f"{sign} {end}", Test(low=_threshold(line, end), closed=(sign == "≥", False))
        case [low, "<" | "≤" as first, name, "<" | "≤" as second, high] if name:
            ends, closed = (_threshold(line, low), _threshold(line, high)), (first == "≤", second == "≤")
            return name, f"{'≥' if closed[0] else '>'} {low}, {second} {high}", Test(*ends, closed)
    raise line.error("no_condition", text=shorten(condition))


def _none_of(values: str) -> str:
    """`≠ {a, b}`, since `≠ a or b` can be read in two ways."""
    listed = EITHER.split(values.strip("{}"))
    return f"≠ {{{', '.join(listed)}}}" if listed[1:] else f"≠ {values}"


def _threshold(line: _Line, text: str) -> float:
    if text == "inf":
        raise line.error("blanks_apart")
    if (value := read_amount(UNIT.sub("", OR_MISSING.sub("", text)))) is None:
        raise line.error("not_a_number", text=shorten(text))
    return value


def _opposite(text: str, test: Test | None) -> str:
    """The words for all that a branch leaves, if a sign can say it."""
    if test is None or (not test.among and len(test.named) > 1):
        return ""
    if test.among:
        return text.removeprefix("≠ ") if test.negated else _none_of(text)
    return {"<": "≥", "≤": ">", ">": "≤", "≥": "<"}[text[0]] + text[1:]


def _with_numbers(node: RuleNode, numeric: set[str]) -> RuleNode:
    """Where a feature has thresholds, what it is said to equal is a number too."""
    branches = []
    for branch in node.branches:
        test, line = branch.test, _Line(node.line, 0, "", "")
        if test and node.text in numeric:
            values: list[Value] = [_threshold(line, str(value)) for value in test.among]
            test = replace(test, among=tuple(values))
        branches.append(Branch(branch.text, test, _with_numbers(branch.child, numeric)))
    return replace(node, branches=tuple(branches))
