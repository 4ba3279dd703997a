"""The public `from_sklearn`."""

import warnings
from typing import Any

from numpy.typing import ArrayLike

from dtviz.api.ensemble import Ensemble
from dtviz.api.progress_bar import progress_bar
from dtviz.api.trace import Trace
from dtviz.evaluation.fitted import check_model, class_weight_of, replayed, rows_of
from dtviz.evaluation.fitted_ensembles import check_ensemble, is_ensemble, lone_member, replayed_ensemble
from dtviz.evaluation.pipelines import last_step, with_one_hot


def from_sklearn(model: Any, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> Trace | Ensemble:
    """Replay a fitted tree, forest or boosted model, or a `Pipeline` that ends in one, on the rows it was fitted on."""
    model, prepare = last_step(model)
    (check_ensemble if is_ensemble(model) else check_model)(model)
    rows = prepare(X) if prepare else X
    if not is_ensemble(model) and sample_weight is None and (member := lone_member(model, rows, y)):
        return Trace(member, _prepare=prepare)
    data = rows_of(model, rows, y, sample_weight)
    data = with_one_hot(data, [*map(str, getattr(X, "columns", ()))] if prepare else [])
    with progress_bar("progress.growing"):
        if is_ensemble(model):
            return Ensemble(replayed_ensemble(model, data, y, sample_weight), prepare)
        trace = Trace(replayed(model, data, class_weight_of(model, y)), _prepare=prepare)
    for note in trace.notes:
        warnings.warn(note, stacklevel=2)
    return trace
