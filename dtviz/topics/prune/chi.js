// χ² pruning: each split over leaves, with its observed and expected counts, at the level that a slider sets.

import { el, fill, set, table } from "../../player/dom.js";
import { group, Panel, scroller } from "../../player/panels/panel.js";
import { remarksView, WorkingPanel } from "../../player/panels/working.js";
import { numbered } from "../../player/shell/tabs.js";
import { TreeModel } from "../../player/tree/model.js";
import { TreeView } from "../../player/tree/view.js";
import { prunedLook, trials } from "./cuts.js";

/**
 * @param {Context<ChiBoard>} context
 * @returns {Scene}
 */
export function createScene(context) {
  const { board, translate, go } = context;
  const model = new TreeModel(board);
  const { cutAt, frameOf } = trials(model, board.frames);
  const tree = new TreeView(context, model, (node) => go(frameOf(node)));
  const counts = new Panel(context, "counts", translate("counts"));
  const working = new WorkingPanel(context, true);
  const remarks = remarksView(context);
  const left = group("column", 1.2, tree, levelSlider(context), remarks);
  return {
    ...numbered,
    stage: el("div", "stage", left, group("column", 1, counts, working)),
    show(frame) {
      const shown = board.frames[frame];
      const focus = shown.node === null ? null : model.node(shown.node);
      const line = (/** @type {string[]} */ [name, ...cells]) =>
        el("tr", "", el("th", "", { scope: "row" }, name), ...cells.map((cell) => el("td", "", cell)));
      counts.hold(
        shown.counts
          ? scroller("table chi-table", table(shown.counts.header, shown.counts.rows.map(line)))
          : el("p", "note", translate("rule")),
      );
      working.show(shown.working, "");
      remarks.show(shown);
      tree.show(frame, {
        focus,
        highlight: (node) => node === focus,
        look: (node) => prunedLook(cutAt, node, frame, node === focus),
      });
    },
  };
}

/**
 * A file has no server to prune again, so there it only names the level.
 * @param {Context<ChiBoard>} context
 */
function levelSlider({ board: { levels, level }, host, translate }) {
  const text = el("strong", "", levels[level][1]);
  const slider = /** @type {HTMLInputElement} */ (
    el("input", "", { type: "range", max: levels.length - 1, "data-keeps-focus": "level" })
  );
  const name = () => {
    fill(text, levels[Number(slider.value)][1]);
    set(slider, { "aria-valuetext": levels[Number(slider.value)][1] });
  };
  slider.value = String(level);
  name();
  slider.addEventListener("input", name);
  slider.addEventListener("change", () => host.send?.({ type: "level", level: levels[Number(slider.value)][0] }));
  return el("label", "level", { "data-own-keys": true }, translate("level"), host.send && slider, text);
}
