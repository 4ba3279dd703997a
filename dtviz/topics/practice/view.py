"""The Practice page."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dtviz.engine import ALGORITHMS, Options
from dtviz.registry import TOPICS
from dtviz.session.cache import TREES
from dtviz.session.controls import choice, control, labels, number_box
from dtviz.session.elements import (
    Box,
    Button,
    Content,
    Control,
    Download,
    Script,
    Subject,
    heading,
    paragraph,
    row,
)
from dtviz.session.events import change
from dtviz.session.heavy import heavy
from dtviz.session.links import url_of
from dtviz.session.panels.sharing import packed_table
from dtviz.session.panels.status import rules_line
from dtviz.session.results import Results
from dtviz.session.settings import Setting, Values
from dtviz.session.sources import Source, hashed
from dtviz.session.state import Shared, State, event
from dtviz.session.study import Study
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError
from dtviz.topics.practice.cards import card, digest, exercise_set, progress_rows
from dtviz.topics.practice.catalogue import KINDS, OF_OWN_TREE, Material, new_exercise
from dtviz.topics.practice.course import TABLES, course_exercise
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.moodle import question_bank
from dtviz.topics.practice.parameters import Parameters
from dtviz.topics.practice.variants import homework, numbered
from dtviz.topics.practice.worksheet import worksheet


class Aside:
    """No link holds this."""

    # The sheets' seed while an exercise is on screen, or the exercise's number while the sheets are.
    variant = Setting("view", Parameters.variant.default)


@event
def switch_tab(state: State, tab: str) -> State:
    """A link has one parameter for both, but "Another one" must not change the sheets that a key is made for."""
    if (tab == "sheets") != (state[Parameters.practice] == "sheets"):
        shown, aside = state[Parameters.variant], state[Aside.variant]
        state = state.having(Parameters.variant, aside).having(Aside.variant, shown)
    return state.changed(Parameters.practice, tab)


def uses_study(state: State) -> bool:
    return state[Parameters.practice] != "course" and state[Parameters.source] == "table"


def view(results: Results) -> Iterator[Content]:
    state, tab = results.state, results[Parameters.practice]
    source = choice(state, Parameters.source, show_label=False) if tab == "sheets" else None
    yield _subject(state)
    # A link that holds solutions back does not lead to the worksheets' keys either.
    held_back = state[Parameters.solution] != Parameters.solution.default and tab != "sheets"
    tabs = [one for one in Parameters.practice.options if not (held_back and one == "sheets")]
    yield row(choice(state, Parameters.practice, tab, tabs, show_label=False, on_change=switch_tab), source)
    yield {"course": _course, "new": _new, "sheets": _sheets}[tab](results)


def _subject(state: State) -> Subject:
    """Share can hold an exercise's solution back, but cannot give out one that is held back already."""
    sheets, solution = state[Parameters.practice] == "sheets", Parameters.solution
    kinds = state[Parameters.kinds] if sheets else [state[Parameters.exercise]]
    uses_built = state.study.use_built and not OF_OWN_TREE.isdisjoint(kinds)
    offered = (
        None if sheets or state[solution] != solution.default else (solution, ("tried", "solved", "never"))
    )
    aside = () if sheets else (Parameters.kinds, Parameters.variants)
    pending = "" if sheets else state.translate("practice.answers_stay")
    return Subject(
        empty=True, uses_built=uses_built, link_choice=offered, aside=aside, pending=pending, is_form=sheets
    )


def _course(results: Results) -> Iterator[Content]:
    translate, number = results.translate, int(results[Parameters.number])
    yield choice(results.state, Parameters.number, show_label=False)
    exercise = TREES.get(("course", number, translate.style), partial(course_exercise, number, translate))
    table = {"data": TABLES[number][0]} if number in TABLES else {}
    yield _card(results, translate("practice.course", number=number), exercise, ("course", 1, number), table)


def _material(results: Results) -> Material | None:
    if uses_study(results.state):
        return Material(results.asked_options, results.tree, results.holdout.test)
    return _made_up(results[Parameters.rules])


def _made_up(rules: str) -> Material | None:
    if rules == "mixed":
        return None
    return Material.of_rules(algorithm=rules) if rules in ALGORITHMS else Material.of_rules(criterion=rules)


def _nearest_rules(options: Options) -> str:
    measure = {"G": "gini", "H": "entropy"}.get(options.criterion.symbol)
    return next(
        (one for one in Parameters.rules.options[::-1] if one in (options.algorithm.name, measure)), "mixed"
    )


def _rules_choice(state: State) -> list[Control]:
    """The study's settings are not on a page with made-up tables."""
    return [] if uses_study(state) else [choice(state, Parameters.rules)]


def _new(results: Results) -> Iterator[Content]:
    state, translate, seed = results.state, results.translate, results[Parameters.variant]
    how = [choice(state, Parameters.level), choice(state, Parameters.source)]
    label = " · ".join(one.options[one.value] for one in how)
    yield row(
        choice(state, Parameters.exercise, kind="menu", show_label=False, width=270),
        Box(how, _rules_choice(state), kind="popover", label=label, key="how"),
        Button(translate("practice.another"), change(Parameters.variant, (seed + 1) % 2**32)),
    )
    yield _exercise(results)


