// Building by hand: pick a leaf, try splits, and send the move to Python, which answers with a new storyboard.

import { button, el, fill, name, refill, set } from "../../player/dom.js";
import { DataPanel } from "../../player/panels/data.js";
import { group } from "../../player/panels/panel.js";
import { RankingPanel } from "../../player/panels/ranking.js";
import { SearchPanel } from "../../player/panels/search.js";
import { remarksView } from "../../player/panels/working.js";
import { scrollToCaption } from "../../player/shell/caption.js";
import { TreeModel } from "../../player/tree/model.js";
import { nodeLook, TreeView } from "../../player/tree/view.js";
import { wholeTree } from "../../player/tree/whole.js";

const COMMANDS = ["undo", "redo", "restart", "finish", "predict"];
const REPEATABLE = ["undo", "redo"];
/** A press that has waited longer than this is no longer meant. */
const MAX_WAIT_MILLISECONDS = 10_000;

/** Commands pressed while Python had another. Each new storyboard takes the next. @type {{type: string, at: number}[]} */
const waiting = [];

/** @param {Context<BuildBoard>} context */
export function createScene(context) {
  return new BuildScene(context);
}

/** @implements {Scene} */
class BuildScene {
  /** @param {Context<BuildBoard>} context */
  constructor(context) {
    const { board, translate } = context;
    this.context = context;
    this.model = new TreeModel(board);
    const open = this.model.nodes.filter(({ id }) => id in board.open);
    /** The leaf being worked on: at first, the next one after the last move. @type {TreeNode | null} */
    this.node = open.find(({ id }) => id >= (board.moved ?? 0)) ?? open[0] ?? null;
    /** @type {number | null} */
    this.picked = null;
    this.hints = 0;
    /** Where a link puts the line, until that is drawn. @type {number | null} */
    this.linked = null;
    /** The type of what was sent. A storyboard takes one message, so a double click cannot make two moves. */
    this.sent = "";
    this.offered = "";

    this.tree = new TreeView(context, this.model);
    this.tree.pick = (node) => {
      const another = node.id in board.open && node !== this.node;
      if (another) this.update({ node, picked: null, hints: 0 });
      return another;
    };
    this.greedy = wholeTree(context, board.greedy.tree, board.greedy.title, board.greedy.scores);
    this.tree.element.append(el("p", "footnote", board.scores));
    this.remarks = remarksView(context);
    this.search = new SearchPanel(context, this.model);
    this.search.curve.moved = () => context.host.moved?.(context.place());
    this.groups = el("div", "actions");
    this.hint = el("div", "remarks", { "aria-live": "polite" });
    this.actions = el("div", "actions");
    this.search.element.append(this.groups, this.actions, this.hint);
    this.ranking = new RankingPanel(context);
    this.data = new DataPanel(context, this.model);
    const command = (/** @type {string} */ type) => {
      const can = board.can.includes(type);
      return button(
        "button",
        { "aria-disabled": String(!can), "data-keeps-focus": type },
        () => can && this.send({ type }),
        translate(type),
      );
    };
    this.controls = COMMANDS.map(command);
    // In a lecture, the stops' own buttons take the place of the controls.
    const undo = context.host.steered && command("undo");
    this.aside = el("div", "aside", undo, command(board.can.includes("free") ? "free" : "challenge"));
    // On a phone the button is far below the sentence that sets the challenge.
    const headline = () => context.root.querySelector(".dtviz-headline");
    this.aside.addEventListener("click", () => headline()?.scrollIntoView({ block: "center" }));
    const trees = group("column", 1, this.tree, this.remarks);
    const tools = group("column", 1.3, this.ranking, this.search);
    this.stage = el(
      "div",
      "stage",
      { "data-done": !this.node },
      trees,
      tools,
      group("column", 0.9, this.greedy.view, this.data),
    );
    set(tools, { hidden: !this.node });
    const next = waiting.shift();
    if (next && board.can.includes(next.type) && performance.now() - next.at < MAX_WAIT_MILLISECONDS)
      queueMicrotask(() => this.send({ type: next.type }));
    else waiting.length = 0;
  }

  /** @param {Partial<BuildScene>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.context.redraw();
  }

  /** @param {{type: string, [more: string]: unknown}} message */
  send(message) {
    const { type } = message;
    if (!this.sent) {
      this.context.host.send?.({ path: this.node?.path, ...message });
      this.sent = type;
      setTimeout(() => (this.sent = ""), 2000);
    } else if (REPEATABLE.includes(type) || (COMMANDS.includes(type) && type !== this.sent))
      waiting.push({ type, at: performance.now() });
  }

  /** The curve of the picked feature, if it has one. */
  get curve() {
    const rival = this.node && this.picked !== null && this.context.board.open[this.node.id].search.rivals[this.picked];
    return rival && !rival.branches ? rival.curve : null;
  }

  place() {
    const { node, picked, hints, curve, search } = this;
    const at = curve === search.curve.rendered?.curve ? search.curve.at : this.linked;
    const threshold = at === null ? "" : String(curve?.thresholds[at] ?? "");
    return { node: node?.path ?? "", picked: String(picked ?? ""), threshold, hints: String(hints || "") };
  }

