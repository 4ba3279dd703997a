"""A node's rows on a slide: as a table, or over the tree's cuts if the player has them plotted."""

from collections.abc import Collection, Sequence

from dtviz.export.slide_cuts import cuts_panel
from dtviz.export.slide_panels import table_panel
from dtviz.export.slide_parts import Json, Panel, Printer
from dtviz.export.slide_plots import in_unit
from dtviz.text import shorten

MAX_COLUMNS = 12


def data_panel(printer: Printer, split: Collection[int], node: int | None) -> Panel:
    """The player's data panel, where the nodes in `split` have cut. With no `node`, it has all the rows."""
    tree, columns = printer.board["tree"], printer.board["rows"]["columns"]
    node = tree["nodes"][0]["id"] if node is None else node
    if printer.plotted:
        return cuts_panel(printer, tree, split, set(rows_in(printer.board, node)), legend=True)
    features = [at for at, column in enumerate(columns) if column["values"]]
    return rows_table(printer, features[:MAX_COLUMNS], node, printer.words["rows"])


def rows_in(board: Json, node: int) -> list[int]:
    """The positions of a node's rows among those of the storyboard."""
    paths = {one["id"]: f"{one['path']}." for one in board["tree"]["nodes"]}
    inside = {one for one, path in paths.items() if path.startswith(paths[node])}
    ends, parts = board["rows"]["ends"], board["rows"]["parts"].get(str(node), {})
    return [at for at, end in enumerate(ends) if end in inside or str(at) in parts]


def weights_in(board: Json, node: int) -> list[float]:
    """How much each of a node's rows counts there. Empty if each counts once."""
    weights, parts = board["rows"]["weights"], board["rows"]["parts"].get(str(node), {})
    rows = rows_in(board, node) if weights or parts else ()
    return [(weights[row] if weights else 1) * parts.get(str(row), 1) for row in rows]


def rows_table(printer: Printer, features: Sequence[int], node: int, title: str) -> Panel:
    board, translate, sample = printer.board, printer.translate, printer.board["rows"]
    columns = [*(sample["columns"][one] for one in features), printer.target]

    def cell(column: Json, row: int) -> str:
        if not column["values"] or (value := column["values"][row]) is None:
            return "–"
        names = column["categories"]
        return shorten(names[value], 20) if names else in_unit(column["unit"], translate)(value)

    head = [printer.words["row_number"], *(shorten(column["name"], 20) for column in columns)]
    rows, names = rows_in(board, node), sample.get("names") or sample["numbers"]
    lines = {row: [shorten(str(names[row]), 20), *(cell(column, row) for column in columns)] for row in rows}
    if weights := weights_in(board, node):
        head.append(printer.words["weight"])
        for row, weight in zip(rows, weights, strict=True):
            lines[row].append(f"× {translate.weight(weight)}")
    ordered = [lines[row] for row in sorted(rows, key=sample["numbers"].__getitem__)]
    return table_panel(title, head, ordered, (), "data")
