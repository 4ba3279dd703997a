// An empty plane to paint on. Its points wait here until they are of two classes, and so make a tree.

import { button, el, fill } from "../../player/dom.js";
import { Editor, workbench } from "../../player/edit/editor.js";
import { Points } from "../../player/edit/points.js";
import { group, Panel } from "../../player/panels/panel.js";
import { RegionsView } from "../../player/panels/regions.js";
import { store, storedNotes } from "../../player/stored.js";
import { TreeModel } from "../../player/tree/model.js";

/** The note that keeps them through a reload. */
const NOTE = "plane";

class FirstPoints extends Editor {
  answered() {
    const classes = new Set(workbench.waiting.map(({ cells }) => cells?.at(-1)?.[1]));
    store(NOTE, classes.size === 1 ? JSON.stringify(workbench.waiting) : "");
    if (classes.size > 1) super.answered();
    else workbench.sent = [];
  }
}

/** @returns {Edit[]} */
function keptPoints() {
  try {
    return [...JSON.parse(storedNotes()[NOTE] ?? "[]")];
  } catch {
    return [];
  }
}

/**
 * @param {Context<PlaneBoard>} context
 * @returns {Scene}
 */
export function createScene(context) {
  const { board, host, translate } = context;
  const blank = { answered: "", sentence: "", changed: [], undo: false, reset: false, newClass: null };
  const editor = new FirstPoints(context, { ...blank, original: "plane", drawn: true });
  if (host.send && !workbench.waiting.length) workbench.waiting = keptPoints();
  const view = new RegionsView(context, new TreeModel(board));
  view.range = () => [0, 10];
  const points = new Points(view, host.send ? editor : null);
  const panel = new Panel(context, "plane", translate("data"));
  fill(editor.tools, ...[...editor.tools.children].slice(1, -1));
  fill(editor.element, editor.tools);
  panel.hold(el("div", "stack", view.element, host.send && editor.element));
  // The plane is already where Grow will have it, so that it does not move from under the brush.
  const tree = new Panel(context, "no-tree", translate("tree"));
  tree.hold(el("p", "note", translate("no_tree")));
  const leave = () => {
    workbench.original = "";
    store(NOTE, "");
    host.send?.({ type: "leave" });
  };
  return {
    stage: el("div", "stage", group("column", 1.2, tree), group("column", 1, panel)),
    controls: host.send ? [button("button", {}, leave, `← ${translate("leave_plane")}`)] : [],
    caption: () => (host.send ? null : { ...board.frames[0], detail: translate("needs_app") }),
    place: () => ({}),
    find: () => 0,
    async show() {
      editor.show(false);
      if (await view.plot.draw("", () => view.figure([0, 1]))) fill(view.plot.under, view.plot.ground());
      points.show([0, 1]);
    },
  };
}
