"""AdaBoost's story. A round has four frames: the search, its error, the new weights, and the vote so far."""

import numpy as np

from dtviz import progress
from dtviz.engine import Dataset, Split, candidates
from dtviz.engine.data import Floats
from dtviz.engine.ensembles import AdaBoost, Round
from dtviz.story.conditions import Wording
from dtviz.story.formula import Line, summed, tex
from dtviz.story.rounds import alpha_line, error_line, weight_line, weight_text, z_line
from dtviz.story.scale import measure_name
from dtviz.story.search import thin
from dtviz.text import Words
from dtviz.topics.ensembles.parts import Bars, EnsembleBoard, Scatter, Sheet
from dtviz.topics.ensembles.teller import MOST_TOLD, Teller, entry

MOST_RIVALS = 12
MOST_TERMS = 5


def adaboost_board(team: AdaBoost, say: Words, test: Dataset | None = None) -> EnsembleBoard:
    tried = [*team.rounds, *filter(None, [team.dropped])]
    story = AdaBoostStory(team, Teller(team, [one.tree for one in tried], test, say), tried[0])
    tallies = list(team.tallies(story.canvas.columns))
    for m in progress.each(range(min(len(team), MOST_TOLD))):
        story.round(m, tallies[m])
    story.end(tallies[-1] if tallies else None)
    return story.teller.board()


