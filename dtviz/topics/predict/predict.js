// One row's way down the tree.

import { el } from "../../player/dom.js";
import { classLines } from "../../player/panels/bars.js";
import { DataPanel } from "../../player/panels/data.js";
import { factList, group, Panel, scroller } from "../../player/panels/panel.js";
import { RankingPanel } from "../../player/panels/ranking.js";
import { TabGroup } from "../../player/panels/tabbed.js";
import { remarksView } from "../../player/panels/working.js";
import { numbered } from "../../player/shell/tabs.js";
import { TreeModel } from "../../player/tree/model.js";
import { nodeLook, TreeView } from "../../player/tree/view.js";

/**
 * @param {Context<PredictBoard>} context
 * @returns {Scene}
 */
export function createScene(context) {
  const { board, translate, go } = context;
  const model = new TreeModel(board);
  const way = board.frames.map(({ node }) => node);
  const tree = new TreeView(context, model, (node) => go(way.findLastIndex((id) => model.holds(id, node.id))));
  const cells = new RankingPanel(context, "cells");
  const shares = new Panel(context, "shares", translate("shares"));
  const data = new DataPanel(context, model);
  const remarks = remarksView(context);
  const tabs = new TabGroup(context, 1.3, [
    [translate("tab_shares"), shares],
    [translate("tab_data"), data],
  ]);
  return {
    ...numbered,
    // A typed row opens on its answer, so its first frame needs a name too.
    place: (frame) => ({ step: String(frame + 1) }),
    stage: el("div", "stage", group("column", 1.9, tree, remarks), group("column", 1, cells, tabs)),
    show(frame) {
      const { node: id, feature, counts, shares: percents } = board.frames[frame];
      const focus = model.node(id);
      const entries = board.cells.map((cell) => ({
        label: board.rows.columns[cell.feature].name,
        value: cell.text,
        current: cell.feature === feature,
      }));
      cells.show(translate("cells"), entries);
      const facts = focus.counts ? classLines(board, counts, percents) : factList([[focus.summary, focus.prediction]]);
      shares.setTitle(translate(way.indexOf(id) < frame ? "own_shares" : "shares"));
      shares.hold(scroller("centred", facts));
      remarks.show(board.frames[frame]);
      tree.show(frame, {
        focus,
        close: true,
        trail: true,
        highlight: (node) => way.slice(0, frame + 2).some((met) => model.holds(node.id, met)),
        look: (node) =>
          board.folded.includes(node.id) ? ["waiting", "waiting"] : nodeLook(node.split, node === focus),
      });
      return data.show({ isSplit: (node) => node.split !== null, focus, point: board.point });
    },
  };
}
