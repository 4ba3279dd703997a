// Pre-pruning beside post-pruning: a validation curve for each limit, and the trees that they lead to.

import { button, el, fill, set } from "../../player/dom.js";
import { group } from "../../player/panels/panel.js";
import { ScorePanel } from "../../player/panels/scores.js";
import { numbered } from "../../player/shell/tabs.js";
import { wholeTree } from "../../player/tree/whole.js";

/**
 * @param {Context<EarlyBoard>} context
 * @returns {Scene}
 */
export function createScene(context) {
  const { board, host, translate } = context;
  const pruned = wholeTree(context, board.tree, board.frames[0].pruned, board.scores);
  const stopped = board.frames.map(({ tree, title, scores }) => wholeTree(context, tree, title, scores));
  const picked = context.display.get("markers").split(".");
  const cursors = board.charts.map(({ marks, x }, which) =>
    /^\d+$/.test(picked[which]) && picked[which] in x ? Number(picked[which]) : marks[0].at,
  );
  const charts = board.charts.map((chart, which) => {
    const pick = (/** @type {number} */ at) => {
      cursors[which] = at;
      context.display.set("markers", cursors.join("."));
      context.redraw();
    };
    const last = which === board.charts.length - 1;
    return new ScorePanel(context, chart, translate(last ? "after" : "before"), {
      pick,
      kind: last ? "scores" : "limits",
    });
  });
  const xor = button("button small", {}, () => host.send?.({ type: "xor" }), translate("xor"));
  const offer = el("span", "");
  const left = group("column", 1, ...stopped.map(({ view }) => view));
  const trees = group("row", 1.65, left, group("column", 1, pruned.view));
  return {
    ...numbered,
    stage: el("div", "stage", group("column", 1, trees, group("row", 1, ...charts))),
    show(frame) {
      const { lost, limit, values } = board.frames[frame];
      const last = frame === board.frames.length - 1;
      const marked = { limit, value: values[cursors[frame]] };
      const use = button("button small", {}, () => host.send?.({ type: "limit", ...marked }), translate("use", marked));
      fill(offer, host.send && board.offers && !lost.length && (last ? xor : use));
      charts[frame]?.tools.append(offer);
      for (const [at, { view }] of stopped.entries()) set(view.element, { hidden: at !== frame });
      for (const [at, { element }] of charts.entries())
        set(element, { hidden: at !== frame && at !== charts.length - 1 });
      stopped[frame].show(frame);
      pruned.view.setTitle(board.frames[frame].pruned);
      pruned.show(frame, lost);
      return Promise.all(charts.map((chart, which) => chart.show(cursors[which])));
    },
  };
}
