"""A built tree through changes of rows, features and algorithm, and the ways to bring it back."""

import pytest

from dtviz.session.events import change, change_all
from dtviz.session.links import open_link as link_opened
from dtviz.session.study import GROWTH, Study
from dtviz.session.uploads import set_kinds
from tests.pages import open_link, rows_in


def split_on_sepals(page):
    return page.send("move", path="root", kind="threshold", feature=1, threshold=2.95)


def test_a_built_tree_comes_back_after_the_challenge():
    page = open_link("/build?data=play_tennis&built=root~3~g~0~1&use_built=1")
    during = page.send("challenge").send("move", path="root", kind="leaf")
    assert during.send("free").address == page.address != during.address


def test_a_built_tree_can_be_brought_back_after_a_link_or_another_target():
    page, label = split_on_sepals(open_link("/build?data=iris")), "Bring back the tree that you built"
    linked = page.after(link_opened("build", {"data": "iris"}))
    other = page.after(change(Study.target, page.board["rows"]["columns"][0]["name"]))
    for emptied in (linked, other.after(change(Study.target, None))):
        assert emptied.press(label).address["built"] == page.address["built"]
    for one in (page, other, page.send("restart")):
        assert label not in [widget.label for widget in one.widgets]


@pytest.mark.parametrize("algorithm", ["rpart", "c4.5"])
def test_a_move_on_what_another_algorithm_makes_a_single_row_is_taken_back(algorithm):
    # The row with no x went left, and these algorithms do not send it there whole.
    table = b"x,z,y\n1.5,1.5,a\n,2.5,b\n5.5,3.5,a\n6.5,4.5,b\n7.5,5.5,b\n"
    page = open_link("/build?target=y&use_built=1&built=root~0~t~3.5~0_root.0~1~t~2.0", table=table)
    assert rows_in(page.board["tree"]["nodes"][1]) == 2
    changed = page.after(change(GROWTH["algorithm"], algorithm))
    assert changed.state.study.built[0] == page.state.study.built[0]


def test_neither_tree_is_lost_when_a_challenge_ends():
    before = split_on_sepals(open_link("/build?data=iris"))
    tried = before.send("challenge").send("move", path="root", kind="threshold", feature=2, threshold=2.45)
    again = tried.send("free").press("Bring back your tree from the challenge")
    assert (again.state.study.built, again.state.study.challenge) == (tried.state.study.built, 0)
    assert again.press("Bring back the tree that you built").state.study.built == before.state.study.built


def test_a_built_tree_loses_only_the_branch_whose_rows_are_all_held_out():
    table = b"k,x,part,y\na,1,test,n\nb,1,train,n\nb,2,train,y\nc,1,train,y\nc,2,train,n\nc,3,train,n\n"
    page = open_link(
        "/build", table=table, target="y", features="k,x", built="root~0~g~0~1~2_root.2~1~t~1.5~1"
    )
    held = page.after(
        change_all({Study.held_from: "column", Study.held_column: "part", Study.held_value: "test"})
    )
    asked = [(node["answer"], node["condition"]) for node in held.board["tree"]["nodes"] if node["children"]]
    assert asked[1:] == [("c", "x ≤ 1.5")]
    assert held.notices == ["A branch of your own split has no rows now, so we left it out."]


def test_a_tree_that_needs_the_held_out_rows_comes_back_with_them():
    table = b"k,y\n" + b"".join(b"c%d,%c\n" % (at, b"ny"[at % 2]) for at in range(16))
    page = open_link("/build", table=table, target="y", features="k")
    page = page.send("move", path="root", feature=0, kind="groups", groups=[[at] for at in range(16)])
    held = page.after(change(Study.test_share, 0.25))
    assert len(held.board["tree"]["nodes"]) == 1 + 12
    back = held.press("Bring back the tree that you built")
    assert back.board["tree"] == page.board["tree"]
    assert back.notices == ["That tree needs all the rows, so none are held out now."]


def test_an_empty_branch_that_another_algorithm_dropped_comes_back():
    page = open_link("/build?data=play_tennis&algorithm=id3")
    for path, feature in (("root", 0), ("root.2", 1)):
        page = page.send("move", path=path, feature=feature, kind="groups", groups=[[0], [1], [2]])
    assert [*map(rows_in, page.board["tree"]["nodes"])].count(0) == 1
    other = page.enter("Algorithm", "cart")
    assert "has no rows now" in other.notices[0]
    back = other.enter("Algorithm", "id3").press("Bring back the tree that you built")
    assert back.board["tree"] == page.board["tree"]


