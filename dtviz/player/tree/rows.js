// What a click on a node opens: the way to it, and its rows.

import { button, el, fill, iconButton, set } from "../dom.js";
import { classLines } from "../panels/bars.js";
import { scroller } from "../panels/panel.js";
import { TableView } from "../panels/table.js";
import { grouped } from "../text.js";

export class NodeRows {
  /**
   * @param {Context} context
   * @param {import("./model.js").TreeModel} model
   * @param {boolean} listed Whether the storyboard's rows are those of this tree. If not, they are only counted.
   */
  constructor(context, model, listed) {
    this.context = context;
    this.model = model;
    this.listed = listed;
    /** @type {TableView | undefined} */
    this.table = undefined;
    this.element = el("div", "node-rows", {
      hidden: true,
      role: "group",
      "aria-label": context.translate("node_rows"),
    });
  }

  /**
   * @param {TreeNode} node
   * @param {boolean} low Whether the node is low in its window, so that its rows go above it.
   * @param {(() => void) | undefined} go Goes to the node's own step.
   */
  open(node, low, go) {
    const { board, translate } = this.context;
    const way = [];
    for (let below = node; below.parent !== null; below = this.model.node(below.parent))
      way.unshift(`${this.model.node(below.parent).question} ${below.answer}`);
    if (this.listed) this.table ??= new TableView(this.context, this.model);
    const head = el(
      "div",
      "head",
      el("strong", "", `${node.size} · ${grouped(node.impurity)}`),
      go && button("link", {}, go, translate("go_there")),
      iconButton("close", translate("close"), () => this.close(), "tool close"),
    );
    const counts = node.counts ? classLines(board, node.counts) : el("p", "", node.summary);
    this.table?.show({ focus: node, isSplit: () => false }, true);
    const sample = this.table?.partial && el("p", "note", translate("some_rows"));
    const path = el("p", "note", way.join(" → ") || translate("all_rows"));
    fill(this.element, head, path, this.table?.element ?? scroller("", counts), sample);
    set(this.element, { hidden: false, "data-above": low });
  }

  close() {
    if (!this.element.hidden) this.element.hidden = true;
  }
}
