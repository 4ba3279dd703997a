// A finished tree, for scenes that set one beside another.

import { el } from "../dom.js";
import { TreeModel } from "./model.js";
import { nodeLook, TreeView } from "./view.js";

/**
 * @param {Context} context
 * @param {TreePicture} picture
 * @param {string} title
 * @param {string} [footnote]
 */
export function wholeTree(context, picture, title, footnote) {
  const model = new TreeModel({ tree: picture, rows: context.board.rows });
  const view = new TreeView(context, model);
  view.setTitle(title);
  view.window.firstElementChild?.setAttribute("aria-label", title);
  if (footnote) view.element.append(el("p", "footnote", footnote));
  return {
    model,
    view,
    /**
     * @param {number} frame
     * @param {number[]} [marked] The nodes to point out.
     */
    show(frame, marked = []) {
      view.show(frame, {
        focus: model.byId.get(marked[0]) ?? null,
        highlight: (node) => marked.includes(node.id),
        look: (node) => nodeLook(node.split, marked.includes(node.id)),
      });
    },
  };
}
