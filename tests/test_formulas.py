"""Every formula that a user is shown adds up, to the digits that it prints."""

import html
import re
from unittest.mock import patch
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from dtviz.cli import main
from dtviz.export import sheet_maths
from dtviz.export.sheet import Sheet
from dtviz.topics.practice.catalogue import KINDS
from tests.arithmetic import compare_sides, from_latex, from_mathml
from tests.frames import csv_of
from tests.pages import open_link

TERM = r"(?:log₂ |[−(])*\d+(?:[.,]\d+)?(?:e−?\d+)?[%)²]*"
SUM = rf"{TERM}(?: ?[-−+×·/^] ?{TERM})*"
# Numbers and signs on both sides of a relation, in a sentence or a cell.
IN_SENTENCE = re.compile(rf"(?<![\w.,)/])(?<![−+×·] ){SUM}(?: [=≈] {SUM})+(?![\w/]| [−+×·])")
MISSED = re.compile(r"(?<![^\W\d])\d[%)²]* ≈ −?\d")


def seeded(seed, rows, classes=0, blanks=False, weights=False):
    """A table whose target `y` depends on a number and a category. With no classes, `y` is a number."""
    random = np.random.default_rng(seed)
    a, b, kind = random.normal(5, 2, rows).round(1), random.integers(0, 9, rows), random.integers(0, 3, rows)
    y = a + 2 * kind + random.normal(0, 1.5, rows)
    frame = pd.DataFrame({"a": a, "b": b, "kind": np.array([*"uvw"])[kind]})
    if blanks:
        frame = frame.mask(random.random(frame.shape) < 0.12)
    if weights:
        frame["w"] = random.uniform(0.5, 3, rows).round(2)
    return frame.assign(y=pd.qcut(y, classes, labels=[*"pqr"[:classes]]) if classes else y.round(2))


# Each table, with the options that it needs.
TABLES = {
    "two": (seeded(1, 30, classes=2), {}),
    "three": (seeded(2, 36, classes=3), {}),
    "numbers": (seeded(3, 16), {}),
    "prices": (seeded(8, 16).assign(y=lambda frame: (frame.y * 100).round() * 150.5), {}),
    "blanks": (seeded(4, 40, classes=2, blanks=True), {}),
    "blank numbers": (seeded(5, 24, blanks=True), {}),
    "weights": (seeded(6, 24, classes=2, weights=True), {"weights": "w"}),
    "weighted numbers": (seeded(7, 14, weights=True), {"weights": "w"}),
}


def in_text(text):
    assert not MISSED.search(IN_SENTENCE.sub("", text)), f"cannot work out {text!r}"
    return IN_SENTENCE.findall(text)


def in_html(markup):
    for equation in re.findall(r'<div (?:class="dtviz-equation"|style="margin[^>]*)>(.*?)</div>', markup):
        yield "".join(map(from_mathml, re.findall("<math.*?</math>", equation)))
    for text in re.split("<[^>]*>", re.sub("(?s)<(math|style).*?</\\1>", "", markup)):
        yield from in_text(html.unescape(text))


def in_board(part, shapes):
    """A line of working is `[label, [shape, number, ...], ...]`. Any other text may hold a formula too."""
    match part:
        case str():
            yield from in_text(part)
        case [str(), [int(), *_], *_] if all(map(is_piece, part[1:])):
            # A line with `{slots}` is a blank form, which the player fills in for a dragged threshold.
            if "{" not in repr(part[1:]):
                yield "".join(filled(shapes[shape], numbers) for shape, *numbers in part[1:])
        case list() | tuple() | dict():
            for child in part.values() if isinstance(part, dict) else part:
                yield from in_board(child, shapes)


def is_piece(piece):
    return isinstance(piece, list | tuple) and all(isinstance(number, str) for number in piece[1:])


def filled(shape, numbers):
    return shape.replace("0", "{}").format(*numbers)


def on_page(link, table, _folder):
    frame, options = TABLES.get(table, (None, {}))
    given = {"table": csv_of(frame), "target": "y"} if table else {}
    page = open_link(link, study=1, **given, **options)
    if page.board:
        shapes = [*map(from_mathml, page.board["shapes"])]
        yield from in_board({key: part for key, part in page.board.items() if key != "shapes"}, shapes)
    if page.card:
        yield from in_html(page.card["solution"])
        yield from in_board([question["key"] for question in page.card["questions"]], [])
    for cells in page.tables:
        yield from in_board(cells, [])
    if "view=impurity" in link:
        yield from (unflattened(line) for line in page.lines if re.search(r"\d [=≈] [\d.]+$", line))
    elif "view=bayes" in link:
        yield from products(page.tables[-1])
    elif "view=id" in link:
        yield from in_board(page.lines, [])
        yield from (f"{gain}/{divisor} ≈ {ratio}" for *_, gain, divisor, ratio in page.tables[0][1:])


def unflattened(line):
    """A page's lines give MathML as its words alone: `( 5 14 ) 2` is (5/14)²."""
    return re.sub(r"(\d) (\d)", r"\1/\2", line.replace("log 2", "log₂").replace(") 2", ")²"))


def products(table):
    """Naive Bayes multiplies each class's column, and then divides by the sum of the products."""
    columns = [*zip(*table[1:], strict=True)][1:]
    for *factors, product, share in columns:
        yield f"{' × '.join(factors)} ≈ {product}"
        yield f"{product} / ({' + '.join(column[-2] for column in columns)}) ≈ {share}"


def run(command, table, folder, output):
    name, *flags = command.split()
    if table:
        frame, options = TABLES[table]
        (folder / "table.csv").write_bytes(csv_of(frame))
        flags += [str(folder / "table.csv"), "--target=y", *(f"--{key}={v}" for key, v in options.items())]
    assert main([name, *flags, "-o", str(folder / output)]) == 0
    return folder / output


