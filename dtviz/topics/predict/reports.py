"""A finished tree as tables: its confusion matrix, its importances and its rules."""

from collections.abc import Container

import numpy as np
from markupsafe import Markup

from dtviz.engine import Dataset, Tree
from dtviz.evaluation.importances import Importance, importances
from dtviz.evaluation.metrics import baseline_loss, confusion, loss, r_squared
from dtviz.evaluation.rules import rules
from dtviz.story.conditions import Wording
from dtviz.story.markup import class_name, joined, meter, table, tag
from dtviz.story.rules import rule_text
from dtviz.story.scores import r_squared_text, score_name, score_text
from dtviz.story.working import class_counts
from dtviz.text import short

MOST_TERMS = 8
MOST_RULES = 300


def score_facts(tree: Tree, rows: Dataset, wording: Wording) -> Markup:
    """The tree's score beside that of always giving the same answer."""
    say = wording.say
    baseline = "report.majority" if rows.classes else "report.mean"

    def fact(label: str, lost: float) -> Markup:
        explained = "" if rows.classes else r_squared_text(float(r_squared(rows, lost)), say)
        value = tag("strong", score_text(rows, lost, say))
        return tag("p", value, tag("span", " · ".join(filter(None, [label, explained]))))

    return tag(
        "div",
        fact(say("report.tree", name=score_name(rows, say)), loss(tree, rows)),
        fact(say(baseline, answer=wording.prediction(tree.nodes[0])), baseline_loss(tree, rows)),
        classes="score-facts",
    )


def confusion_table(tree: Tree, rows: Dataset, wording: Wording) -> Markup:
    # New rows may have classes that the tree never saw.
    counts, wording = confusion(tree, rows), Wording(rows, wording.say, wording.width)
    shown = np.flatnonzero(counts.sum(axis=0) + counts.sum(axis=1)).tolist()

    def cell(actual: int, predicted: int) -> Markup:
        count = counts.item(actual, predicted)
        kind = "none" if not count else "right" if actual == predicted else "wrong"
        return tag("span", wording.say.count(count), classes=f"count {kind}")

    header = [wording.say("report.corner"), *(class_name(wording, at) for at in shown)]
    return table(header, ([class_name(wording, a), *(cell(a, p) for p in shown)] for a in shown), "confusion")


def importance_table(tree: Tree, wording: Wording) -> Markup:
    say, found = wording.say, importances(tree)
    whole = say.number(sum(importance.total for importance in found), 4)

    def row(importance: Importance) -> list[str]:
        terms = [
            f"{say.weight(node.weight)}/{say.weight(tree.data.weight)} × {say.number(node.split.gain, 4)}"
            for node in importance.splits[:MOST_TERMS]
            if node.split
        ]
        if (more := len(importance.splits) - MOST_TERMS) > 0:
            terms.append(say("units.more", count=more))
        total, share = (
            say.number(importance.total, 4),
            tag("strong", say.percent(round(importance.share, 12))),
        )
        quotient = joined([f"{total} / {whole} ≈ " if importance.total else "", share])
        return [
            wording.name(importance.feature),
            meter(importance.share),
            f"{' + '.join(terms)} ≈ {total}",
            quotient,
        ]

    header = [say("report.feature"), say("report.importance"), say("report.gains"), say("report.share")]
    return table(header, map(row, found), "importances")


def rule_table(tree: Tree, wording: Wording, with_blanks: Container[int]) -> Markup:
    say, rows = wording.say, []
    for rule in rules(tree, with_blanks)[:MOST_RULES]:
        (conditions, answer), node = rule_text(rule, wording, with_blanks), rule.leaf
        between = tag("em", f" {say('rules.and')} ")
        parts = [part for condition in conditions for part in (between, tag("span", condition))][1:]
        support = say("units.rows", count=short(node.size))
        if node.split is not None:
            support = say("rules.unseen")
        elif tree.data.classes is not None:
            support = say(
                "rules.support" if tree.data.in_rows else "rules.weighted",
                right=short(max(class_counts(node))),
                count=short(node.weight),
            )
        shown = class_name(wording, int(node.prediction)) if tree.data.classes else answer
        rows.append([joined(parts or [say("text.root")]), tag("strong", shown), support])
    return table([say("rules.if"), say("rules.then"), say("rules.rows")], rows, "rules")
