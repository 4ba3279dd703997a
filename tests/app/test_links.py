import zlib
from base64 import urlsafe_b64encode

import pytest

from dtviz.app import packing
from dtviz.app.hosting import named_files
from dtviz.app.links import SETTINGS, from_link
from dtviz.engine import Split
from dtviz.tables.bundled import BUNDLED

FREE_TEXT = (
    "weights",
    "data",
    "target",
    "left_out",
    "added",
    "held_column",
    "held_value",
    "held_file",
    "changing",
    "at",
)


def test_settings_survive_a_link():
    values = {
        "data": "upload",
        "table": BUNDLED["iris"].path.read_bytes(),
        "left_out": ("a,b", 'c"d', "ș"),
        "max_depth": 3,
        "alpha": 5e-324,
        "stratify": True,
        "choices": (((), Split(1, "threshold", -1e-9, 0)), ((1, 0), None)),
        "built": (((), Split(0, "groups", groups=((0, 2), (1, None)))), ((1,), Split(2, "threshold", 2.5))),
    }
    study, _, notices = from_link({name: SETTINGS[name].write(value) for name, value in values.items()})
    assert ({name: getattr(study, name) for name in values}, notices) == (values, [])
    assert from_link(study.to_link())[0] == study
    assert packing.fits(study.table)


@pytest.mark.parametrize("text", ["-1", "nan", "1e999", "x~y", "root~0~t~inf~0", "9" * 5000])
def test_a_wrong_value_falls_back_with_a_notice(text):
    checked = [name for name in SETTINGS if name not in FREE_TEXT]
    study, shown, notices = from_link(dict.fromkeys(checked, text))
    assert (study.to_link(), shown.to_link(), len(notices)) == ({}, {}, len(checked))


def test_a_link_cannot_unpack_to_more_than_the_limit():
    bomb = urlsafe_b64encode(zlib.compress(b"a" * (packing.MAX_UNPACKED + 1))).decode()
    with pytest.raises(ValueError, match=bomb[:8]):
        packing.unpack(bomb)


def test_a_folder_offers_only_its_own_tables(tmp_path):
    (folder := tmp_path / "class").mkdir()
    for path in (folder / "iris.csv", folder / "marks.csv", folder / "notes.pdf", tmp_path / "secret.csv"):
        path.write_text("a,b\n1,2\n")
    (folder / "link.csv").symlink_to(tmp_path / "secret.csv")
    assert list(named_files([str(folder)])) == ["iris.csv", "marks"]
