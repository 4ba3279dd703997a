import json

import pytest

from dtviz.evaluation.holdout import make_folds
from dtviz.evaluation.path import score_path
from dtviz.story.board import as_json
from dtviz.tables.bundled import BUNDLED
from dtviz.text import ENGLISH
from dtviz.topics.grow.board import grow_board
from dtviz.topics.prune.alpha_board import prune_board
from tests.samples import tree_of


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_storyboards_reach_the_player_with_every_number(name):
    """orjson writes NaN and infinity as null without a word, so the strict standard encoder is the judge."""
    tree = tree_of(name, max_depth=4)
    studied = score_path(tree, make_folds(tree.data, 5, 0), None)
    for board in grow_board(tree, ENGLISH), prune_board(studied, ENGLISH):
        strict = json.dumps(board, allow_nan=False, default=lambda numbers: numbers.tolist())
        assert json.loads(as_json(board)) == json.loads(strict)
