"""Links without `study=1`. What they leave out depends on their page, as it did when each page grew its own tree."""

from collections.abc import Mapping

from dtviz.app.study import AUTOMATIC, NO_LIMIT, USUAL

# Parameters that only such links have.
OLDER = ("features", "rows")


def in_full(page: str, link: Mapping[str, str], hosted: str | None) -> dict[str, str]:
    """The parameters that give the same tree on every page. `hosted` is the teacher's first table, if any."""
    given = {name: text for name, text in link.items() if text}
    view = {"compare": given.get("view", "impurity"), "prune": given.get("method", "alpha")}.get(page, page)
    on_training = given.get("rows") == "training"
    held_out = page in ("prune", "predict", "build") or view == "trees"
    held_out |= on_training and view in ("grow", "sklearn", "ensembles")
    built = page == "build" and bool({"built", "finished"} & given.keys())
    built |= page == "predict" and given.get("use_built") == "1"
    fully_grown = (page in ("prune", "predict") and not built) or view == "bayes"

    full = {
        "data": hosted or ("moons" if page == "prune" else "iris"),
        "test_share": USUAL,
        "max_depth": NO_LIMIT if fully_grown else "2" if view == "resample" else AUTOMATIC,
        **given,
        "use_built": str(int(built)),
    }
    if page == "practice" and not given.keys() & {"source", "data", "table"}:
        full["source"] = "made_up"
    if not held_out:
        full["test_share"] = "0"
    if view not in ("grow", "alpha", "predict"):
        full.pop("choices", None)
    if view not in ("alpha", "predict"):
        full.pop("alpha", None)
    if view == "reduced_error":
        full |= {"pruning": full.pop("method"), "validation": "third"}
    return full
