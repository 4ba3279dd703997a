"""The bar above every page: the study's table, target and settings behind one button, the upload and the language."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from dtviz.engine import ALGORITHMS
from dtviz.engine.criteria import criteria_for
from dtviz.engine.options import DEFAULTS
from dtviz.session.controls import (
    choice,
    column_labels,
    control,
    file_button,
    labels,
    number_box,
)
from dtviz.session.elements import Box, Content, Control, Script, columns, paragraph, row
from dtviz.session.events import REFUSED, change, choose_features
from dtviz.session.panels.held_out import held_out_controls
from dtviz.session.panels.warnings import possible_targets
from dtviz.session.panels.weights import weight_controls
from dtviz.session.results import Results
from dtviz.session.settings import Setting, Values
from dtviz.session.sources import data_sets, is_own, title
from dtviz.session.state import Shared, State, event
from dtviz.session.store import AwaitedError
from dtviz.session.study import AUTOMATIC, GROWTH, NO_LIMIT, Study
from dtviz.session.uploads import open_table
from dtviz.text import DtvizError, distinct, languages
from dtviz.text.translator import DECIMALS, language_name

OFFERED_DEPTHS = range(1, 21)


class Aside:
    """No link holds this."""

    usual = Setting("columns", Values())


def bar(results: Results) -> Iterator[Content]:
    """The study's line lies over the button, and its full text fills the box `summary`, once the page is done."""
    state, translate = results.state, results.translate
    if is_own(state.study.data) and state.study.data not in state.store.files:
        raise AwaitedError
    summary = Box(key="summary")
    settings = Box(
        row(_table(results), align="bottom", gap="small"),
        summary,
        # The open panel covers the page's own notices.
        Box(paragraph(translate.message(one), "warning") for one in state.notices if one.key == REFUSED),
        _settings(results),
        key="settings",
        gap="small",
    )
    yield Box(Box(settings, kind="popover", label=translate("bar.settings")), key="study")
    yield file_button("upload", translate("chrome.upload"), open_table)


def preferences(state: State) -> Box:
    """The language, the notation and the theme, behind the language's code."""
    translate = state.translate
    names = {code: language_name(code) for code in languages()}
    language = control(state, Shared.lang, "buttons", translate.language, names)
    theme = Script("theme", "theme", "render", translate.section("chrome"))
    places = {0: translate("option.max_depth.automatic")} | {count: str(count) for count in DECIMALS}
    decimals = control(
        state,
        Shared.decimals,
        "buttons",
        translate.decimals or 0,
        places,
        on_change=lambda to: change(Shared.decimals, to or None),
    )
    return Box(
        language,
        choice(state, Shared.notation),
        decimals,
        theme,
        kind="popover",
        label=translate.language.upper(),
        key="preferences",
    )


def _table(results: Results) -> Iterator[Content]:
    state, study, translate = results.state, results.study, results.translate
    names = state.store.names(study.data)
    names |= {name: title(name, translate) for name in data_sets()}
    yield control(state, Study.data, "menu", options=distinct(names), width=290)
    with suppress(DtvizError):
        offered = column_labels(possible_targets(results))
        yield control(state, Study.target, "menu", results.target, offered, width=290)
    if study.built or study.finished:
        yield control(state, Study.use_built, "toggle")


def _settings(results: Results) -> Iterator[Content]:
    """As many as can be worked out. The features come early, since choosing others may be what mends the study."""
    state, translate = results.state, results.translate
    with suppress(DtvizError):
        asked, setting = results.asked_algorithm, GROWTH["algorithm"]
        names = {name or "": translate(f"{one.section}.name") for name, one in ALGORITHMS.items()}
        about = translate(f"{asked.section}.taught")
        if asked is not results.algorithm:
            about = translate("status.classes_only", algorithm=translate(f"{asked.section}.name"))
        buttons = control(
            state,
            setting,
            "buttons",
            asked.name or "",
            names,
            on_change=_choose_algorithm,
        )
        yield row(buttons, paragraph(about, "quiet"), align="bottom", gap="small")
        free = column_labels(name for name in results.table.frame.columns if name not in results.other_roles)
        yield control(
            state,
            Study.features,
            "tags",
            list(results.features),
            free,
            on_change=lambda chosen: choose_features(chosen or results.table.usable, free),
            placeholder=translate("bar.usable_features"),
        )
        sampling: list[Content] = [
            held_out_controls(results),
            number_box(state, Study.seed),
            None if results.study.leave_one_out else number_box(state, Study.folds),
            control(state, Study.leave_one_out, "toggle"),
        ]
        yield columns(
            _how(results), _limits(results), [sampling, weight_controls(results)], widths=(1.15, 1, 1)
        )
        if (teaches := f"datasets.{results.study.data}.teaches") in translate.catalogue:
            yield paragraph(translate(teaches), "quiet")


@event
def _choose_algorithm(state: State, name: str) -> State:
    """Back at the usual algorithm, the settings that the others had put aside come back."""
    setting, before = GROWTH["algorithm"], state.study
    changed = state.changed(setting, name or None)
    if before[setting] is None:
        dropped = before.only("growth", "alpha").excluding(changed.study.given)
        return changed.having(Aside.usual, dropped)
    return changed if name else replace(changed, study=changed.study | state[Aside.usual]).remembered()


@event
def _choose_task(state: State, task: str) -> State:
    """A task that the target cannot have is refused before it clears the built tree and the pruning."""
    changed = state.changed(Study.task, task)
    return changed if Results(changed).all_rows else state


def _how(results: Results) -> Iterator[Control]:
    state, options = results.state, results.asked_options.plain()
    yield choice(state, Study.task, results.all_rows.data.task, on_change=_choose_task)
    yield choice(
        state, Study.criterion, options["criterion"], [one.name for one in criteria_for(results.task)]
    )
    for name, setting in GROWTH.items():
        if setting.options and name != "algorithm":
            yield choice(state, setting, options[name])
    if results.pruning == "alpha":
        yield number_box(state, Study.alpha)
    if results.significance:
        yield number_box(state, Study.significance)
    for setting in map(GROWTH.__getitem__, results.algorithm.own_options):
        yield number_box(state, setting) if setting.bounds else control(state, setting, "toggle")


def _limits(results: Results) -> Iterator[Control]:
    state, options = results.state, results.asked_options.plain()
    depths = labels(results.translate, "max_depth", [AUTOMATIC, NO_LIMIT])
    depths |= {
        depth: str(depth) for depth in (*OFFERED_DEPTHS, results.study.max_depth) if depth not in depths
    }
    yield control(state, Study.max_depth, "menu", options=depths)
    for name, setting in GROWTH.items():
        if setting.bounds and ALGORITHMS[None].has_option(name):
            yield number_box(
                state, setting, options[name], placeholder=depths[NO_LIMIT], clearable=DEFAULTS[name] is None
            )
