// The growth of a tree: look, search and split at each node, in the order the engine decided them.

import { button, el, fill, set } from "../../player/dom.js";
import { DataPanel } from "../../player/panels/data.js";
import { factList, group, scroller } from "../../player/panels/panel.js";
import { RankingPanel } from "../../player/panels/ranking.js";
import { SearchPanel } from "../../player/panels/search.js";
import { remarksView, WorkingPanel } from "../../player/panels/working.js";
import { TreeModel } from "../../player/tree/model.js";
import { TreeView } from "../../player/tree/view.js";
import { Guesses } from "./guesses.js";

const PHASES = ["look", "search", "split"];

/** @param {Context<GrowBoard>} context */
export function createScene(context) {
  return new GrowScene(context);
}

/** @implements {Scene} */
export class GrowScene {
  /** @param {Context<GrowBoard>} context */
  constructor(context) {
    const { board } = context;
    this.context = context;
    this.model = new TreeModel(board);
    /** The first and the last frame of each node. @type {Map<number | null, Range2>} */
    this.spans = new Map();
    for (const [frame, { node }] of board.frames.entries())
      this.spans.set(node, [this.spans.get(node)?.[0] ?? frame, frame]);
    this.segments = [...this.spans.values()].map(([first]) => first);
    this.shown = -1;
    /** The feature that the user picked in this frame's ranking. @type {number | null} */
    this.picked = null;
    this.pick = (/** @type {number} */ rival) => {
      this.picked = rival;
      context.redraw();
    };
    this.tree = new TreeView(context, this.model, (node) => context.go(this.span(node.id)[1]));
    this.remarks = remarksView(context);
    this.working = new WorkingPanel(context);
    this.search = new SearchPanel(context, this.model, this.pick);
    this.ranking = new RankingPanel(context);
    this.data = new DataPanel(context, this.model);
    this.guesses = new Guesses(context, this.search, this.ranking);
    this.phases = el("div", "phases");
    this.aside = el("div", "aside", {}, !board.page?.only && this.guesses.switch, this.phases);
    const left = group(
      "column",
      board.rows.asTable ? 1.65 : 1,
      this.tree,
      this.guesses.element,
      this.remarks,
      this.working,
    );
    const right = board.rows.asTable
      ? [group("column", 1, this.search, this.ranking), group("column", 1.3, this.data)]
      : [group("column", 1, this.search, group("row", 1, this.ranking, this.data))];
    this.stage = el("div", "stage", { "data-one-feature": board.rows.columns.length === 1 }, left, ...right);
  }

  /** @param {number | null} id */
  span(id) {
    return /** @type {Range2} */ (this.spans.get(id));
  }

