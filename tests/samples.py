"""Tables and trees that many tests use."""

import csv
import io

import dtviz
from dtviz.export.spreadsheet import predict_file, read_for
from dtviz.tables.bundled import BUNDLED
from dtviz.text import ENGLISH

AWKWARD = [
    "<b>x</b>",
    "$$",
    'a"b\\',
    "![](u)",
    "%{y}",
    "<=50K",
    "ș",
    "花瓣",
    "</script>",
    "_a_%",
    "long" * 75,
]


def bundled(name):
    return dtviz.read_table(BUNDLED[name].path, target=BUNDLED[name].target)


def trace_of(name, **options):
    table = bundled(name)
    return dtviz.grow(table, table.target, **options)


def tree_of(name, **options):
    return trace_of(name, **options)._tree


def splits_of(trace):
    return [node["split"] for node in trace.to_dict()["nodes"] if node["split"]]


def choices_from(model, names):
    """A fitted scikit-learn tree's splits, as `choices`."""
    tree, choices, waiting = model.tree_, {}, [(0, ())]
    for node, path in waiting:
        choices[path] = None
        if tree.children_left[node] >= 0:
            threshold = tree.threshold[node]
            choices[path] = {
                "feature": names[tree.feature[node]],
                "kind": "threshold",
                "threshold": threshold,
            }
            waiting += [(tree.children_left[node], (*path, 0)), (tree.children_right[node], (*path, 1))]
    return choices


def awkward_csv():
    """Awkward text as column names, categories and classes. The first three columns all get split on."""
    text = io.StringIO()
    rows = [
        [n % 2, AWKWARD[3 + n // 2 % 2], n // 4 % 2, AWKWARD[6 + n % 3], AWKWARD[(0, 5, 8, 9)[max(kinds)]]]
        for n in range(48)
        for kinds in [(3 * (n % 2), 2 * (n // 2 % 2), n // 4 % 2)]
    ]
    csv.writer(text).writerows([[AWKWARD[0], AWKWARD[2], AWKWARD[1], AWKWARD[-1], AWKWARD[4]], *rows])
    return text.getvalue().encode()


def predicted(tree, content):
    return predict_file(tree, read_for(tree, content), ENGLISH)
