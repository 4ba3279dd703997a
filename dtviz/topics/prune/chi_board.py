"""The storyboard of χ² pruning: a frame for each split that is tested."""

from typing import TypedDict

from dtviz import progress
from dtviz.engine import Tree
from dtviz.evaluation.chi_squared import ChiSquared, chi_squared_pruned, chi_squared_tests, critical_value
from dtviz.story import Caption, Line, Remark, Working, about, over, summed, tex
from dtviz.story.alphas import branch_name
from dtviz.story.board import BoardWriter, caption_fields
from dtviz.story.parts import Board, Formulas, Frame
from dtviz.text import Translator

LEVELS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5)
MAX_TERMS = 8
# Under this expected count, the χ² distribution is only a rough guide.
FEW_EXPECTED = 5


class Counts(TypedDict):
    header: list[str]
    rows: list[list[str]]


class ChiFrame(Frame):
    node: int | None
    cut: bool
    counts: Counts | None
    working: Formulas


class ChiBoard(Board):
    frames: list[ChiFrame]
    levels: list[tuple[float, str]]
    level: int


def chi_board(tree: Tree, level: float, translate: Translator) -> ChiBoard:
    writer, tests = BoardWriter(tree, translate), chi_squared_tests(tree, level)
    rule = (r"\chi^2 =", rf"\sum {over('(O - E)^2', 'E')}")
    share = over(r"n_b \cdot n_c", "n")
    general = writer.formulas.working(
        Working((Line("", rule), Line(translate("chi.expected"), ("E =", share))))
    )

    def plain(caption: Caption) -> ChiFrame:
        return {**caption_fields(caption), "node": None, "cut": False, "counts": None, "working": general}

    percent = f"{translate.number(100 * level)}%"
    remarks = () if tree.data.in_rows else (Remark(translate("chi.weights")),)
    frames = [
        plain(Caption(translate("chi.start"), translate("chi.start_detail", level=percent), "", remarks))
    ]
    frames += [_trial(writer, test, goes, level) for test, goes in progress.each(tests)]
    left = chi_squared_pruned(tree, level).leaves
    leaves, cut = translate("units.leaves", count=left), left < tree.leaves
    headline = translate("reduced.end" if cut else "chi.idle", leaves=leaves)
    had = [translate("chi.had", count=tree.leaves)] if cut else []
    detail = " ".join([*had, translate("chi.end_detail", level=percent)])
    remarks = (Remark(translate("chi.untested")),) if len(tests) < len(tree.splits) else ()
    frames.append(plain(Caption(headline, detail, leaves, remarks)))
    levels = sorted({*LEVELS, level})
    return {
        **writer.common("prune", "chi"),
        "frames": frames,
        "levels": [(one, f"{translate.number(100 * one)}%") for one in levels],
        "level": levels.index(level),
    }


def _trial(writer: BoardWriter, test: ChiSquared, goes: bool, level: float) -> ChiFrame:
    translate, node = writer.translate, writer.tree.node(test.node)
    question, verdict = branch_name(node, writer.wording), "cut" if goes else "keep"
    facts = {
        "statistic": translate.fixed(test.statistic),
        "count": test.degrees,
        "limit": translate.fixed(critical_value(level, test.degrees)),
        "level": f"{translate.number(100 * level)}%",
    }
    detail = translate(f"chi.{verdict}_detail", **facts) if test.degrees else translate("chi.one_class")
    remarks = (
        (Remark(translate("chi.few", least=FEW_EXPECTED)),) if test.expected.min() < FEW_EXPECTED else ()
    )
    caption = Caption(translate(f"reduced.{verdict}", question=question), detail, question, remarks)
    return {
        **caption_fields(caption),
        "node": node.id,
        "cut": goes,
        "counts": _counts(writer, test),
        "working": writer.formulas.working(_working(test, translate)),
    }


def _counts(writer: BoardWriter, test: ChiSquared) -> Counts:
    tree, wording, translate = writer.tree, writer.wording, writer.translate
    node, total = tree.node(test.node), translate("chi.total")
    assert node.split is not None
    assert tree.data.classes is not None
    answers, rows = wording.answers_at(tree, node, node.split), []
    for branch, observed, expected in zip(test.branches, test.observed, test.expected, strict=True):
        pairs = zip(observed.tolist(), expected.tolist(), strict=True)
        cells = (f"{translate.weight(o)} ({translate.rounded(e, 4)})" for o, e in pairs)
        rows.append([answers[branch], *cells, translate.weight(observed.sum())])
    rows.append([total, *map(translate.weight, (*test.observed.sum(axis=0), test.observed.sum()))])
    names = (wording.label(tree.data.classes[k]) for k in test.classes)
    return {"header": [wording.name(node.split.feature), *names, total], "rows": rows}


def _working(test: ChiSquared, translate: Translator) -> Working:
    expected = (tex(translate.rounded(e, 4)) for e in test.expected.ravel().tolist())
    pairs = zip(map(translate.weight, test.observed.ravel().tolist()), expected, strict=True)
    terms = [over(f"({o} - {e})^2", e) for o, e in pairs]
    if len(terms) > MAX_TERMS:
        terms[MAX_TERMS - 2 : -1] = [r"\cdots"]
    degrees = rf"({len(test.branches)} - 1) \cdot ({len(test.classes)} - 1)"
    lines = (
        Line("", (*summed(terms, r"\chi^2 = "), about(translate.fixed(test.statistic)))),
        Line(translate("chi.degrees"), (degrees, f"= {test.degrees}")),
        Line(translate("chi.chance"), ("p", about(translate.rounded(test.p, 3)))),
    )
    return Working(lines)
