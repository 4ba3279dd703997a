import re
from pathlib import Path
from string import Formatter

import pytest

import dtviz
from dtviz.text import ENGLISH, languages, shorten, translator_for
from dtviz.text.translator import entries

OTHERS = [language for language in languages() if language != "en"]
ROMANIAN = translator_for("ro")


def forms(entry):
    return [entry] if isinstance(entry, str) else list(entry.values())


def placeholders(entry):
    return {name for form in forms(entry) for _, name, _, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("language", OTHERS)
def test_every_catalogue_has_the_same_keys_placeholders_and_parts(language):
    other = translator_for(language).catalogue
    assert other.keys() == ENGLISH.catalogue.keys()
    for key, entry in ENGLISH.catalogue.items():
        assert placeholders(other[key]) == placeholders(entry), key
        assert isinstance(other[key], str) == isinstance(entry, str), key
        assert forms(other[key])[0].count("|") == forms(entry)[0].count("|"), key


def keys_in(folder):
    return {key for key, _ in entries(folder / "messages" / "en.toml")}


def test_every_key_written_out_is_a_shared_one_or_the_topics_own():
    package, checked = Path(dtviz.__file__).parent, 0
    shared = keys_in(package / "text")
    for path in package.rglob("*.py"):
        used = set(
            re.findall(r'(?:translate|DtvizError|Message)\(\s*"(\w+\.[\w.]+)"', path.read_text("utf-8"))
        )
        first, second, *_ = (*path.relative_to(package).parts, "")
        own = keys_in(package / first / second) if first == "topics" and used else set()
        assert used - shared - own == set(), path
        checked += len(used)
    assert checked > 300


@pytest.mark.parametrize(
    ("count", "text"),
    [
        (0, "0 rânduri"),
        (1, "1 rând"),
        (2, "2 rânduri"),
        (19, "19 rânduri"),
        (20, "20 de rânduri"),
        (101, "101 rânduri"),
    ],
)
def test_romanian_plurals(count, text):
    assert ROMANIAN("units.rows", count=count) == text


def test_romanian_has_decimal_commas_and_commas_under_its_letters():
    assert [ROMANIAN.percent(share) for share in (55 / 80, 25 / 80, 2 / 3)] == ["68,75%", "31,25%", "66,7%"]
    assert (ROMANIAN.fixed(12 / 35), ROMANIAN.number(-2.45), ROMANIAN.exact(0.1)) == ("0,343", "−2,45", "0,1")
    text = "".join(form for entry in ROMANIAN.catalogue.values() for form in forms(entry))
    assert set("șț") <= set(text)
    assert not set("şţŞŢ") & set(text)


def test_an_error_can_be_said_again_in_another_language():
    with pytest.raises(dtviz.DtvizError) as raised:
        dtviz.read_table(b"")
    assert ROMANIAN.message(raised.value.message).startswith("Fișierul este gol.")


def test_a_name_that_ends_a_sentence_with_its_own_full_stop_gets_no_second():
    assert ENGLISH("status.left_out", names="Nr. crt.") == "Left out: Nr. crt."
    assert ENGLISH("player.guess_best", question="Late?").startswith("You guessed Late? Nothing")


def test_a_name_is_not_cut_inside_its_last_word_where_that_has_room():
    cuts = [shorten("Strongly disagree", width) for width in range(8, 17)]
    assert [cut for cut in cuts if cut.endswith("…agree")] == []
    assert cuts[-1] == "Strongl…disagree"
