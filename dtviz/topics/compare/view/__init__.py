"""The Compare page."""

from collections.abc import Iterator

from dtviz.session.controls import choice
from dtviz.session.elements import Content, Subject
from dtviz.session.results import Results
from dtviz.topics.compare.parameters import Parameters
from dtviz.topics.compare.view import bayes, measures, trees

USES_BUILT = False
VIEWS = {
    "impurity": measures.impurity,
    "id": measures.id_trap,
    "bayes": bayes.naive_bayes,
    "sklearn": trees.beside_sklearn,
    "resample": trees.resamples,
}
# These put their own controls beside the tabs.
PAIRS = {"trees": trees.two_settings, "algorithms": trees.two_algorithms, "best": trees.beside_best}


def view(results: Results) -> Iterator[Content]:
    name, tabs = results[Parameters.view], choice(results.state, Parameters.view, show_label=False)
    yield Subject(empty=name in ("impurity", "id", "bayes"))
    yield PAIRS[name](results, tabs) if name in PAIRS else (tabs, VIEWS[name](results))
