"""Each textbook's algorithm, replayed."""

from playwright.sync_api import expect

from tests.browser.driving import PLAYER, at_frame, choose, frames, press, says, settle, upload
from tests.frames import csv_of
from tests.tools.tables import case

# With missing cells, and a branch that C4.5 raises.
TABLE = csv_of(case(11).rows)
# The journey is in Romanian, since the tests without a browser read the English.
WORDS = {"settings": "Setări", "prune": "Fă pruning", "raise": "Urcăm x1", "cp": "Ia acest arbore"}


def play(page, most=40):
    """Step on from the start, then jump to the end. Returns all that was said."""
    count, said = frames(page), ""
    for frame in [*range(1, min(count - 1, most)), count - 1]:
        page.keyboard.press("ArrowRight" if frame < count - 1 else "End")
        at_frame(page, frame)
        said += page.inner_text(".dtviz-narration")
    assert not {"undefined", "NaN"} & set(page.inner_text(PLAYER).split())
    return said


def test_each_preset_grows_and_prunes_on_a_table_of_ones_own(visit):
    page, words = visit("?lang=ro"), WORDS
    upload(page, TABLE)
    notice = page.locator("[class*=st-key-notice-]").first.element_handle()

    def use(name):
        press(page, words["settings"])
        choose(page, name)
        page.keyboard.press("Escape")
        expect(page.locator(".dtviz-tree-line")).to_contain_text(name)
        page.locator(".dtviz-narration").click()
        page.keyboard.press("Home")
        at_frame(page, 0)

    for name, sign in (("ID3", "≤"), ("CART", "≤"), ("rpart", "<"), ("C4.5", "≤")):
        use(name)
        assert f" {sign} " in play(page, 8)
    # Were it taken away while each tree grows, the page would jump, and a press could miss its button.
    assert notice.evaluate("notice => notice.isConnected")
    press(page, words["prune"])
    expect(page.locator(PLAYER)).to_have_attribute("data-scene", "own")
    settle(page)
    assert words["raise"] in play(page)
    says(page, "3")

    use("rpart")
    page.keyboard.press("End")
    press(page, words["cp"])
    expect(page.locator(".dtviz-tree-line")).to_contain_text(": 1 ")
    page.reload()
    expect(page.locator(".dtviz-cp-table tbody tr")).to_have_count(1)


def test_a_tree_is_copied_as_j48_prints_it(visit):
    page = visit("?data=play_tennis&algorithm=c4.5")
    press(page, "Download")
    expect(page.get_by_role("dialog").locator("code")).to_contain_text("Outlook = Overcast: Yes (4.0)")
