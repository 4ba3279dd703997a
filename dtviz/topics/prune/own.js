// C4.5's and rpart's own pruning: a branch on trial with its three estimates, or a line of the cp table.

import { button, el, fill, set, table } from "../../player/dom.js";
import { AlgorithmPanel } from "../../player/panels/algorithm.js";
import { group, Panel, scroller } from "../../player/panels/panel.js";
import { RankingPanel } from "../../player/panels/ranking.js";
import { TabGroup } from "../../player/panels/tabbed.js";
import { remarksView, WorkingPanel } from "../../player/panels/working.js";
import { numbered } from "../../player/shell/tabs.js";
import { TreeModel } from "../../player/tree/model.js";
import { TreeView } from "../../player/tree/view.js";
import { cutFrames, prunedLook } from "./cuts.js";

/**
 * @param {Context<OwnBoard>} context
 * @returns {Scene}
 */
export function createScene(context) {
  const { board, host, translate } = context;
  const pictures = [board.tree, ...board.pictures].map((picture, at) => prunedPicture(context, picture, at));
  const trial = new RankingPanel(context, "trial");
  const sheet = board.sheet && cpTable(context, board.sheet);
  const working = new WorkingPanel(context, true);
  const algorithm = new AlgorithmPanel(context, board.listing);
  const remarks = remarksView(context);
  const offers = el("div", "remarks");
  const more = new TabGroup(context, 1, [
    [translate("working"), working],
    [translate("algorithm"), algorithm],
  ]);
  return {
    ...numbered,
    stage: el(
      "div",
      "stage",
      group("column", 1.15, ...pictures.map(({ view }) => view), remarks, offers),
      group("column", 1, sheet?.panel ?? trial, more),
    ),
    show(frame) {
      const { picture, sides, line, offer, subject, highlight } = board.frames[frame];
      const entries = sides.map(([label, value, share, current]) => ({ label, value, share, current }));
      if (sheet) sheet.show(line);
      else
        trial.show(
          translate(highlight.note ? "mistakes" : "estimates"),
          entries,
          sides.length ? "" : translate("rule"),
        );
      working.show(board.frames[frame].working, subject);
      algorithm.show(highlight);
      remarks.show(board.frames[frame]);
      const use = () => host.send?.({ type: "cp", cp: offer?.[1] });
      fill(offers, offer && host.send && el("p", "", button("button small", {}, use, offer[0])));
      for (const [at, { view }] of pictures.entries()) set(view.element, { hidden: at !== picture });
      pictures[picture].show(frame);
    },
  };
}

/**
 * One of the tree's shapes, with the cuts that are made while it has that shape.
 * @param {Context<OwnBoard>} context
 * @param {TreePicture} picture
 * @param {number} which
 */
function prunedPicture(context, picture, which) {
  const { board, go } = context;
  const model = new TreeModel({ tree: picture, rows: board.rows });
  const own = [...board.frames.entries()].filter(([, frame]) => frame.picture === which);
  const cuts = new Map(own.flatMap(([at, { cut }]) => cut.map((id) => [id, at])));
  const cutAt = cutFrames(model, (id) => cuts.get(id));
  const pick = (/** @type {TreeNode} */ { id }) => {
    const tried = own.find(([, { focus }]) => focus.includes(id));
    if (tried) go(tried[0]);
  };
  const view = new TreeView(context, model, pick);
  return {
    view,
    /** @param {number} frame */
    show(frame) {
      const { focus, marked } = board.frames[frame];
      view.show(frame, {
        focus: model.byId.get(focus[0]) ?? null,
        highlight: (node) => focus.includes(node.id) || (marked !== null && model.holds(marked, node.id)),
        look: (node) => prunedLook(cutAt, node, frame, focus.includes(node.id) || node.id === marked),
      });
    },
  };
}

/**
 * @param {Context<OwnBoard>} context
 * @param {NonNullable<OwnBoard["sheet"]>} sheet
 */
function cpTable(context, { title, header, rows, note }) {
  const panel = new Panel(context, "cp", title);
  const open = (/** @type {number} */ at) => context.go(context.board.frames.findIndex(({ line }) => line === at));
  const lines = rows.map(([cp, ...cells], at) => {
    const first = el("th", "", { scope: "row" }, el("button", "", { type: "button" }, cp));
    const line = el("tr", "", first, ...cells.map((cell) => el("td", "", cell)));
    line.addEventListener("click", () => open(at));
    return line;
  });
  const list = scroller("table cp-table", table(header, lines));
  panel.hold(el("div", "stack", list, el("p", "note", note)));
  return {
    panel,
    /** @param {number | null} current */
    show(current) {
      for (const [at, line] of lines.entries()) set(line, { "aria-current": at === current && "true" });
      // Scrolling lays the page out, so let the other panels change first.
      queueMicrotask(() => (list.scrollTop = (lines[current ?? 0]?.offsetTop ?? 0) - list.clientHeight / 2));
    },
  };
}