  /** @param {number} frame */
  place(frame) {
    const { node, phase } = this.context.board.frames[frame];
    const path = node === null ? "" : this.model.node(node).path;
    const search = node === null ? null : this.context.board.decisions[node].search;
    const rival = this.picked === null || frame !== this.shown ? "" : String(search?.rivals[this.picked].feature);
    return { node: path, phase: phase === "leaf" ? "" : phase, rival, guess: this.guesses.on ? "1" : "" };
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  gate(from, to) {
    return this.guesses.gate(from, to);
  }

  /** @param {Params} place */
  find({ node: path, phase, guess, rival }) {
    this.guesses.on = guess === "1" || this.guesses.made.size > 0;
    if (phase === "end" || phase === "pruned") return this.span(null)[Number(phase === "pruned")];
    // In a tree that has changed, the nearest node above it.
    const node = this.model.nodes.findLast((other) => `${path || "root"}.`.startsWith(`${other.path}.`));
    if (!node) return -1;
    const linked = this.context.board.decisions[node.id].search?.rivals.findIndex(
      ({ feature }) => String(feature) === rival,
    );
    this.picked = linked === undefined || linked < 0 ? null : linked;
    const [first, last] = this.span(node.id);
    return Math.min(last, first + Math.max(0, PHASES.indexOf(phase)));
  }

  /** @param {number} frame */
  position(frame) {
    const { board, say } = this.context;
    const { node } = board.frames[frame];
    return node === null
      ? say("finished")
      : say("position", { number: this.segments.indexOf(this.span(node)[0]) + 1, total: this.model.nodes.length });
  }

  /** @param {number} frame */
  show(frame) {
    const { board } = this.context;
    const { node: id, phase } = board.frames[frame];
    const node = id === null ? null : this.model.node(id);
    const fresh = frame !== this.shown;
    if (fresh) {
      if (this.shown >= 0) this.picked = null;
      this.showPhases(frame);
    }
    this.shown = frame;
    set(this.stage, { "data-phase": phase, "data-asking": phase === "look" && this.guesses.awaits(id) });
    this.remarks.show(board.frames[frame], node?.path);
    this.guesses.show(frame, fresh);
    const decided = (/** @type {TreeNode} */ other) => this.span(other.id)[1] <= frame;
    // The working and the remarks come first: they decide how much room the tree has.
    const searched = node ? this.showDecision(node, phase, fresh) : this.showEnding(phase);
    const tops = board.endings[phase]?.cut ?? [];
    const gone = (/** @type {TreeNode} */ other) => tops.some((top) => this.model.holds(top, other.id));
    const cut = this.data.show({
      isSplit: (other) => other.split !== null && decided(other) && !gone(other),
      focus: node,
      cutting: phase === "split",
    });
    this.tree.setTitle(this.context.say(node ? "tree" : phase === "end" ? "tree_whole" : "tree_pruned"));
    this.tree.show(frame, {
      focus: node,
      lit: (other) => (phase === "split" ? other.parent === id : other === node),
      look: (other) => {
        if (tops.includes(other.id)) return ["leaf", "prediction"];
        if (gone(other)) return ["pruned", other.split ? "question" : "prediction"];
        if (other.parent !== null && !decided(this.model.node(other.parent))) return ["hidden", "waiting"];
        if (!decided(other)) return other === node ? ["active", "deciding"] : ["waiting", "waiting"];
        return [other === node ? "active" : other.split ? "split" : "leaf", other.split ? "question" : "prediction"];
      },
    });
    return Promise.all([searched, cut]);
  }

  /**
   * @param {TreeNode} node
   * @param {GrowFrame["phase"]} phase
   * @param {boolean} fresh
   */
  showDecision(node, phase, fresh) {
    const { board } = this.context;
    const decision = board.decisions[node.id];
    const { search, checks, own } = decision;
    if (phase === "look" || !search) {
      this.working.show(own);
      if (phase === "look" && this.guesses.awaits(node.id)) return this.guesses.ask(node);
      if (checks) this.ranking.showChecks(checks);
      else this.ranking.showFeatures();
      return this.search.showRows(node, decision);
    }
    const chosen = this.picked ?? (phase === "split" ? search.taken : null) ?? 0;
    const { working, question } = search.rivals[chosen];
    if (phase === "search" && this.picked === null) this.working.show(search.rule);
    else this.working.show(working, question);
    this.ranking.showRivals(search, chosen, this.pick);
    return this.search.showSearch(node, decision, chosen, fresh);
  }

  /** @param {string} phase */
  showEnding(phase) {
    const { board, say } = this.context;
    const { working, facts, importances } = board.endings[phase];
    this.working.show(working);
    this.search.present(say("facts"), scroller("centred", factList(facts)));
    const entries = importances.map(([feature, value, share]) => ({
      label: board.rows.columns[feature].name,
      value,
      share,
    }));
    this.ranking.show(say("importances"), entries);
  }

  /** @param {number} frame */
  showPhases(frame) {
    const { board, say, go } = this.context;
    const { node, phase } = board.frames[frame];
    const names = node === null ? [] : phase === "leaf" ? ["leaf"] : PHASES;
    const first = this.span(node)[0];
    const focused = [...this.phases.children].indexOf(/** @type {Element} */ (document.activeElement));
    fill(
      this.phases,
      ...names.map((key, at) =>
        button("phase", { "aria-current": key === phase && "step" }, () => go(first + at), say(key)),
      ),
    );
    /** @type {HTMLElement | undefined} */ (this.phases.children[focused])?.focus();
  }
}
