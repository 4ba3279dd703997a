"""The working of every decision so far, as a LaTeX document."""

import re
from collections.abc import Container, Iterator, Sequence

from dtviz.engine import Node, Split, Tree, links
from dtviz.story import Line, Scale, Wording, measure_name, ranked_by, working_for
from dtviz.story.alphas import branch_name, link_working
from dtviz.text import Translator

PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}
\newcommand{\cyrillic}[1]{{\fontencoding{T2A}\fontfamily{cmr}\selectfont #1}}
\else\usepackage{fontspec}\newcommand{\cyrillic}[1]{#1}\fi
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1.5ex}
\setlength{\lineskip}{1ex}"""
CYRILLIC = re.compile("[Ѐ-џҐґ]+")
GREEK = re.compile("[ΆΈ-ΊΌΎ-ΡΣ-ώ]")
# What pdfLaTeX can set with no more packages: Latin letters, but for a few that its fonts lack, and usual signs.
LATIN = re.compile("(?![ĦħĸĿŀŉŦŧſ])[\x00-ſȘ-ț–—‘’“”„…€]")
# The usual fonts of LuaLaTeX and XeLaTeX have no Greek or Cyrillic.
WIDER_FONT = r"""\ifPDFTeX\else\IfFontExistsTF{CMU Serif}{\setmainfont{CMU Serif}}
{\IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{\setmainfont{Times New Roman}}}\fi"""
MAX_RIVALS = 12
AS_TEXT = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: rf"\symbol{{{ord(sign)}}}" for sign in "\\^~<>|"}
    | {"≤": r"$\le$", "≥": r"$\ge$", "−": "$-$", "-": "-{}"}
    | {"`": r"\textasciigrave{}", '"': r"\textquotedbl{}"}
    | dict.fromkeys(map(chr, range(32)), " ")
)


def working_latex(tree: Tree, translate: Translator, waiting: Container[int], tried: Sequence[Split]) -> str:
    """`tried` are the questions that the first waiting node has scored so far."""
    body = "\n\n".join(_paragraphs(tree, Wording(tree.data, translate, 80), waiting, tried))
    document = [r"\begin{document}\raggedright", CYRILLIC.sub(r"\\cyrillic{\g<0>}", body)]
    return "\n".join([PREAMBLE, *_letters(body), *document, "", r"\end{document}", ""])


def _letters(body: str) -> Iterator[str]:
    """What the preamble needs for these letters. pdfLaTeX prints one that it has no font for as its number."""
    others = sorted({letter for letter in set(body) if not LATIN.match(letter)})
    if others:
        yield WIDER_FONT
    if CYRILLIC.search(body):
        yield r"\ifPDFTeX\usepackage[T2A,T1]{fontenc}\fi"
    if GREEK.search(body):
        yield r"\ifPDFTeX\usepackage{textalpha}\fi"
    for letter in others:
        if not CYRILLIC.match(letter) and not GREEK.match(letter):
            yield rf"\ifPDFTeX\DeclareUnicodeCharacter{{{ord(letter):04X}}}{{[U+{ord(letter):04X}]}}\fi"


def _paragraphs(
    tree: Tree, wording: Wording, waiting: Container[int], tried: Sequence[Split]
) -> Iterator[str]:
    translate = wording.translate
    searched = next((step for step in tree.steps if step in waiting), None)
    for node in map(tree.node, tree.steps):
        writer = working_for(tree, node, wording)
        where = translate("text.root") if node.parent is None else wording.way_to(tree, node)
        if node.split:
            working = writer.gain(node.split)
            outcome = translate("split.headline", question=wording.question(node.split))
        elif node.id in waiting:
            working, outcome = writer.impurity(), translate("export.undecided")
        else:
            working, outcome = writer.leaf(), translate("leaf.headline", prediction=wording.prediction(node))
        yield _heading(f"{where}. {outcome}")
        yield from map(_line, (*working.details, *working.lines))
        if rivals := node.rivals if node.split else tried if node.id == searched else ():
            yield from _rivals(tree, node, rivals, wording)
    if not (tree.options.algorithm.pruning or any(node.id in waiting for node in tree.nodes)):
        for link in links(tree)[:1]:
            working = link_working(tree, link, translate)
            yield _heading(translate("export.weakest", question=branch_name(tree.node(link.node), wording)))
            yield from map(_line, (*working.details, *working.lines))


def _rivals(tree: Tree, node: Node, every: Sequence[Split], wording: Wording) -> Iterator[str]:
    """The working of each feature that lost, then all of them side by side."""
    translate, rivals = wording.translate, every[:MAX_RIVALS]
    scale = Scale.of(tree, node, translate)
    for rival in rivals:
        if not (node.split and node.takes(rival)):
            working = working_for(tree, node, wording).gain(rival)
            title = translate("export.rival", question=wording.question(rival))
            yield rf"\subsubsection*{{{title.translate(AS_TEXT)}}}"
            yield from map(_line, (*working.details[1:], *working.lines))
    after = translate("player.axis_after", measure=measure_name(tree, translate))
    header = ["", after, ranked_by(tree, translate)]
    rows = [[wording.question(s), scale.total(node.impurity - s.gain), scale.total(s.score)] for s in rivals]
    cells = ([f"{{{cell.translate(AS_TEXT)}}}" for cell in row] for row in (header, *rows))
    first, *rest = (" & ".join(row) + r" \\" for row in cells)
    yield "\n".join([r"\begin{tabular}{p{0.45\linewidth}rr}", first, r"\hline", *rest, r"\end{tabular}"])
    if len(every) > MAX_RIVALS:
        yield translate("ranking.rest", count=len(every) - MAX_RIVALS).translate(AS_TEXT)


def _heading(text: str) -> str:
    return rf"\subsection*{{{text.translate(AS_TEXT)}}}"


def _line(line: Line) -> str:
    label = rf"{line.label.translate(AS_TEXT)}:\quad " if line.label else ""
    return rf"{label}$\displaystyle {line.latex}$"
