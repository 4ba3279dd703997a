import zlib
from base64 import urlsafe_b64encode
from urllib.parse import parse_qsl, urlsplit

import pytest

from dtviz.engine import Split
from dtviz.registry import TOPICS
from dtviz.session import links, packing
from dtviz.session.events import receive_notes, update
from dtviz.session.hosting import named_files
from dtviz.session.links import read_link, settings_of, write_link
from dtviz.session.results import Results
from dtviz.session.state import State
from dtviz.tables.bundled import BUNDLED
from tests.pages import open_link, pack, page_of, rows_in

FREE_TEXT = (
    "lecture",
    "typed",
    "weights",
    "data",
    "target",
    "features",
    "left_out",
    "added",
    "held_column",
    "held_value",
    "held_file",
    "held_sheet",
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
    settings = settings_of("grow")
    link = {name: settings[name].write(value) for name, value in values.items()}
    read, notices = read_link("grow", link)
    assert ({name: read[settings[name]] for name in values}, notices) == (values, [])
    assert write_link("grow", read) == link


@pytest.mark.parametrize("text", ["-1", "nan", "1e999", "x~y", "root~0~t~inf~0", "9" * 5000])
def test_a_wrong_value_falls_back_with_a_notice(text):
    for page in TOPICS:
        checked = [
            name for name, one in settings_of(page).items() if name not in FREE_TEXT and one.kind != "frame"
        ]
        read, notices = read_link(page, dict.fromkeys(checked, text))
        assert (read.given, len(notices)) == ({}, len(checked))


@pytest.mark.parametrize("page", sorted(set(TOPICS) - {"learn", "practice", "ensembles", "lecture"}))
def test_a_link_means_the_same_tree_on_every_page(page):
    held_out, pruned = (
        open_link(f"/{page}?data=iris&test_share=0.25"),
        open_link(f"/{page}?data=moons&alpha=0.02"),
    )
    assert "grown on 112 rows (38 held out)" in held_out.line("This tree")
    assert pruned.line("This tree").startswith("This tree: 4 leaves")
    assert (held_out.address, pruned.notices) == ({"data": "iris", "test_share": "0.25"}, [])


def test_features_is_an_ordinary_parameter():
    page = open_link("/?data=iris&features=sepal+width,sepal+length&max_depth=1&fbclid=x")
    assert (page.board["tree"]["nodes"][0]["question"], page.notices) == ("sepal length?", [])
    assert page.go("prune").address["features"] == "sepal width,sepal length"
    assert (
        page.enter("Features", ["sepal width"]).address["left_out"] == "sepal length,petal length,petal width"
    )


def test_an_address_holds_its_own_pages_parameters_and_the_session_keeps_the_others():
    page = open_link("/compare?data=wine&view=id").go("grow")
    assert (page.address, rows_in(page.board["tree"]["nodes"][0])) == ({"data": "wine"}, 178)
    assert page.go("compare").address == {"data": "wine", "view": "id"}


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


def test_a_picked_language_is_kept_for_an_address_that_names_none():
    picked = open_link("/").enter("Language", "ro").state.store.notes
    stored = receive_notes({"notes": dict(picked), "typed": {}, "absent": []})
    assert [open_link(link).after(stored).board["language"] for link in ("/", "/?lang=en")] == ["ro", "en"]


def test_each_table_that_comes_in_a_link_has_its_own_name_in_the_bar_and_the_menu():
    page, names = open_link("/"), []
    for last in "123":
        table = pack(f"x,y\n0,a\n{last},b\n".encode())
        page = page.after(links.open_link("grow", {"data": "upload", "table": table}))
        names.append(page.widget("Data set").value)
        assert names[-1] == page.state.source.name
    assert page.widget("Data set").options[:3] == names[::-1]


def test_a_link_that_opens_before_the_browsers_tables_are_known_gets_its_own_name():
    first = open_link("/", table=b"x,y\n0,a\n1,b\n")
    waiting = update(State(), links.open_link("grow", {"data": "upload", "table": pack(b"x,y\n0,a\n2,b\n")}))
    notes = {**first.state.store.notes, **waiting.store.notes}
    page = page_of(update(waiting, receive_notes({"notes": notes, "typed": {}, "absent": []})))
    name, menu = first.state.source.name, page.widget("Data set")
    assert menu.options[:2] == [f"{name} (2)", name]
    assert menu.value == Results(page.state).title == f"{name} (2)"


def test_the_tables_of_exercises_do_not_pile_up():
    page = open_link("/")
    for number in (1, 2, 3):
        link = open_link("/practice?practice=new&exercise=gain", variant=number).card["link"][1]
        page = page.after(links.open_link("grow", dict(parse_qsl(urlsplit(link).query))))
    assert [*page.state.store.names(page.state.study.data).values()] == ["An exercise's table"]
    assert "of_exercise" not in page.address


def test_a_missing_table_is_still_missed_in_another_language():
    page = open_link("/practice?practice=new&data=upload-0123456789ab")
    assert "cere un tabel" in page.enter("Language", "ro").notices[0]
    assert not page.enter("Data set", "xor").notices
