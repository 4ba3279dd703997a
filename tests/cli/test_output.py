"""The numbers that commands print, against scikit-learn."""

import re

from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from dtviz.cli import main
from tests.frames import about, csv_of, noisy, numbers_in, xy


def test_the_printed_tree_and_its_scores_are_those_of_the_pruned_tree(tmp_path, capsys):
    parts = train, _ = train_test_split(noisy(), test_size=0.25, random_state=0)
    model = DecisionTreeClassifier(ccp_alpha=0.02).fit(*xy(train))
    (tmp_path / "noisy.csv").write_bytes(csv_of(noisy()))
    assert main(["grow", str(tmp_path / "noisy.csv"), "--test-share", "0.25", "--ccp-alpha", "0.02"]) == 0
    tree, notes = capsys.readouterr()
    rows = [int(high) + int(low) for high, low in re.findall(r"(\d+) / (\d+)", tree)]
    assert rows == model.tree_.n_node_samples.tolist()
    scores = [numbers_in(line)[0] for line in notes.splitlines()[-2:]]
    assert scores == about(*(model.score(*xy(rows)) for rows in parts))
