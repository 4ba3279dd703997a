import json

import pytest

import dtviz


def expectations(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))["files"]


def test_every_published_file_reads_as_described_with_no_overrides(public_tables):
    files = expectations(public_tables)
    assert len(files) >= 14
    for expected in files:
        table = dtviz.read_table(public_tables / expected["file"])
        wanted = [column for column in expected["columns"] if column["name"] or column["kind"] != "empty"]
        assert len(table.frame) == expected["rows"], expected["file"]
        for column, want in zip(table.columns, wanted, strict=True):
            kinds = {"any": [column.kind], "id": ["id", "text"], "text": ["id", "text"]}
            assert column.kind in kinds.get(want["kind"], want["kind"].split(" or ")), (
                expected["file"],
                column,
            )
            assert column.missing == want["missing"], (expected["file"], column)
            assert column.name == (want["name"] or column.name)
        trace = dtviz.grow(table, table.columns[expected["target"]].name, max_depth=2)
        assert trace.to_dict()["nodes"][0]["split"]["gain"] > 0


def test_titanic_splits_first_on_sex(public_tables):
    table = dtviz.read_table(public_tables / "titanic_train.csv")
    root = dtviz.grow(table, "Survived").to_dict()["nodes"][0]
    assert root["split"]["feature"] == "Sex"
    assert root["split"]["gain"] == pytest.approx(0.1396, abs=1e-4)
