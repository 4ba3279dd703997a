// The algorithm with its current line highlighted, what its variables hold, and the calls that are waiting.

import { button, el, fill, name, patch, set } from "../dom.js";
import { Panel, scroller } from "./panel.js";
import { onScreen } from "./tabbed.js";

/** @typedef {{open: string[], next: string[], note?: string}} Calls Outermost first, and soonest first. */

const MAX_OPEN = 4;
const MAX_NEXT = 3;

/**
 * The calls of a function that goes depth first, while it works at a node.
 * @param {import("../tree/model.js").TreeModel} model
 * @param {Record<number, string>} names
 * @param {TreeNode} node
 * @param {boolean} descending Whether the node's own children are about to be called.
 * @returns {Calls}
 */
export function depthFirst(model, names, node, descending) {
  const [open, next] = [[node.id], descending ? [...node.children] : []];
  for (let { parent } = node; parent !== null; parent = model.node(parent).parent) {
    next.push(...model.node(parent).children.filter((sibling) => sibling > open[0]));
    open.unshift(parent);
  }
  return { open: open.map((id) => names[id]), next: next.map((id) => names[id]) };
}

export class AlgorithmPanel extends Panel {
  /**
   * @param {Context} context
   * @param {Listing} listing
   */
  constructor(context, listing) {
    super(context, "algorithm", context.translate("algorithm"));
    this.listing = listing;
    this.element.dataset.key = "A";
    this.switches = [false, true].map((python) => {
      const choose = () => {
        context.display.set("python", python);
        context.redraw();
      };
      return button("link", {}, choose, context.translate(python ? "python" : "pseudocode"));
    });
    this.code = el("div", "code");
    this.state = el("div", "state");
    this.sheet = scroller("listing", this.code, this.state);
    /** @type {{code?: Code, highlight?: CodeHighlight}} */
    this.rendered = {};
    fill(this.tools, ...this.switches);
    this.hold(this.sheet);
  }

  /**
   * @param {CodeHighlight} highlight
   * @param {() => Calls | null} [findCalls]
   */
  show(highlight, findCalls) {
    const code = this.context.display.has("python") ? this.listing.python : this.listing.pseudocode;
    if (!onScreen(this) || (code === this.rendered.code && highlight === this.rendered.highlight)) return;
    if (code !== this.rendered.code) this.write(code);
    this.rendered = { code, highlight };
    const places = highlight.lines.map((line) => code.places[line]);
    for (const [at, line] of [...this.code.children].entries())
      set(line, { "aria-current": places.includes(at) && "step" });
    const values = Object.entries(highlight.values).flatMap(([variable, value]) => {
      const label = code.names ? (code.names[`${highlight.lines[0]}_${variable}`] ?? code.names[variable]) : variable;
      return label ? [el("p", "variable", el("strong", "", label), ` = ${value}`)] : [];
    });
    const calls = findCalls?.();
    const note = highlight.note ?? calls?.note;
    patch(
      this.state,
      el("div", "variables", ...values),
      ...(calls ? this.callLists(calls, code.names?.[this.listing.function] ?? this.listing.function) : []),
      note && el("p", "note", note),
    );
  }

  /** @param {Code} code */
  write(code) {
    const { translate } = this.context;
    const python = code === this.listing.python;
    this.setTitle(python ? `${translate("algorithm")}: ${this.listing.file}` : translate("algorithm"));
    set(this.element, { "data-python": python });
    for (const [at, one] of this.switches.entries()) set(one, { "aria-pressed": String(at === +python) });
    const line = (/** @type {string} */ text) =>
      el("div", "code-line", { style: `--indent: ${text.search(/\S/)}` }, text.trim());
    fill(this.code, ...code.lines.map(line));
  }

  /**
   * Each open call stands inside the one that made it. Long lists keep the end that is nearest to now.
   * @param {Calls} calls
   * @param {string} called
   */
  callLists({ open, next }, called) {
    const { translate } = this.context;
    const call = (/** @type {string} */ text) => `${called}(${text})`;
    const more = (/** @type {number} */ count) => translate("more_calls", { count });
    const stack =
      open.length > MAX_OPEN
        ? [call(open[0]), more(open.length - MAX_OPEN + 1), ...open.slice(2 - MAX_OPEN).map(call)]
        : open.map(call);
    const queue =
      next.length > MAX_NEXT
        ? [...next.slice(0, MAX_NEXT - 1).map(call), more(next.length - MAX_NEXT + 1)]
        : next.map(call);
    const list = (/** @type {string} */ kind, /** @type {string[]} */ texts) =>
      texts.length > 0 &&
      el(
        "div",
        `calls ${kind}-calls`,
        el("p", "note", translate(`${kind}_calls`)),
        ...texts.map((text, at) => el("p", "call", { style: `--depth: ${at}` }, name(text))),
      );
    return [list("open", stack), list("next", queue)];
  }
}
