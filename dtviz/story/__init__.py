"""What every topic tells its story with: typed storyboards, the tree's layout, conditions, working, the theme."""

from dtviz.story.captions import Caption, Remark
from dtviz.story.conditions import Wording, json_numbers, path_name, read_path, round_digits, skips_rows
from dtviz.story.formula import Line, Working, about, over, result, signed, summed, tex
from dtviz.story.markup import class_name, joined, meter, table, tag
from dtviz.story.narration import Narrator
from dtviz.story.plots import GREY, Plot, PlotAxis, PlotDots, PlotLine, padded
from dtviz.story.questions import MAX_GROUPED, Grid, NodeQuestions, Step, key_text, pick
from dtviz.story.rules import blanks_note, rule_sentence, rule_text
from dtviz.story.scale import Scale, measure_name, ranked_by
from dtviz.story.theme import class_style
from dtviz.story.tree import node_colour, tree_picture
from dtviz.story.working import working_for
from dtviz.story.working.classes import class_counts, impurity_line
