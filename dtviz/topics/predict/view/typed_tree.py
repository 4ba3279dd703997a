"""A tree that is typed as rules, with no table: its drawing, its regions, and a row's way down it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from dtviz.evaluation.rule_tree import RuleNode, RuleTree, Value
from dtviz.export.regions import Regions
from dtviz.session.controls import as_label, typed
from dtviz.session.elements import Box, Content, Control, Html, Subject, columns, heading, paragraph, row
from dtviz.session.results import Results
from dtviz.session.settings import Setting, Values
from dtviz.session.sources import hashed
from dtviz.session.state import Event, State
from dtviz.story.markup import table, tag
from dtviz.story.rule_outline import rule_outline
from dtviz.text import DtvizError, Translator, languages, shorten, translator_for
from dtviz.topics.predict.parameters import Parameters
from dtviz.topics.predict.rule_reader import EITHER, as_near, read_cell, read_tree, ungrouped, unit_of

# The note of the language that a box was typed in, which the address forgets.
LANGUAGE = "typed_language."


def typed_tree(results: Results) -> Iterator[Content]:
    state, translate = results.state, results.translate
    example = translate("typed_tree.example")
    box = typed(state, "", "tree", "area", translate("typed_tree.label"), lambda text: text or example)
    entry = [
        _noting_language(box, Parameters.typed_in),
        paragraph(translate("typed_tree.how"), "quiet", about_controls=True),
    ]
    try:
        tree = read_tree(ungrouped(box.value, _thousands_mark(state, box, Parameters.typed_in)))
    except DtvizError as error:
        yield columns(entry, paragraph(translate.message(error.message), "warning"), widths=(1, 2.4))
        return
    yield Subject(implied=_languages(state, box, tree))
    yield columns(entry, _shown(state, tree), widths=(1, 2.4))


def _noting_language(box: Control, setting: Setting[str | None]) -> Control:
    """A text such as `2.500` keeps its meaning when the language changes."""
    keep = box.on_change

    def change(text: str) -> Event:
        two_ways = re.search(r"[.,]\d{3}", text or "")

        def noted(now: State) -> State:
            language = now.translate.language
            return now.having(setting, language).with_note(LANGUAGE + box.name, f"{language} {hashed(text)}")

        return lambda now: keep(text)(noted(now) if two_ways else now)

    return replace(box, on_change=change)


def _language(state: State, box: Control) -> str | None:
    """The one that the box's text was typed in, if that was in this browser and matters."""
    language, _, text = state.store.notes.get(LANGUAGE + box.name, "").partition(" ")
    return language if text == hashed(box.value or "") and language in languages() else None


def _thousands_mark(state: State, box: Control, setting: Setting[str | None]) -> str:
    return translator_for(state[setting] or _language(state, box) or state.translate.language).group


def _languages(state: State, box: Control, tree: RuleTree) -> Values:
    """For a link from a tab whose address does not name them."""
    of_row = (_language(state, _cell(state, tree, name)) for name in sorted(tree.numeric))
    found = {Parameters.typed_in: _language(state, box), Parameters.row_in: next(filter(None, of_row), None)}
    return Values({one: language for one, language in found.items() if language and not state[one]})


def _shown(state: State, tree: RuleTree) -> Iterator[Content]:
    translate, cells = state.translate, {name: _cell(state, tree, name) for name in tree.named}
    texts = {name: text for name, cell in cells.items() if (text := (cell.value or "").strip())}
    read: dict[str, Value] = {**texts}
    for name in tree.numeric & texts.keys():
        thresholds = [one for one in tree.named[name] if isinstance(one, float)]
        texts[name] = as_near(texts[name], _thousands_mark(state, cells[name], Parameters.row_in), thresholds)
        read[name] = read_cell(texts[name], unit_of(tree, name), thresholds)
    values: dict[str, Value] = {name: value for name, value in read.items() if value is not None}
    way = tree.way(values)
    yield heading(*_caption(tree, way, texts, values, translate))
    yield row(cells.values(), align="bottom")
    drawings = [rule_outline(tree, way if texts else ())]
    if len(tree.named) == 2:
        across, up = sorted(tree.named)
        drawings.append(Regions(tree, (across, up), row=values).svg(translate))
    yield Box(Html(tag("div", *drawings, classes="figures")), border=True)
    if lines := [leaf.line for leaf in tree.leaves if not all(tree.reach[leaf].values())]:
        yield paragraph(
            translate("typed_tree.unreached", count=len(lines), lines=translate.some(lines)), "warning"
        )
    rules = sorted(
        (node.text, _all_of(way, translate)) for node, way in tree.root.ways() if not node.branches
    )
    yield Html(table([translate("rules.if"), translate("rules.then")], (rule[::-1] for rule in rules)))


def _all_of(conditions: tuple[str, ...], translate: Translator) -> str:
    """`(x ≤ 5 or missing) and c = a`."""
    parts = (f"({one})" if len(conditions) > 1 and EITHER.search(one) else one for one in conditions)
    return f" {translate('rules.and')} ".join(parts)


def _cell(state: State, tree: RuleTree, name: str) -> Control:
    box = partial(
        typed,
        state,
        "",
        f"tree {name}",
        label=as_label(shorten(name, 18)),
        width=150,
        placeholder=state.translate("predict.blank"),
    )
    if name in tree.numeric:
        return _noting_language(box("text"), Parameters.row_in)
    cases = (state.translate("typed_tree.another") if one is None else str(one) for one in tree.cases(name))
    options = {case: case for case in cases}
    return box("menu", read=lambda text: text or None, options=options, open_ended=True, clearable=True)


def _caption(
    tree: RuleTree,
    way: list[RuleNode],
    texts: Mapping[str, str],
    values: Mapping[str, Value],
    translate: Translator,
) -> tuple[str, str]:
    if not texts:
        return translate("typed_tree.size", count=len(tree.leaves)), translate("typed_tree.invite")
    steps = [
        translate(
            "typed_tree.step", feature=shorten(node.text), value=shorten(texts[node.text]), answer=branch.text
        )
        for node in way[:-1]
        if (branch := node.branch_for(values[node.text]))
    ]
    end, name = way[-1], shorten(way[-1].text)
    if not end.branches:
        return translate("follow.answer", prediction=name), " ".join(steps)
    why = "no_branch" if end.text in values else "unreadable" if end.text in texts else "waiting"
    steps.append(translate(f"typed_tree.{why}", feature=name, value=shorten(texts.get(end.text, ""))))
    return translate("typed_tree.stops", feature=name), " ".join(steps)