def test_the_greedy_split_on_grow_says_that_the_moves_under_it_went():
    page = open_link("/build?data=play_tennis")
    for path, feature, groups in (("root", 3, [[0], [1]]), ("root.1", 0, [[0], [1], [2]])):
        page = page.send("move", path=path, feature=feature, kind="groups", groups=groups)
    greedy = page.go("grow").send("choose", path="root", offer=0)
    assert "The Build page can bring your tree back" in " ".join(greedy.notices)
    assert greedy.go("build").press("Bring back the tree that you built").board["tree"] == page.board["tree"]


def test_moves_that_went_with_their_feature_can_be_brought_back_with_it():
    page = open_link("/build?data=play_tennis")
    for path, feature, groups in (("root", 0, [[0], [1], [2]]), ("root.1", 3, [[0], [1]])):
        page = page.send("move", path=path, feature=feature, kind="groups", groups=groups)
    names = page.widget("Features").element.value
    back = page.enter("Features", names[:3]).enter("Features", names)
    assert len(back.state.study.built) == 1
    assert back.press("Bring back the tree that you built").board["tree"] == page.board["tree"]


def test_a_challenge_outlasts_a_refused_task_and_a_look_at_another_target():
    page = open_link("/build?data=play_tennis").send("challenge")
    page = page.send("move", path="root", feature=3, kind="groups", groups=[[0], [1]])
    refused = page.enter("Task", "regression")
    assert (refused.state.study, len(refused.notices)) == (page.state.study, 1)
    back = page.enter("Column to predict", "Windy").enter("Column to predict", page.board["target"])
    offer = next(one.label for one in back.widgets if one.label.startswith("Bring back"))
    assert back.press(offer).state.study.built == page.state.study.built


def test_a_tree_comes_back_after_its_column_became_categories_and_another_move_was_tried():
    table = b"rooms,y\n1,a\n1,a\n2,a\n3,b\n4,b\n4,a\n"
    page = open_link("/build").enter("Open a file", ("rooms.csv", table))
    page = page.send("move", path="root", feature=0, kind="threshold", threshold=2.5)
    coded = page.after(set_kinds(["rooms"], "category"))
    assert coded.press("Bring back the tree that you built").board["tree"] == page.board["tree"]
    tried = coded.send("move", path="root", feature=0, kind="groups", groups=[[0], [1, 2, 3]]).send("undo")
    assert tried.press("Bring back your earlier tree").board["tree"] == page.board["tree"]


def test_a_tree_that_makes_way_for_another_stays_on_offer():
    def with_challenge(page, feature):
        return (
            page.send("challenge")
            .send("move", path="root", kind="threshold", feature=feature, threshold=2.0)
            .send("free")
        )

    second = with_challenge(split_on_sepals(open_link("/build?data=iris")), 2)
    second = second.press("Bring back your tree from the challenge")
    first = with_challenge(second, 3).press("Bring back the tree that you built")
    assert first.press("Bring back your earlier tree").state.study.built == second.state.study.built


def test_undo_takes_back_start_over():
    built = split_on_sepals(open_link("/build?data=iris")).send("move", path="root.0", kind="leaf")
    for page in (built, built.send("finish")):
        assert page.send("restart").send("undo").address == page.address
    assert "undo" not in built.send("undo").send("undo").board["can"]
    assert "undo" not in built.send("restart").send("redo").send("undo").board["can"]


def test_an_earlier_tree_outlasts_rows_that_are_held_out_and_given_back():
    table = b"k,x,y\n" + b"".join(b"c%d,%d,%c\n" % (at // 2 or 9 + at, at, b"ny"[at % 2]) for at in range(16))
    start = open_link("/build", table=table, target="y", features="k,x")
    earlier = start.send("move", path="root", feature=1, kind="threshold", threshold=7.5)
    page = earlier.after(change(Study.built, ()))
    page = page.send("move", path="root", feature=0, kind="groups", groups=[[at] for at in range(9)])
    held = page.after(change(Study.test_share, 0.25))
    assert len(held.board["tree"]["nodes"]) < len(page.board["tree"]["nodes"])
    moved_on = held.send("move", path="root.0", kind="leaf").after(change(Study.test_share, 0.0))
    for one in (held.press("Bring back the tree that you built"), moved_on):
        assert [widget.label for widget in one.widgets if "Bring back" in widget.label] == [
            "Bring back your earlier tree"
        ]
        assert one.press("Bring back your earlier tree").board["tree"] == earlier.board["tree"]
