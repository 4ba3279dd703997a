from dtviz.tables.table import as_typed


def editable(table):  # type: ignore
    return as_typed(table.frame)


def retyped(table, cells):  # type: ignore
    return cells.to_csv(index=False).encode(), {}
