from dtviz.engine import Split, grow
from dtviz.engine.options import Options
from dtviz.evaluation.greedy import first_splits
from dtviz.evaluation.metrics import loss
from dtviz.session.moves import playable
from dtviz.story.conditions import Wording
from dtviz.text import ENGLISH
from dtviz.topics.build.moves import verdict
from tests.samples import tree_of


def two_ways(feature):
    return Split(feature, "groups", groups=((0,), (1,)))


def test_looking_ahead_beats_greedy_at_depth_two_on_the_challenge():
    greedy = tree_of("lookahead", max_depth=2)
    by_hand = grow(greedy.data, greedy.options, {(): two_ways(1)})
    assert (loss(greedy, greedy.data), loss(by_hand, greedy.data)) == (0.25, 0)


def test_splitting_a_pure_node_is_not_called_the_algorithms_choice():
    data = tree_of("study_pass").data
    tree = grow(data, Options(), {(0,): Split(0, "threshold", 3.0)})
    assert "nothing to gain" in verdict(tree, tree.nodes[1], Wording(data, ENGLISH)).detail


def test_a_move_is_ranked_among_all_questions():
    data = tree_of("study_pass").data
    tree = grow(data, Options(), {(): Split(0, "threshold", 3.0)})
    # Weighted Gini is 3/10, 0, 4/15 and 2/5 at the four thresholds, from 12/25.
    assert verdict(tree, tree.nodes[0], Wording(data, ENGLISH)).detail == (
        "Its gain is 0.180. Of the 4 questions that the algorithm tries, 2 score higher. "
        "It takes Study Hours ≤ 5, with 0.480."
    )


def test_another_threshold_in_the_best_gap_is_no_tie_with_the_best():
    tree = grow(tree_of("study_pass").data, Options(), {(): Split(0, "threshold", 4.2)})
    assert tree.nodes[0].ties == ()


def test_moves_count_only_at_open_leaves():
    moves = [((), two_ways(0)), ((1,), None), ((1, 0), None), ((0,), None)]
    assert playable(moves) == (tuple(moves[:2]), [(0,)])


def test_the_greedy_tree_of_a_size_is_the_best_first_one():
    full = tree_of("breast_cancer")
    for splits in range(8):
        limited = tree_of("breast_cancer", max_leaf_nodes=splits + 1)
        assert [n.split for n in first_splits(full, splits).nodes] == [n.split for n in limited.nodes]