def _exercise(results: Results) -> Iterator[Content]:
    state, translate = results.state, results.translate
    kind, level, seed = state[Parameters.exercise], int(state[Parameters.level]), state[Parameters.variant]
    material, own = _material(results), uses_study(state)
    study = hashed(repr((results.study.data, results.key))) if own else ""
    rules = _nearest_rules(results.asked_options) if own else state[Parameters.rules]

    def make() -> tuple[Exercise, bool]:
        try:
            return numbered(kind, level, seed, translate, material), True
        except DtvizError:
            return new_exercise(kind, level, seed, translate, _made_up(rules)), False

    exercise, suited = TREES.get(("exercise", kind, level, seed, translate.style, study, rules), make)
    if own and results.study.use_built and kind in OF_OWN_TREE and exercise.drawn:
        # The built tree does not suit, so Share leaves it out, and the exercise must be the one that comes without it.
        yield paragraph(translate("practice.built_unsuited"), "quiet")
        yield _exercise(Results(state.having(Study.use_built, False)))
        return
    subject = replace(_subject(state), line=rules_line(results) if own else "")
    yield subject
    if not suited:
        yield paragraph(translate("practice.unsuited"), "warning")
        yield replace(subject, study=Values({Parameters.source: "made_up", Parameters.rules: rules}))
    name = translate("practice.numbered", kind=translate(f"option.exercise.{kind}"), seed=seed)
    origin = study if own and suited else rules.removeprefix("mixed")
    if own and suited and exercise.drawn:
        # Its answers outlast any setting that leaves it as it is. Stored ones may be under the tree's name.
        names, *lines = exercise.drawn.lines()
        # The columns after the target are weights, which may be named in the visitor's language.
        lines.insert(0, names[: names.index(exercise.tree.data.target_name) + 1] if exercise.tree else names)
        rows = hashed(repr((lines, str(results.asked_options.criterion), digest(exercise))))
        origin = study if f"exercise.{kind}.{level}.{seed}.{study}" in state.store.notes else rows
    yield _card(results, name, exercise, (kind, level, seed, origin), _table_link(exercise))


def _sheets(results: Results) -> Iterator[Content]:
    state, translate = results.state, results.translate
    picked = state[Parameters.kinds]
    kinds = tuple(kind for kind in KINDS if kind in picked)
    numbers = (number_box(state, setting, width=150) for setting in (Parameters.variants, Parameters.variant))
    yield heading(translate("sheet.heading"), translate("sheet.lead"))
    yield Box(
        control(
            state,
            Parameters.kinds,
            "pills",
            list(picked),
            labels(translate, "exercise", KINDS),
            on_change=lambda chosen: change(Parameters.kinds, tuple(chosen)),
        ),
        row(choice(state, Parameters.level), _rules_choice(state), numbers, align="bottom", gap="small"),
        border=True,
        width=900,
        gap="small",
    )
    yield (
        Box(_downloads(results, kinds), width=900)
        if kinds
        else paragraph(translate("sheet.no_kinds"), "quiet")
    )


def _downloads(results: Results, kinds: tuple[str, ...]) -> Iterator[Content]:
    # A key is made days after its sheets, so what was tried on Prune in between must not change it.
    results = Results(
        replace(results.state, study=results.study.without("alpha").excluding([Study.test_share]))
    )
    translate, material = results.translate, _material(results)
    asked = kinds, int(results[Parameters.level]), results[Parameters.variants], results[Parameters.variant]
    table = results.title if uses_study(results.state) else ""
    key = ("homework", asked, translate.style, (results.key, table) if table else results[Parameters.rules])
    heavy()
    make = partial(homework, *asked, translate, material, table)
    made = TREES.get(key, make, lambda _: 50_000 * len(kinds) * asked[2], "sheet.making")
    name = f"worksheet-{made.seed}"
    yield row(
        Download(
            translate("sheet.download_sheets"), f"{name}.html", lambda: worksheet(made, translate)[0], True
        ),
        Download(translate("sheet.download_key"), f"{name}-key.html", lambda: worksheet(made, translate)[1]),
        Download(
            translate("sheet.download_bank"),
            f"moodle-{made.seed}.xml",
            partial(question_bank, made, translate),
        ),
        gap="small",
    )
    # These come after the buttons, which must not move between the press and the release of a click.
    yield (paragraph(translate.message(note), "warning") for note in made.notes)
    yield paragraph(translate("sheet.printing"), "quiet"), paragraph(translate("bank.importing"), "quiet")


def _table_link(exercise: Exercise) -> dict[str, str] | None:
    """The exercise's own table, inside a link. None if it is about the study's tree."""
    if exercise.frame is None or exercise.tree is None:
        return None
    data, cells = exercise.tree.data, as_typed(exercise.frame)
    numeric = {feature.name for feature in data.features if feature.categories is None}
    numeric |= {data.weights_name or "", *([] if data.classes else [data.target_name])}
    kinds = {column: "number" if column in numeric else "category" for column in cells.columns}
    reading = {"encoding": "utf-8", "separator": ",", "decimal": ".", "header": 1, "merge_case": False}
    plain = Source.uploaded("", cells.to_csv(index=False).encode())
    table = plain.overruled(kinds=kinds, target=data.target_name, missing=[], **reading)
    return (
        packed_table(table)
        .having(Study.weights, data.weights_name)
        .having(Shared.of_exercise, True)
        .to_link()
    )


def _card(
    results: Results, name: str, exercise: Exercise, place: tuple[object, ...], table: dict[str, str] | None
) -> Script:
    """`table` is the link to the exercise's table."""
    translate, url = results.translate, ""
    if table is not None and exercise.page in TOPICS:
        tree = {"task": exercise.tree.data.task, **exercise.settings} if exercise.tree else {}
        url = url_of(results.state, exercise.page, {**table, **exercise.place, **tree})
    only = card(exercise, place, name, url, translate)
    cards = exercise_set([only], progress_rows(translate), translate, results[Parameters.solution])
    return Script("exercise", "../topics/practice/practice", "render", cards)
