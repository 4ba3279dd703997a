"""Predict's views for a notebook, where there is no server to ask for them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, TypedDict

import numpy as np
from markupsafe import Markup

from dtviz.engine import Dataset, Options, Tree, criteria_for, grow
from dtviz.evaluation.importances import feature_shares
from dtviz.evaluation.metrics import Predictor, worst_rows
from dtviz.evaluation.rules import rules
from dtviz.paths import PACKAGE
from dtviz.story import Caption, Remark, Wording, blanks_note, joined, meter, table, tag
from dtviz.story.board import BoardWriter, caption_fields
from dtviz.story.following import Row, table_row
from dtviz.story.parts import Board, Frame, Parcel
from dtviz.text import Translator
from dtviz.topics.predict.board import predict_board
from dtviz.topics.predict.plots import predicted_against_actual
from dtviz.topics.predict.reports import MAX_RULES, confusion_table, importance_table, rule_table, score_facts

MAX_FEATURES = 60


class Card(TypedDict):
    title: str
    # Every text in it is escaped.
    html: str
    plots: list[dict[str, Any]]


class ReportFrame(Frame):
    label: str
    cards: list[Card]


class ReportBoard(Board):
    frames: list[ReportFrame]
    styles: str


def row_parcel(tree: Tree, row: Row, translate: Translator, *, answered: bool = False) -> Parcel:
    """One row's way down. With `answered`, it opens on its last frame."""
    board = predict_board(tree, row, translate)
    start = {"step": str(len(board["frames"]))} if answered else {}
    return {"board": board, "start": start, "title": translate("pages.predict")}


def vote_parcel(
    data: Dataset, caption: Caption, cards: Sequence[tuple[str, Markup]], translate: Translator
) -> Parcel:
    """An ensemble's answer for one row, from titled tables."""
    parcel = report_parcel(data, [report_frame("", caption, cards)], translate)
    return {**parcel, "title": translate("pages.predict")}


def parcels(model: Predictor, test: Dataset | None, translate: Translator) -> Iterator[Parcel]:
    """A tree follows its worst row, or its first if it gets all right. Then come the reports."""
    frames = [_scores(model, test, translate), _importances(model, translate)]
    if isinstance(model, Tree):
        rows = test or model.data
        at = int(next(iter(worst_rows(model, rows)), 0))
        yield row_parcel(model, table_row(rows, at, Wording(rows, translate)), translate)
        frames.append(_rules(model, test, translate))
    yield report_parcel(model.data, frames, translate)


def report_parcel(data: Dataset, frames: list[ReportFrame], translate: Translator) -> Parcel:
    first = data.take(np.arange(1))
    writer = BoardWriter(grow(first, Options(criteria_for(data.task)[0], max_depth=0)), translate)
    styles = (PACKAGE / "story" / "tables.css").read_text("utf-8")
    board: ReportBoard = {**writer.common("predict", "report"), "frames": frames, "styles": styles}
    return {"board": board, "start": {}, "title": translate("option.show.scores")}


def report_frame(label: str, caption: Caption, cards: Sequence[tuple[str, Markup]]) -> ReportFrame:
    made = [Card(title=title, html=str(html), plots=[]) for title, html in cards]
    return {**caption_fields(caption), "label": label, "cards": made}


def _scores(model: Predictor, test: Dataset | None, translate: Translator) -> ReportFrame:
    parts = {"training": model.data} | ({"test": test} if test else {})
    wording, cards = Wording(model.data, translate, width=None), []
    for name, rows in parts.items():
        matrix = confusion_table(model, rows, Wording(rows, translate)) if rows.classes else ""
        title = translate(f"report.on_{name}", count=rows.size)
        cards.append((title, joined([score_facts(model, rows, wording), matrix])))
    lead = translate("report.test_lead" if test else "report.give_test")
    note = Remark(translate("report.confusion" if model.data.classes else "report.diagonal"))
    caption = Caption(translate("report.scores"), lead, "", (note,))
    frame = report_frame(translate("option.show.scores"), caption, cards)
    for card, rows in zip(frame["cards"], parts.values(), strict=True):
        card["plots"] = [] if rows.classes else [asdict(predicted_against_actual(model, rows, translate))]
    return frame


def _importances(model: Predictor, translate: Translator) -> ReportFrame:
    wording, shares = Wording(model.data, translate, width=None), feature_shares(model)
    if isinstance(model, Tree):
        lead = "importances_lead" if model.leaves > 1 else "no_splits"
        html = importance_table(model, wording) if model.leaves > 1 else Markup()
        note = "importances_note" if model.data.classes else "importances_error"
    else:
        lead, note = f"importances_of.{model.method.replace('bagging', 'forest')}", "importances_note"
        ranked = [at for at in np.argsort(-shares, kind="stable").tolist() if shares[at] > 0]
        lines = (
            [wording.column(at), meter(shares[at]), tag("strong", translate.percent(round(shares[at], 12)))]
            for at in ranked[:MAX_FEATURES]
        )
        html = table([translate(f"report.{name}") for name in ("feature", "importance", "share")], lines)
        if len(ranked) > MAX_FEATURES:
            html += tag("p", translate("ranking.rest", count=len(ranked) - MAX_FEATURES))
    remark, label = Remark(translate(f"report.{note}")), translate("option.show.importances")
    caption = Caption(translate("report.importances"), translate(f"report.{lead}"), "", (remark,))
    return report_frame(label, caption, [(label, html)])


def _rules(tree: Tree, test: Dataset | None, translate: Translator) -> ReportFrame:
    with_blanks = tree.data.with_blanks | (test.with_blanks if test else set())
    count, label = len(rules(tree, with_blanks)), translate("option.show.rules")
    notes = [blanks_note(tree, translate, with_blanks)] if tree.splits else []
    notes += [translate("rules.some", shown=MAX_RULES)] if count > MAX_RULES else []
    title = translate("rules.title", count=count)
    caption = Caption(title, translate("rules.lead"), "", tuple(map(Remark, notes)))
    html = rule_table(tree, Wording(tree.data, translate, width=None), with_blanks)
    return report_frame(label, caption, [(label, html)])
