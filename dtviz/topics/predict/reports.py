"""A finished tree as tables: its confusion matrix, its importances and its rules."""

import math
from collections.abc import Container

import numpy as np
from markupsafe import Markup

from dtviz.engine import Dataset, Tree
from dtviz.evaluation.importances import Importance, importances
from dtviz.evaluation.metrics import Predictor, baseline_loss, confusion, loss, r_squared, whole_table
from dtviz.evaluation.rules import rules
from dtviz.story import Wording, class_counts, class_name, joined, meter, rule_text, table, tag
from dtviz.story.scores import error_text, r_squared_text, score_name, score_text
from dtviz.text import grouped, short

MAX_TERMS = 8
MAX_RULES = 300


def score_facts(tree: Predictor, rows: Dataset, wording: Wording) -> Markup:
    """The tree's score beside that of always giving the same answer."""
    translate = wording.translate
    baseline = "report.majority" if rows.classes else "report.mean"

    def fact(label: str, lost: float) -> Markup:
        explained = (
            error_text(lost, translate)
            if rows.classes
            else r_squared_text(float(r_squared(rows, lost)), translate)
        )
        value = tag("strong", grouped(score_text(rows, lost, translate)))
        return tag("p", value, tag("span", " · ".join(filter(None, [label, explained]))))

    key = "report.tree" if isinstance(tree, Tree) else "report.trees"
    own = fact(translate(key, name=score_name(rows, translate)), lost := loss(tree, rows))
    usual = wording.answer(whole_table(tree))
    said = translate(baseline, answer=usual if rows.classes else grouped(usual))
    constant = fact(said, baseline_loss(tree, rows))
    facts = tag("div", own, constant, classes="score-facts")
    if rows.classes or not isinstance(tree, Tree):
        return facts
    typical = wording.in_target_unit(grouped(translate.number(math.sqrt(lost), 4)))
    return facts + tag("p", translate("report.root_error", error=typical), classes="said quiet")


def confusion_table(tree: Predictor, rows: Dataset, wording: Wording) -> Markup:
    # New rows may have classes that the tree never saw.
    counts, wording = confusion(tree, rows), Wording(rows, wording.translate, wording.width)
    present = np.flatnonzero(counts.sum(axis=0) + counts.sum(axis=1)).tolist()

    def cell(actual: int, predicted: int) -> Markup:
        count = counts.item(actual, predicted)
        kind = "none" if not count else "right" if actual == predicted else "wrong"
        return tag("span", wording.translate.count(count), classes=f"count {kind}")

    header = [wording.translate("report.corner"), *(class_name(wording, at) for at in present)]
    return table(
        header, ([class_name(wording, a), *(cell(a, p) for p in present)] for a in present), "confusion"
    )


def importance_table(tree: Tree, wording: Wording) -> Markup:
    translate, found = wording.translate, importances(tree)
    whole = translate.rounded(sum(importance.total for importance in found), 4)
    all_rows = translate.weight(tree.data.weight)

    def row(importance: Importance) -> list[str]:
        terms = [
            f"{translate.weight(node.weight)}/{all_rows} × {translate.rounded(node.split.gain, 4)}"
            for node in importance.splits[:MAX_TERMS]
            if node.split
        ]
        if (more := len(importance.splits) - MAX_TERMS) > 0:
            terms.append(translate("units.more", count=more))
        total = translate.rounded(importance.total, 4)
        share = tag("strong", translate.percent(round(importance.share, 12)))
        quotient = joined([f"{total} / {whole} ≈ " if importance.total else "", share])
        working = f"{' + '.join(terms)} ≈ {total}"
        return [wording.column(importance.feature), meter(importance.share), working, quotient]

    header = [translate(f"report.{name}") for name in ("feature", "importance", "gains", "share")]
    return table(header, map(row, found), "importances")


def rule_table(tree: Tree, wording: Wording, with_blanks: Container[int]) -> Markup:
    translate, rows = wording.translate, []
    for rule in rules(tree, with_blanks)[:MAX_RULES]:
        (conditions, answer), node = rule_text(rule, wording, with_blanks), rule.leaf
        between = tag("em", f" {translate('rules.and')} ")
        parts = [part for condition in conditions for part in (between, tag("span", condition))][1:]
        support = translate("units.rows", count=short(node.size))
        if node.split is not None:
            support = translate("rules.unseen")
        elif tree.data.classes is not None:
            key = "rules.support" if tree.data.in_rows else "rules.weighted"
            support = translate(key, right=short(max(class_counts(node))), count=short(node.weight))
        result = class_name(wording, int(node.prediction)) if tree.data.classes else answer
        rows.append([joined(parts or [translate("text.root")]), tag("strong", result), support])
    return table([translate("rules.if"), translate("rules.then"), translate("rules.rows")], rows, "rules")
