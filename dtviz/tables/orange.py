"""Orange's headers: three lines of names, types and roles, or one line of names such as `cD#species`."""

import re
from itertools import chain, islice, pairwise, zip_longest

from dtviz.tables.table import Declared, Reading, Record, Records

TYPES = {"continuous": "number", "discrete": "category", "string": "text", "text": "text", "time": "date"}
TYPES |= {"c": "number", "d": "category", "s": "text", "t": "date", "numeric": "number", "n": "number"}
TYPES |= {"categorical": "category"}
ROLES = {word: word for word in ("class", "meta", "ignore", "weight")}
ROLES |= {word[0]: word for word in ROLES}
PREFIXED = re.compile(r"(?=[^#])([cmiw]?)([CDST]?)#(\S.*)")
# Between the values of a discrete column. A backslash keeps a space inside one.
SPACE = re.compile(r"(?<!\\) +")
HEAD_LINES = 10


def with_orange_header(records: Records, reading: Reading) -> Records:
    """The same records, with a plain line of names if they had such a header."""
    head = list(islice(records, HEAD_LINES))
    if (found := _header(head)) is None or (_is_recent(found[2]) and not reading.revises()):
        return chain(head, records)
    first, after, columns = found
    kinds, categories, roles = {}, {}, {}
    for typed, kind, flags in columns:
        name = " ".join(typed.split())
        roles[name] = {ROLES.get(flag) for flag in SPACE.split(flags)}
        if kind in TYPES:
            kinds[name] = TYPES[kind]
        elif " " in kind:
            kinds[name] = "category"
            categories[name] = [label.replace("\\ ", " ") for label in SPACE.split(kind)]
    reading.declared = Declared(
        head[first][0],
        kinds,
        categories,
        next((name for name in roles if "class" in roles[name]), None),
        frozenset(name for name in roles if roles[name] & {"meta", "ignore", "weight"}),
        ("~", "."),
    )
    return chain(head[:first], [(head[first][0], [name for name, _, _ in columns])], head[after:], records)


def _is_recent(columns: list[tuple[str, ...]]) -> bool:
    """Whether the header has a form that the reader's first edition did not know."""
    types = [kind for _, kind, _ in columns]
    unknown = any(kind and kind not in TYPES and " " not in kind for kind in types)
    return "categorical" in types or unknown or not any(types)


def _header(head: list[Record]) -> tuple[int, int, list[tuple[str, ...]]] | None:
    """Where the header starts and ends, and each column's name, type and role. A title may stand above it."""
    rows = [[cell.strip() for cell in cells] for _, cells in head]
    filled = [at for at, row in enumerate(rows) if any(row)]
    if filled and (columns := _prefixed(rows[filled[0]])):
        return filled[0], filled[0] + 1, columns
    for place, (names, types) in enumerate(pairwise(filled)):
        # The line of roles may be blank, or follow a blank one.
        for roles in (*filled[place + 2 : place + 3], types + 1):
            three = [rows[at] for at in (names, types, roles) if at < len(rows)]
            if len(three) == 3 and _are_types_and_roles(*three):
                return names, roles + 1, list(zip_longest(*three, fillvalue=""))[: len(three[0])]
    # With an empty line of types, each column's kind is worked out.
    for names, roles in pairwise(filled):
        flags = [cell for cell in rows[roles] if cell]
        if roles > names + 1 and all(ROLES.get(flag) == flag for flag in flags):
            columns = [*zip_longest(rows[names], [], rows[roles], fillvalue="")]
            if len(flags) < len(rows[names]):
                return names, roles + 1, columns[: len(rows[names])]
    return None


def _are_types_and_roles(names: list[str], types: list[str], roles: list[str]) -> bool:
    flags = [flag for cell in roles if cell for flag in SPACE.split(cell)]
    known = [cell for cell in types if cell in TYPES]
    # Where most types are spelt out and a role is too, one misspelt word does not make them rows.
    if 2 * sum(len(word) > 4 for word in known) > len(names) and {*flags} & {*ROLES.values()}:
        return True
    if not all(flag in ROLES or "=" in flag for flag in flags) or not any(types):
        return False
    # Rows of single letters could be data, unless the roles leave the features blank.
    plain = any(len(word) > 1 for word in (*known, *flags) if "=" not in word)
    plain |= len(known) == len(names) > 2 * len(flags) and (bool(flags) or len(roles) == len(names))
    listed = [cell for cell in types if cell and cell not in TYPES]
    return plain and all(" " in cell for cell in listed) and (bool(flags) or len(known) > max(1, len(listed)))


def _prefixed(names: list[str]) -> list[tuple[str, ...]]:
    """Whether the names carry Orange's prefixes. One alone, such as `C#code`, may be just a name."""
    found = [PREFIXED.fullmatch(name) for name in names]
    if sum(len(one[1] + one[2]) for one in found if one) < 2:
        return []
    return [
        (one[3], one[2].lower(), one[1]) if one else (name, "", "")
        for name, one in zip(names, found, strict=True)
    ]
