"""The challenge: within a depth, beat the greedy tree, and reach the best possible one."""

from dataclasses import dataclass

from dtviz.engine import Tree
from dtviz.evaluation.best import against
from dtviz.session.best import best_to, greedy_to
from dtviz.session.built import note_for, put_aside
from dtviz.session.results import Results
from dtviz.session.state import State, event
from dtviz.session.study import Study
from dtviz.story.captions import Caption
from dtviz.story.scores import outcome_text
from dtviz.text import DtvizError, Translator
from dtviz.topics.build.kept import with_built

DEPTHS = (2, 3, 4)


@dataclass(frozen=True)
class Challenge:
    depth: int
    greedy: Tree
    best: Tree

    @classmethod
    def of(cls, results: Results, depth: int) -> "Challenge":
        """Raises `DtvizError` if the search is too large."""
        if not isinstance(best := best_to(results, depth), Tree):
            raise DtvizError("build.no_challenge", why=best)
        return cls(depth, greedy_to(results, depth).tree, best)

    @property
    def can_be_won(self) -> bool:
        return against(self.best, self.greedy) > 0

    def caption(self, translate: Translator) -> Caption:
        key = "build.challenge" if self.can_be_won else "build.match"
        return Caption(translate(key), translate(f"{key}_detail", depth=self.depth, **self._marks(translate)))

    def standing(self, tree: Tree, translate: Translator, *, done: bool) -> str:
        if against(tree, self.best) >= 0:
            key = "won" if self.can_be_won else "matched"
        elif tree.leaves > 1 and against(tree, self.greedy) > 0:
            key = "ahead"
        else:
            key = "lost" if done else "so_far"
        return translate(f"build.{key}", own=outcome_text(tree, translate), **self._marks(translate))

    def _marks(self, translate: Translator) -> dict[str, str]:
        return {"greedy": outcome_text(self.greedy, translate), "best": outcome_text(self.best, translate)}


@event
def start_challenge(state: State) -> State:
    """At the first depth where greedy can be beaten, or else at the deepest that was searched."""
    results = Results(state)
    chosen = Challenge.of(results, DEPTHS[0])
    for depth in DEPTHS[1:]:
        if chosen.can_be_won or not isinstance(best_to(results, depth), Tree):
            break
        chosen = Challenge.of(results, depth)
    return put_aside("aside", state).changed(Study.challenge, chosen.depth)


@event
def end_challenge(state: State) -> State:
    """The tree that was built before it comes back, and the challenge's own is on offer. With none, that stays."""
    note = note_for("aside", Results(state))
    if earlier := state.store.notes.get(note):
        state = with_built(earlier)(put_aside("challenged", state.having(Study.challenge, 0)))
    return state.with_note(note, "").changed(Study.challenge, 0)
