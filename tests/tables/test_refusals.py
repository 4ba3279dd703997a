import io
import zipfile

import pytest

import dtviz


def grown(content):
    table = dtviz.read_table(content)
    return dtviz.grow(table, table.frame.columns[-1]).to_dict()["nodes"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "file is empty"),
        (b"a,b\n", "no rows"),
        (b"y\np\nq\np\n", "no column of numbers or categories"),
        (b"a,y\n1,\n2,?\n", "Every cell of “y” is missing"),
        (b"a,b,y\n1,2,p\n1,2,3,q\n4,5,p\n", "Line 3 has 4 cells"),
        (b"a b y\n1 2 p\n3 4 p\n1 q\n4 5 p\n", "Line 4 has only 2 cells"),
        (b'a,y\n1,p\n2,"q\n3,p\n', "opens on line 3"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "has a password, is damaged"),
        (b"%PDF-1.7\n", "This is a PDF"),
        (b"<!DOCTYPE html><p>", "web page"),
    ],
)
def test_an_unusable_file_gets_its_own_message(content, cause):
    with pytest.raises(dtviz.DtvizError, match=cause):
        grown(content)


@pytest.mark.parametrize(
    ("content", "stop"),
    [(b"a,y\n1,p\n", "pure"), (b"a,y\n1,p\n2,p\n", "pure"), (b"a,y\n1,p\n1,q\n", "no_split")],
)
def test_one_row_one_class_or_a_constant_feature_gives_a_leaf(content, stop):
    assert [node["stop"] for node in grown(content)] == [stop]


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"a,y\n" + b"1,2\n" * 1_000_200, "1,000,000 rows"),
        (lambda: (b",".join([b"1"] * 1001) + b"\n") * 3, "1,000 columns"),
        (lambda: (b",".join([b"1"] * 500) + b"\n") * 41_000, "20,000,000 cells"),
        (lambda: b"a,y\n" + b"".join(b"%d,c%d\n" % (n, n % 51) for n in range(510)), "50 classes"),
    ],
)
def test_a_refusal_states_the_limit(make, limit):
    with pytest.raises(dtviz.DtvizError, match=limit):
        grown(make())


def test_a_file_over_200_megabytes_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(200 * 2**20 + 1)
    with pytest.raises(dtviz.DtvizError, match="200 MB"):
        dtviz.read_table(tmp_path / "big.csv")


def test_a_workbook_is_measured_unpacked():
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("s.xml", "w") as part,
    ):
        for _ in range(201):
            part.write(bytes(2**20))
    with pytest.raises(dtviz.DtvizError, match=r"Unpacked.*200 MB"):
        dtviz.read_table(packed.getvalue())
