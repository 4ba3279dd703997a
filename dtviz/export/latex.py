"""The working of every decision so far, as a LaTeX document."""

from collections.abc import Container, Iterator

from dtviz.engine import Tree, links
from dtviz.story.alphas import branch_name, link_working
from dtviz.story.conditions import Wording
from dtviz.story.formula import Line
from dtviz.story.working import working_for
from dtviz.text import Words

PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\fi
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1.5ex}
\setlength{\lineskip}{1ex}
\begin{document}
\raggedright"""
AS_TEXT = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: rf"\symbol{{{ord(sign)}}}" for sign in "\\^~<>|"}
    | {"≤": r"$\le$", "−": "$-$", "`": r"\textasciigrave{}", '"': r"\textquotedbl{}", "-": "-{}"}
    | dict.fromkeys(map(chr, range(32)), " ")
)


def working_latex(tree: Tree, say: Words, waiting: Container[int] = ()) -> str:
    return "\n\n".join(
        [PREAMBLE, *_paragraphs(tree, Wording(tree.data, say, 80), waiting), r"\end{document}", ""]
    )


def _paragraphs(tree: Tree, wording: Wording, waiting: Container[int]) -> Iterator[str]:
    say = wording.say
    for node in map(tree.node, tree.steps):
        writer = working_for(tree, node, wording)
        where = say("text.root") if node.parent is None else wording.way_to(tree, node)
        if node.split:
            working, outcome = (
                writer.gain(node.split),
                say("split.headline", question=wording.question(node.split)),
            )
        elif node.id in waiting:
            working, outcome = writer.impurity(), say("player.waiting")
        else:
            working, outcome = writer.leaf(), say("leaf.headline", prediction=wording.prediction(node))
        yield _heading(f"{where}. {outcome}")
        yield from map(_line, (*working.details, *working.lines))
    if not any(node.id in waiting for node in tree.nodes):
        for link in links(tree)[:1]:
            working = link_working(tree, link, say)
            yield _heading(say("export.weakest", question=branch_name(tree.node(link.node), wording)))
            yield from map(_line, (*working.details, *working.lines))


def _heading(text: str) -> str:
    return rf"\subsection*{{{text.translate(AS_TEXT)}}}"


def _line(line: Line) -> str:
    label = rf"{line.label.translate(AS_TEXT)}:\quad " if line.label else ""
    return rf"{label}$\displaystyle {line.latex}$"
