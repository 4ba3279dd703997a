"""The Compare page."""

from collections.abc import Iterator

from dtviz.session.controls import choice
from dtviz.session.elements import Content
from dtviz.session.results import Results
from dtviz.topics.compare.parameters import Parameters
from dtviz.topics.compare.view import bayes, measures, trees

VIEWS = {
    "impurity": measures.impurity,
    "trees": trees.two_settings,
    "algorithms": trees.two_algorithms,
    "id": measures.id_trap,
    "bayes": bayes.naive_bayes,
    "sklearn": trees.beside_sklearn,
    "resample": trees.resamples,
}


def view(results: Results) -> Iterator[Content]:
    yield choice(results.state, Parameters.view, show_label=False)
    yield VIEWS[results[Parameters.view]](results)