def in_latex(flags, table, folder):
    text = run(f"export {flags}", table, folder, "working.tex").read_text("utf-8")
    return map(from_latex, re.findall(r"\$\\displaystyle (.*)\$", text))


def on_slides(flags, table, folder):
    """A PDF keeps a formula as loose glyphs, so these are read as they are given to be laid out."""
    with (
        patch("dtviz.export.slide_pages.formula", side_effect=sheet_maths.formula) as formulas,
        patch("dtviz.export.slide_panels.formula", formulas),
        patch.object(Sheet, "text", autospec=True, side_effect=Sheet.text) as texts,
    ):
        run(f"export {flags}", table, folder, "slides.pdf")
    assert formulas.called
    yield from ("".join(map(from_mathml, call.args[0])) for call in formulas.call_args_list)
    for call in texts.call_args_list:
        yield from in_text(call.args[3])


def in_key(flags, table, folder):
    return in_html(run(f"worksheet {flags}", table, folder, "a.html").with_stem("a-key").read_text("utf-8"))


def in_moodle(flags, table, folder):
    bank = ElementTree.parse(run(f"worksheet {flags}", table, folder, "bank.xml"))
    parts = re.split(r"\\\((.*?)\\\)", "".join(text.text for text in bank.findall("*/generalfeedback/text")))
    yield from in_html("<br>".join(parts[::2]))
    yield from (from_latex(html.unescape(formula)) for formula in parts[1::2])


EVERY_KIND = f"--kinds={','.join(KINDS)}"
# What reads a source, its link or flags, and the tables that it is tried on. None is the source's own.
SOURCES = [
    (on_page, "/?pace=usual", [*TABLES]),
    (on_page, "/?pace=detailed&criterion=entropy&lang=ro", ["three", "weights"]),
    (on_page, "/?pace=detailed&min_impurity_decrease=0.3", ["numbers"]),
    (in_key, "--kinds=regression,threshold --variants=6", ["prices"]),
    (on_page, "/?criterion=gain_ratio", ["blanks"]),
    (on_page, "/?criterion=misclassification", ["three"]),
    (on_page, "/?algorithm=id3", ["three"]),
    (on_page, "/?algorithm=cart", ["two"]),
    (on_page, "/?algorithm=c4.5&pace=detailed", ["blanks", "weights"]),
    (on_page, "/?algorithm=rpart", ["blanks", "blank numbers"]),
    (on_page, "/prune?method=alpha", ["three", "numbers", "weights"]),
    (on_page, "/prune?algorithm=c4.5", ["three", "blanks"]),
    (on_page, "/prune?algorithm=rpart", ["three", "blank numbers"]),
    (on_page, "/prune?method=reduced_error&test_share=0.3", ["three"]),
    (on_page, "/prune?method=early", ["three"]),
    (on_page, "/predict?data=penguins&algorithm=c4.5&which=training&row=4", [None]),
    (on_page, "/predict?show=importances", ["three", "numbers", "weights"]),
    (on_page, "/build", ["three", "numbers"]),
    (on_page, "/compare?view=impurity", ["two", "three"]),
    (on_page, "/compare?view=id", ["two"]),
    (on_page, "/compare?view=trees", ["two"]),
    (on_page, "/compare?view=bayes", ["two", "three"]),
    (on_page, "/ensembles?ensemble=bagging&trees=3", ["two", "numbers"]),
    (on_page, "/ensembles?ensemble=forest&trees=3", ["three", "numbers"]),
    (on_page, "/ensembles?ensemble=forest&trees=3&member=2", ["blanks"]),
    (on_page, "/ensembles?ensemble=adaboost&rounds=4", ["two", "three", "weights"]),
    (on_page, "/ensembles?ensemble=gradient&rounds=3", ["two", "numbers", "weights", "weighted numbers"]),
    (on_page, "/learn", [None]),
    *((on_page, f"/practice?number={number}", [None]) for number in range(1, 7)),
    (in_key, f"{EVERY_KIND} --level=3", [None]),
    (in_key, "--kinds=feature,threshold,tree", ["numbers"]),
    (in_key, "--kinds=gain,feature,threshold", ["blanks", "weights"]),
    (in_moodle, f"{EVERY_KIND} --lang=ro", [None]),
    (in_latex, "--max-depth=2", ["three", "weighted numbers"]),
    (in_latex, "--max-depth=2 --algorithm=c4.5", ["blanks"]),
    (on_slides, "--frames=3-4 --pace=detailed", ["two"]),
    (on_slides, "--frames=3", ["numbers"]),
]
# These show only results. Every other source must give something to check.
WITHOUT_ARITHMETIC = ("/prune?method=early", "/compare?view=trees")


def with_symbols_filled(formulas):
    """AdaBoost's new weights are written with the α and the Z that were worked out just before."""
    values = {}
    for formula in formulas:
        if defined := re.match(r" *([αZ]) *=.*≈([\d.,]+)$", formula):
            values[defined[1]] = defined[2]
        elif "e^" in formula:
            formula = re.sub("[αZ]", lambda symbol: values.get(symbol[0], symbol[0]), formula)
        yield from formula.split("\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("read", "how", "table"),
    [(read, how, table) for read, how, tables in SOURCES for table in tables],
)
def test_each_side_of_every_formula_has_the_value_that_is_printed(read, how, table, tmp_path):
    compared = sum(map(compare_sides, dict.fromkeys(with_symbols_filled(read(how, table, tmp_path)))))
    print(f"{compared} sides compared")
    assert (compared == 0) == (how in WITHOUT_ARITHMETIC)
