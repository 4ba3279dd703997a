// Weakest-link pruning: everything follows the one alpha slider.

import { el, set } from "../../player/dom.js";
import { AlgorithmPanel } from "../../player/panels/algorithm.js";
import { DataPanel } from "../../player/panels/data.js";
import { group } from "../../player/panels/panel.js";
import { RankingPanel } from "../../player/panels/ranking.js";
import { ScorePanel } from "../../player/panels/scores.js";
import { onScreen, TabGroup } from "../../player/panels/tabbed.js";
import { remarksView, WorkingPanel } from "../../player/panels/working.js";
import { grouped, print } from "../../player/text.js";
import { TreeModel } from "../../player/tree/model.js";
import { TreeView } from "../../player/tree/view.js";
import { cutFrames, prunedLook } from "./cuts.js";
import { branchQuestion, standingBranches } from "./questions.js";

const NO_WORKING = { lines: [], details: [] };

/** @param {Context<PruneBoard>} context */
export function createScene(context) {
  return new PruneScene(context);
}

/** @implements {Scene} */
class PruneScene {
  /** @param {Context<PruneBoard>} context */
  constructor(context) {
    const { board, translate, go } = context;
    this.context = context;
    this.model = new TreeModel(board);
    const cuts = new Map(board.frames.flatMap(({ cut }, frame) => cut.map((id) => [id, frame])));
    this.cutAt = cutFrames(this.model, (id) => cuts.get(id));
    /** An alpha from a link, which may lie between two steps. @type {{frame: number, text: string} | null} */
    this.asked = null;
    this.tree = new TreeView(context, this.model, (node) => go(this.cutAt(node.split ? node.id : node.parent)));
    this.tooBig = el("p", "veil", board.tooBig);
    this.tree.body.append(this.tooBig);
    this.remarks = remarksView(context);
    this.working = new WorkingPanel(context);
    this.data = new DataPanel(context, this.model);
    this.scores = new ScorePanel(context, board.chart, translate("scores"), { pick: go, marks: true });
    this.ranking = new RankingPanel(context, "ranking", translate("weakest"));
    this.costs = new RankingPanel(context, "costs", translate("costs"));
    this.algorithm = new AlgorithmPanel(context, board.listing);
    this.slider = el("input", "range", {
      type: "range",
      min: 0,
      max: board.frames.length - 1,
      "aria-label": translate("alpha"),
    });
    this.slider.addEventListener("input", () => go(this.slider.valueAsNumber));
    this.tabs = new TabGroup(
      context,
      1,
      [
        [translate("tab_data"), this.data],
        [translate("tab_weakest"), this.ranking],
        [translate("tab_costs"), this.costs],
        [translate("algorithm"), this.algorithm],
      ],
      false,
    );
    this.questions = {
      branch: (/** @type {number} */ frame) => branchQuestion(context, this.model, this.cutAt, frame),
    };
    this.menu = el("div", "menu-group", ...this.tabs.tabs);
    this.stage = el(
      "div",
      "stage",
      group("column", 1.39, this.tree, this.remarks, this.working),
      group("column", 1, this.tabs, this.scores),
    );
  }

  /** @param {number} frame */
  place(frame) {
    return { alpha: this.asked?.frame === frame ? this.asked.text : this.context.board.frames[frame].typed };
  }

  /** @param {Params} place */
  find({ alpha: text }) {
    const alpha = Number(text);
    if (!(alpha > 0 && alpha < Infinity)) return -1;
    const { frames } = this.context.board;
    const frame = frames.findLastIndex((other) => other.alpha <= alpha * (1 + 1e-12));
    this.asked = alpha === Number(frames[frame].typed) ? null : { frame, text };
    return frame;
  }

  /** @param {number} frame */
  position(frame) {
    const { board, translate } = this.context;
    const asked = this.asked?.frame === frame && print(board, Number(this.asked.text));
    return translate("alpha_is", { alpha: grouped(asked || board.frames[frame].alphaText) });
  }

  /**
   * A frame's numbers are for the alpha that its step begins at.
   * @param {number} frame
   */
  caption(frame) {
    const { board, translate } = this.context;
    const stated = board.frames[frame];
    if (this.asked?.frame !== frame) return null;
    const same = translate("same_as", { asked: print(board, Number(this.asked.text)), alpha: stated.alphaText });
    return { ...stated, detail: `${same} ${stated.detail}` };
  }

  /** @param {number} frame */
  show(frame) {
    const { board, translate, go } = this.context;
    const { working, totals, nearest, highlight, alphaText } = board.frames[frame];
    const drawn = frame >= board.firstDrawn;
    const weakest = board.frames[frame + 1]?.cut ?? [];
    this.slider.value = String(frame);
    set(this.slider, { "aria-valuetext": this.position(frame) });
    set(this.stage, { "data-undrawn": !drawn });
    this.remarks.show(board.frames[frame]);
    if (working) this.working.show(working, translate("link", { question: board.branches[weakest[0]].label }));
    else this.working.show(NO_WORKING);
    this.algorithm.show(highlight);
    if (onScreen(this.ranking)) this.showRanking(frame, weakest);
    const costs = totals.map(([label, value], at) => ({
      label,
      value,
      current: nearest + at === frame,
      choose: () => go(nearest + at),
    }));
    if (onScreen(this.costs)) this.costs.show(translate("costs"), costs);
    const splits = (/** @type {TreeNode} */ node) => drawn && node.split !== null && this.cutAt(node.id) > frame;
    const focus = weakest.length ? this.model.node(weakest[0]) : null;
    this.tree.setTitle(translate(frame ? "tree" : "tree_full"));
    this.tree.show(frame, {
      focus,
      highlight: (node) => weakest.some((top) => top !== node.id && this.model.holds(top, node.id)),
      look: (node) => (drawn ? prunedLook(this.cutAt, node, frame, weakest.includes(node.id)) : ["hidden", "waiting"]),
    });
    const cuts = onScreen(this.data) && this.data.show({ isSplit: splits, focus, undimmed: true });
    // The folds' trees change inside a step, so its score holds only where it begins. The last is a leaf in every fold.
    const inside = this.asked?.frame === frame && weakest.length > 0;
    const begins = inside ? translate("measured_at", { alpha: grouped(alphaText) }) : "";
    return Promise.all([cuts, this.scores.show(frame, begins)]);
  }

  /**
   * @param {number} frame
   * @param {number[]} weakest
   */
  showRanking(frame, weakest) {
    const { board, translate, go } = this.context;
    const entries = standingBranches(board, this.cutAt, frame).map(({ id, label, leaves, text }) => ({
      label: translate("branch", { question: label, leaves }),
      value: text,
      current: weakest.includes(id),
      choose: () => go(this.cutAt(id)),
    }));
    this.ranking.show(translate("weakest"), entries, frame < board.firstDrawn ? board.tooBig : "");
  }
}
