"""The course's six exercises."""

import math
from dataclasses import replace

from dtviz.engine import CRITERIA, Options
from dtviz.story import Line, NodeQuestions, Step, impurity_line, key_text, over, pick, tex
from dtviz.story.answers import Amount, Question
from dtviz.tables import read_table
from dtviz.tables.bundled import BUNDLED, READING
from dtviz.text import Translator
from dtviz.topics.practice.drawing import Drawn, SeededRandom
from dtviz.topics.practice.exercise import Exercise, Setup

NUMBERS = range(1, 7)
# The table and the criterion of each that has them.
TABLES = {
    1: ("play_tennis", "gini"),
    2: ("play_tennis", "entropy"),
    3: ("study_pass", "gini"),
    4: ("study_grade", "squared_error"),
    5: ("play_tennis", "gini"),
}


def course_exercise(number: int, translate: Translator) -> Exercise:
    if number not in TABLES:
        return _bounds(translate)
    name, criterion = TABLES[number]
    table = read_table(BUNDLED[name].path, **READING)
    drawn = Drawn(table.frame[table.usable], whole=True)
    setup = Setup(drawn, Options(CRITERIA[criterion]), 1, SeededRandom(), translate)
    root = NodeQuestions(setup.tree(), translate)
    if number == 5:
        return _bayes(setup, root)
    if name == "play_tennis":
        both = [split for feature in (0, 1) if (split := root.best_of(feature))]
        questions = [root.impurity(), *map(root.weighted, both), root.best_feature()]
        steps = [step for split in both for step in root.worked(split)]
        steps.append(root.ranked(list(root.node.rivals)))
    else:
        first = [root.mean(), root.error()] if root.scale.regression else [root.impurity()]
        questions = [*first, root.best_threshold()]
        steps = [root.ranked(root.thresholds()), *root.worked(root.node.rivals[0])]
    return setup.exercise(f"course_{number}", root.tree, questions, [*root.working.impurity().lines, *steps])


def _choice(name: str, right: int, translate: Translator) -> tuple[Question, str]:
    """The catalogue has the question, its options and the reason, with | between them."""
    prompt, *options, why = translate(f"guided.{name}").split("|")
    return pick(prompt, options, [right], translate), why


def _bayes(setup: Setup, root: NodeQuestions) -> Exercise:
    translate, frame = setup.translate, setup.drawn.frame
    outlooks = frame.loc[frame.iloc[:, -1] == "No", "Outlook"]
    count, rows, kinds = int((outlooks == "Overcast").sum()), len(outlooks), frame["Outlook"].nunique()
    share = (count + 1) / (rows + kinds)
    smoothed = Amount(share, {"one_smoothed": (count + 1) / (rows + 1)})
    numbers = [
        Question(translate("guided.share"), Amount(count / rows), key_text(count / rows, translate)),
        Question(translate("guided.smoothed"), smoothed, key_text(share, translate)),
    ]
    picks = [_choice(*one, translate) for one in {"scale": 3, "log": 1, "copy": 1, "blank": 1}.items()]
    working = Line("", (over(f"{count} + 1", f"{rows} + {kinds}"), f"= {tex(translate.number(share))}"))
    solution: list[Step] = [translate("guided.zero"), working, *(why for _, why in picks)]
    made = setup.exercise("course_5", root.tree, [*numbers, *(question for question, _ in picks)], solution)
    return replace(made, page="compare", place={"view": "bayes"})


def _bounds(translate: Translator) -> Exercise:
    shares, why_equal = _choice("shares", 1, translate)
    choice, why_either = _choice("either", 0, translate)
    questions, solution = [shares], list[Step]([why_equal])
    for classes in (2, 3):
        for name, value, two in (("gini", 1 - 1 / classes, 0.5), ("entropy", math.log2(classes), 1.0)):
            measure = translate(f"criterion.{name}.measure")
            prompt = translate("guided.highest", measure=measure, classes=classes)
            slips = {"two_classes": two} | ({"natural_log": math.log(classes)} if name == "entropy" else {})
            questions.append(Question(prompt, Amount(value, slips), key_text(value, translate)))
            label, text = translate("units.classes", count=classes), translate.fixed(value)
            solution.append(impurity_line(CRITERIA[name], [1] * classes, text, translate, label))
    intro, hint = (translate(f"exercise.course_6.{part}") for part in ("intro", "hint"))
    solution += [translate("guided.general"), why_either]
    return Exercise(intro, [*questions, choice], hint, solution, page="compare", place={"view": "impurity"})
