// Two trees side by side. Each frame names its two, and the nodes to point out in them.

import { el, set } from "../../player/dom.js";
import { DataPanel } from "../../player/panels/data.js";
import { group } from "../../player/panels/panel.js";
import { remarksView } from "../../player/panels/working.js";
import { numbered } from "../../player/shell/tabs.js";
import { TreeModel } from "../../player/tree/model.js";
import { wholeTree } from "../../player/tree/whole.js";

/**
 * @param {Context<PairBoard>} context
 * @returns {Scene}
 */
export function createScene(context) {
  const { board } = context;
  const sides = board.sides.map(({ tree, rows, title, footnote }) => {
    const own = { ...context, board: rows ? { ...board, tree, rows } : board };
    const whole = wholeTree(own, tree, title, footnote);
    const data = rows && new DataPanel(own, new TreeModel(own.board));
    return { whole, data, element: group("column", 1, whole.view, ...(data ? [data] : [])) };
  });
  const remarks = remarksView(context);
  return {
    ...numbered,
    stage: el("div", "stage", group("column", 1, group("row", 1, ...sides), remarks)),
    show(frame) {
      const { sides: visible, marked } = board.frames[frame];
      remarks.show(board.frames[frame]);
      for (const [at, { element }] of sides.entries()) set(element, { hidden: !visible.includes(at) });
      return Promise.all(
        visible.map((side, at) => {
          sides[side].whole.show(frame, marked[at]);
          return sides[side].data?.show({ isSplit: ({ split }) => split !== null, focus: null });
        }),
      );
    },
  };
}