class AdaBoostStory:
    def __init__(self, team: AdaBoost, teller: Teller, first: Round) -> None:
        self.team, self.teller, self.say, self.canvas = team, teller, teller.say, teller.canvas
        self.classes = len(team.data.classes or ())
        self.lines = teller.fit_lines(team)
        self.chart = teller.chart(self.say("team.errors"), self.lines) if len(team) else 0
        self.weights = self._weights(first.before)
        teller.chapter("rounds")
        alike = np.ptp(first.before) == 0
        caption = teller.caption(
            "ada.start" if alike else "ada.start_weighted",
            accent=weight_text(first.before.item(0), self.say),
            count=len(team.data),
        )
        plot: Scatter = {**self.canvas.bare(self.say("ada.sized")), "sizes": teller.sizes(first.before)}
        teller.frame("start", caption, plot, {self.say("ada.weight"): self.weights})["sheet"] = teller.recipe(
            "ada.recipe"
        )

    def _weights(self, weights: Floats) -> int:
        return self.teller.column(weight_text(one, self.say) for one in weights[self.teller.listed].tolist())

    def _rule(self, one: Round) -> str:
        """A stump's question, with what each of its branches answers."""
        leaves = one.tree.nodes[1:] if one.tree.depth == 1 and one.tree.leaves <= MOST_TERMS else ()
        return " → ".join(
            filter(
                None,
                [
                    self.teller.first_question(one.tree),
                    " / ".join(map(self.teller.wording.prediction, leaves)),
                ],
            )
        )

    def _search(self, one: Round, m: int, number: int) -> tuple[Scatter, dict[str, int], int]:
        """The frame in which the round's tree is found. Returns what later frames show again."""
        teller, say, tree = self.teller, self.say, one.tree
        output, title = (
            np.eye(self.classes)[tree.predict(self.canvas.columns).astype(int)],
            say("team.tree", number=m + 1),
        )
        plot: Scatter = {
            **self.canvas.picture(say("ada.own", number=m + 1), output),
            "sizes": teller.sizes(one.before),
        }
        columns = {say("ada.weight"): self.weights, title: teller.answered(output)}
        key = "deep" if tree.depth > 1 else "error" if tree.options.criterion.name == "error" else "impurity"
        root = tree.nodes[0]
        ties = say.some([*map(teller.wording.question, root.ties)], 3)
        caption = teller.caption(
            f"ada.search_{key}",
            say("ada.tie", others=ties) * bool(root.ties and not root.chosen),
            say("ada.one_answer")
            * (tree.depth == 1 and len({node.prediction for node in tree.nodes[1:]}) == 1),
            accent=self.teller.first_question(one.tree),
            number=m + 1,
            measure=measure_name(tree, say),
        )
        frame = teller.frame(f"search{m + 1}", caption, plot, columns)
        frame["member"], frame["bars"] = teller.member(tree, title, number), self._rivals(one)
        return (
            {**plot, "title": say("ada.ringed"), "rings": self.canvas.shown(one.wrong)},
            columns,
            frame["member"],
        )

    def _rivals(self, one: Round) -> Bars:
        """Each feature's best question; or with one feature, its thresholds."""
        say, tree, root = self.say, one.tree, one.tree.nodes[0]
        splits: list[Split] = list(root.rivals[:MOST_RIVALS])
        tried = len(root.rivals)
        if len(splits) == 1 and splits[0].threshold is not None:
            found = candidates(tree, root.id, splits[0].feature)
            splits, tried = (
                [*map(found.split, thin(found.gain, found.best[0], MOST_RIVALS).tolist())],
                len(found.gain),
            )
        by_error, wording = tree.options.criterion.name == "error", Wording(tree.data, say)
        entries = [
            entry(
                wording.question(split),
                weight_text(left, say) if by_error else say.fixed(left),
                left / (root.impurity or 1),
                current=bool(root.split) and root.takes(split),
            )
            for split in splits
            for left in [root.impurity - split.gain if root.impurity - split.gain > 1e-12 else 0.0]
        ]
        title = say("ada.by_error") if by_error else say("ada.by_impurity", measure=measure_name(tree, say))
        note = say("ada.some_tried", shown=len(splits), count=tried) * (len(splits) < tried)
        return {"title": title, "entries": entries, "note": note}

    def round(self, m: int, tally: Floats) -> None:
        teller, say, one = self.teller, self.say, self.team.rounds[m]
        plot, columns, member = self._search(one, m, m + 1)
        if one.error == 0:
            return
        facts = {
            "count": int(self.team.data.counts_of(np.flatnonzero(one.wrong)).sum()),
            "error": weight_text(one.error, say),
            "number": m + 1,
        }
        caption = teller.caption(
            "ada.error",
            say("ada.twice") * (m == 0),
            say("ada.samme", count=self.classes) * (m == 0 and self.classes > 2),
            accent=f"α = {say.number(one.alpha, 4)}",
            **facts,
        )
        lines = [error_line(one, say), alpha_line(one, self.classes, self.team.rate, say)]
        frame = teller.frame(f"error{m + 1}", caption, plot, columns, lines)
        frame["member"] = member

        self.weights, held = self._weights(one.after), float(one.after[one.wrong].sum())
        caption = teller.caption("ada.weights", accent=weight_text(held, say), **facts)
        lines = [z_line(one, say)]
        for rows, key in ((one.wrong, "ada.wrong_row"), (~one.wrong, "ada.right_row")):
            row = next((int(at) for at in teller.listed if rows[at]), int(rows.argmax()))
            lines.append(weight_line(one, row, say(key, row=teller.row_name(row)), say))
        plot = {**plot, "title": say("ada.resized"), "sizes": teller.sizes(one.after)}
        frame = teller.frame(
            f"weights{m + 1}", caption, plot, columns | {say("ada.new_weight"): self.weights}, lines
        )
        frame["member"] = member
        self._vote(f"vote{m + 1}", "ada.vote" if m else "ada.first_vote", m, tally)

    def _vote(self, name: str, key: str, m: int, tally: Floats, *remarks: str) -> None:
        teller, say = self.teller, self.say
        shares, lost = tally / tally.sum(axis=1, keepdims=True), self.lines["training"]["texts"][m]
        caption = teller.caption(
            key,
            *remarks,
            accent=lost,
            count=m + 1,
            test=[*self.lines.values()][-1]["texts"][m],
            alpha=say.number(self.team.weights[m]),
        )
        plot: Scatter = {
            **self.canvas.picture(say("ada.together", count=m + 1), shares),
            "rings": teller.wrong(shares),
        }
        columns = {say("ada.vote_column"): teller.answered(shares)}
        if self.classes == 2:
            sums = (tally[:, 1] - tally[:, 0])[: len(teller.listed)].tolist()
            columns = {"F": teller.column(map(say.fixed, sums))} | columns
        frame = teller.frame(name, caption, plot, columns, self._sum(m))
        frame["chart"], frame["sheet"] = (self.chart, m), self._rounds(m)

    def _sum(self, m: int) -> list[Line]:
        if self.classes != 2:
            return []
        terms = [
            f"{tex(self.say.number(alpha, 4))} h_{{{at}}}"
            for at, alpha in enumerate(self.team.weights[: m + 1], 1)
        ]
        if len(terms) > MOST_TERMS:
            terms[MOST_TERMS - 2 : -1] = [r"\cdots"]
        label = self.say("ada.signs", label=self.teller.wording.label((self.team.data.classes or ())[1])[:12])
        return [Line(label, tuple(summed(terms, "F = ")))]

    def _rounds(self, last: int) -> Sheet:
        """The table that students fill in, as far as it has got."""
        say, first = self.say, max(0, last - MOST_RIVALS + 1)
        rows = [
            [str(m + 1), self._rule(one), weight_text(one.error, say), say.fixed(one.alpha), z]
            for m, one in enumerate(self.team.rounds[first : last + 1], first)
            for z in [say.fixed(one.Z) if one.error else "–"]
        ]
        head = ["#", say("ada.question"), "ε", "α", "Z"]
        return {"title": say("ada.rounds"), "head": head, "rows": rows, "marked": [len(rows) - 1]}

    def end(self, tally: Floats | None) -> None:
        teller, say, team = self.teller, self.say, self.team
        if team.dropped:
            plot, columns, member = self._search(team.dropped, len(team), 0)
            chance = weight_text(1 - 1 / self.classes, say)
            caption = teller.caption(
                "ada.chance", say("ada.deeper"), accent=weight_text(team.dropped.error, say), chance=chance
            )
            teller.frame("chance", caption, plot, columns, [error_line(team.dropped, say)])["member"] = member
        if tally is not None:
            teller.chapter("end")
            key = "ada.perfect" if team.rounds[-1].error == 0 else "ada.end"
            key += "_tested" * (key == "ada.end" and "test" in self.lines)
            told = say("team.first_rounds", count=MOST_TOLD) * (len(team) > MOST_TOLD)
            self._vote("end", key, len(team) - 1, tally, told)
