// The rows themselves: the node's rows highlighted, and grouped by branch once it has split.

import { el, fill, name, set } from "../dom.js";
import { amount, print, textWidth } from "../text.js";
import { marker } from "./bars.js";
import { scroller } from "./panel.js";

const MAX_CELLS = 700;
const MAX_COLUMNS = 12;
/** A table of this many rows has room for air between them. */
const SHORT = 14;

export class TableView {
  /**
   * @param {Context} context
   * @param {import("../tree/model.js").TreeModel} model
   */
  constructor(context, model) {
    this.context = context;
    this.model = model;
    this.element = scroller("table");
    this.element.dataset.drags = "";
    this.key = "";
    /** Whether some of the node's rows are left out. */
    this.partial = false;
    /** Whether a column being split has been found beyond the panel's edge. */
    this.cramped = false;
    /** Whether the keyboard can reach the cells, to edit them. */
    this.editing = false;
  }

  /** About how wide a small table is, in ems of the player's text. */
  get width() {
    const { rows, classes, target } = this.context.board;
    const some = [...rows.numbers.keys()].slice(0, 30);
    const columns = rows.columns
      .slice(0, MAX_COLUMNS)
      .map(({ name }, feature) => [name, ...some.map((row) => this.text(feature, row))]);
    const first = [rows.names ?? ["00"], [target, ...(classes ?? [{ name: "0000" }]).map(({ name }) => `●  ${name}`)]];
    const widest = (/** @type {string[]} */ texts) =>
      Math.min(9, Math.max(...texts.map((text) => textWidth(text, 14, 650) / 14)));
    return [...first, ...columns].reduce((sum, texts) => sum + 0.9 * (widest(texts) + 0.8), rows.weights ? 6.5 : 2.5);
  }

  /**
   * @param {import("./regions.js").Cuts} cuts
   * @param {boolean} [alone] Whether to leave out the rows of other nodes.
   */
  show(cuts, alone = false) {
    const { focus, cutting, isSplit, division } = cuts;
    const { model } = this;
    const { board, translate } = this.context;
    const { columns, numbers, names, weights, parts: shared } = board.rows;
    const node = focus ?? model.nodes[0];
    const split = division ?? (focus && cutting && isSplit(focus) ? focus.split : null);
    const asked = split?.feature ?? cuts.picked ?? -1;
    const key = [node.id, asked, division?.answers, Boolean(focus), this.editing].join();
    if (key === this.key) return;
    this.key = key;
    const shipped = [...columns.keys()].filter((feature) => columns[feature].values);
    // In a wide table, the column being split moves to the front, where it can be seen.
    const features =
      shipped.includes(asked) && (this.cramped || shipped.length > 5) ? [...new Set([asked, ...shipped])] : shipped;
    features.splice(MAX_COLUMNS);
    const room = Math.floor(MAX_CELLS / (features.length + 2));
    const parts = division
      ? this.divided(node, division)
      : (split ? model.children(node) : [node]).map(({ id, answer }) => ({ id, answer, rows: model.rowsOf(id) }));
    const groups = parts.map(({ id, answer, rows }) => ({
      id,
      label: split ? answer : "",
      rows: rows.slice(0, Math.ceil(room / parts.length)),
      highlight: Boolean(focus),
    }));
    const listed = groups.reduce((sum, { rows }) => sum + rows.length, 0);
    const others = model.rowsOf(model.nodes[0].id).filter((row) => !model.part(node.id, row));
    this.partial = listed + others.length < board.rows.total;
    if (!alone && others.length && !this.partial && others.length < room)
      groups.push({ id: model.nodes[0].id, label: translate("other_rows"), rows: others, highlight: false });
    const weighed = Boolean(weights) || groups.some(({ id }) => Object.keys(shared[id] ?? {}).length);
    const weight = (/** @type {number} */ id, /** @type {number} */ row) =>
      print(
        board,
        Number(((weights?.[row] ?? 1) * model.part(id, row)).toPrecision(weights?.[row] && shared[id]?.[row] ? 3 : 12)),
      );
    const cell = (/** @type {"th" | "td"} */ tag, /** @type {number} */ feature, /** @type {string} */ text) =>
      el(tag, feature === asked ? "asked" : "", name(text));
    const head = el(
      "tr",
      "",
      el("th", "", translate("row_number")),
      el("th", "", name(board.target)),
      weighed && el("th", "", translate("weight")),
      ...features.map((feature) => cell("th", feature, columns[feature].name)),
    );
    const line = (/** @type {number} */ id, /** @type {number} */ row) => {
      const editable = (/** @type {HTMLElement} */ element, /** @type {number | null} */ feature) => {
        const name = `${numbers[row]}.${feature}`;
        if (this.editing)
          set(element, { "data-row": row, "data-feature": feature, "data-keeps-focus": name, tabindex: 0 });
        return element;
      };
      return el(
        "tr",
        "",
        editable(el("td", "muted", names?.[row] ?? String(numbers[row])), null),
        editable(this.targetCell(row), -1),
        weighed && el("td", "", `×\u2009${weight(id, row)}`),
        ...features.map((feature) => editable(cell("td", feature, this.text(feature, row)), feature)),
      );
    };
    const bodies = groups.map(({ id, label, rows, highlight }) => {
      const title = el("th", "", { colspan: head.children.length, scope: "rowgroup" }, name(label));
      const lines = rows.sort((a, b) => numbers[a] - numbers[b]).map((row) => line(id, row));
      return el("tbody", highlight ? "inside" : focus ? "outside" : "", label && el("tr", "group", title), ...lines);
    });
    fill(this.element, el("table", "", { "data-short": board.rows.total <= SHORT }, el("thead", "", head), ...bodies));
    // Scrolling lays the page out, so let the other panels change first.
    queueMicrotask(() => {
      this.element.scrollTo(0, 0);
      const [title, edge] = [head.querySelector(".dtviz-asked"), this.element.getBoundingClientRect().right];
      if (this.cramped || !title || title.getBoundingClientRect().right <= edge + 1) return;
      Object.assign(this, { cramped: true, key: "" });
      this.show(cuts, alone);
    });
  }

  /**
   * @param {TreeNode} node
   * @param {import("./regions.js").Division} division
   */
  divided({ id }, { feature, answers, route }) {
    const { values } = this.context.board.rows.columns[feature];
    const rows = this.model.rowsOf(id);
    if (!values) return [{ id, answer: "", rows }];
    return answers.map((answer, branch) => ({ id, answer, rows: rows.filter((row) => route(values[row]) === branch) }));
  }

  /**
   * @param {number} feature
   * @param {number} row
   */
  text(feature, row) {
    const { board } = this.context;
    const { values, categories } = board.rows.columns[feature];
    const value = values?.[row] ?? null;
    return value === null ? "–" : (categories?.[value] ?? amount(board, feature, value));
  }

  /** @param {number} row */
  targetCell(row) {
    const { board } = this.context;
    const value = board.rows.target[row];
    const style = board.classes?.[value];
    return el(
      "td",
      "strong",
      el("span", "class-name", style && marker(style), name(style?.name ?? print(board, value))),
    );
  }
}
