// Reduced-error pruning: each branch, from the leaves up, against the leaf that could replace it.

import { el } from "../../player/dom.js";
import { AlgorithmPanel, depthFirst } from "../../player/panels/algorithm.js";
import { DataPanel } from "../../player/panels/data.js";
import { group } from "../../player/panels/panel.js";
import { RankingPanel } from "../../player/panels/ranking.js";
import { ScorePanel } from "../../player/panels/scores.js";
import { onScreen, TabGroup } from "../../player/panels/tabbed.js";
import { remarksView } from "../../player/panels/working.js";
import { numbered } from "../../player/shell/tabs.js";
import { TreeModel } from "../../player/tree/model.js";
import { TreeView } from "../../player/tree/view.js";
import { prunedLook, trials } from "./cuts.js";

/**
 * @param {Context<ReducedBoard>} context
 * @returns {Scene}
 */
export function createScene(context) {
  const { board, translate, go } = context;
  const model = new TreeModel(board);
  const { cutAt, frameOf } = trials(model, board.frames);
  const tree = new TreeView(context, model, (node) => go(frameOf(node)));
  const data = new DataPanel(context, model);
  const trial = new RankingPanel(context, "trial");
  const remarks = remarksView(context);
  const scores = board.chart && new ScorePanel(context, board.chart, translate("scores"), { pick: go });
  const algorithm = new AlgorithmPanel(context, board.listing);
  const more = new TabGroup(context, 1, [
    [translate("tab_data"), data],
    [translate("algorithm"), algorithm],
  ]);
  return {
    ...numbered,
    stage: el(
      "div",
      "stage",
      ...(scores
        ? [group("column", 1.2, tree, trial, remarks), group("column", 1, scores, more)]
        : [group("column", 1, tree), more.element]),
    ),
    show(frame) {
      const { node: id, sides, cut, highlight } = board.frames[frame];
      const focus = id === null ? null : model.node(id);
      const entries = sides.map(([value, share], leaf) => ({
        label: translate(leaf ? "as_leaf" : "as_branch"),
        value,
        share,
        current: Boolean(leaf) === cut,
      }));
      trial.show(translate("trial"), entries, focus ? "" : translate("rule"));
      remarks.show(board.frames[frame]);
      algorithm.show(highlight, () =>
        highlight.lines.length ? depthFirst(model, board.calls, focus ?? model.nodes[0], !focus) : null,
      );
      const splits = (/** @type {TreeNode} */ node) => node.split !== null && cutAt(node.id) > frame;
      tree.show(frame, {
        focus,
        close: !scores,
        highlight: (node) => node === focus,
        look: (node) => prunedLook(cutAt, node, frame, node === focus),
      });
      const at = Math.min(frame, board.frames.length - 2);
      return Promise.all([onScreen(data) && data.show({ isSplit: splits, focus, undimmed: true }), scores?.show(at)]);
    },
  };
}