  /** @param {Params} place */
  find({ node: path, picked, threshold, hints }) {
    const node = this.model.nodes.find((one) => one.path === path && one.id in this.context.board.open);
    if (!node) return 0;
    const leaf = this.context.board.open[node.id];
    const among = (/** @type {unknown[]} */ list, /** @type {string} */ at) =>
      Object.keys(list).includes(at) ? Number(at) : null;
    Object.assign(this, { node, picked: among(leaf.moves, picked), hints: among([0, ...leaf.hints], hints) || 0 });
    const at = threshold ? (this.curve?.thresholds.indexOf(Number(threshold)) ?? -1) : -1;
    this.linked = at < 0 ? null : at;
    return 0;
  }

  show() {
    const { board } = this.context;
    const { node } = this;
    this.remarks.show(board.frames[0]);
    const tried = node && this.showLeaf(node, board.open[node.id]);
    this.tree.show(node?.id ?? 0, {
      focus: node,
      close: true,
      highlight: (other) => other === node,
      look: (other) => {
        if (other.id in board.open) return other === node ? ["active", "deciding"] : ["waiting", "waiting"];
        return nodeLook(other.split);
      },
    });
    this.greedy.show(0);
    const picked = node && this.picked !== null ? board.open[node.id].moves[this.picked].feature : undefined;
    return Promise.all([tried, this.data.show({ isSplit: ({ split }) => split !== null, focus: node, picked })]);
  }

  /**
   * @param {TreeNode} node
   * @param {OpenLeaf} leaf
   */
  showLeaf(node, leaf) {
    const { picked } = this;
    const { rivals } = leaf.search;
    this.ranking.showOffer(leaf.search, [...rivals.keys()], picked, (rival) => {
      this.update({ picked: rival });
      // On a phone, a long list of features has pushed the trial off the screen.
      requestAnimationFrame(() => this.search.element.scrollIntoView({ block: "nearest" }));
    });
    const offered = [node.id, picked, this.hints].join();
    if (offered !== this.offered) {
      this.showActions(leaf);
      this.showGroups(leaf);
    }
    this.offered = offered;
    if (picked === null) return this.search.showRows(node, leaf);
    const [reveal, at] = /** @type {const} */ ([this.hints > 1 && rivals[picked].curve ? "all" : "gain", this.linked]);
    this.linked = null;
    return this.search.showTrial(node, leaf, rivals[picked], reveal, at);
  }

  /** @param {OpenLeaf} leaf */
  showActions({ moves, search, hints, hinted }) {
    const { translate } = this.context;
    const { picked } = this;
    const commit = () => {
      if (picked === null) return;
      scrollToCaption(this.context);
      const [{ curve }, { at }] = [search.rivals[picked], this.search.curve];
      this.send({ type: "move", ...moves[picked], threshold: curve?.thresholds[at], missing: curve?.missing?.[at] });
    };
    const next = Math.min(hints.length, this.hints + 1);
    const hint = () => this.update({ hints: next, picked: hinted[next - 1] });
    refill(
      this.actions,
      button("button primary", { "aria-disabled": String(picked === null) }, commit, translate("commit")),
      button("button", {}, () => this.send({ type: "move", kind: "leaf" }), translate("make_leaf")),
      button(
        "button",
        { "aria-disabled": String(this.hints === hints.length) },
        hint,
        translate(this.hints ? "more_hint" : "hint"),
      ),
    );
    fill(this.hint, hints[this.hints - 1]);
  }

  /**
   * The buttons that regroup a feature's categories. Python scores each new grouping.
   * @param {OpenLeaf} leaf
   */
  showGroups({ moves, names }) {
    const { translate } = this.context;
    const move = this.picked === null ? null : moves[this.picked];
    const all = move?.groups.flat() ?? [];
    if (!move || this.picked === null || all.length < 3) return fill(this.groups);
    const labels = names[this.picked];
    const regroup = (/** @type {(number | null)[][]} */ groups) => this.send({ type: "try", ...move, groups });
    const two = move.groups.length === 2;
    const chips = (/** @type {(number | null)[]} */ members, /** @type {number} */ side) =>
      members.map((category) => {
        const label = labels[all.indexOf(category)];
        const swapped = move.groups.map((other, at) =>
          at === side ? other.filter((kept) => kept !== category) : [...other, category],
        );
        const attributes = { title: translate("swap", { name: label }), "aria-disabled": String(members.length === 1) };
        return button("button small", attributes, () => members.length > 1 && regroup(swapped), name(label));
      });
    const others = two ? all.map((category) => [category]) : [all.slice(0, 1), all.slice(1)];
    const swap = el("span", "muted", { title: translate("swap_hint") }, "⇄");
    const sides = two ? [...chips(move.groups[0], 0), swap, ...chips(move.groups[1], 1)] : [];
    fill(
      this.groups,
      ...sides,
      button("link", {}, () => regroup(others), translate(two ? "each" : "two")),
    );
  }
}
